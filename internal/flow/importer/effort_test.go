package importer_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

func TestWhichScriptsAreTooIntricate(t *testing.T) {
	for source, want := range map[string]bool{
		"1" + strings.Repeat("&&1", 40):                             true,
		"!0" + strings.Repeat("||0", 40):                            true,
		"1" + strings.Repeat("+1", 5000):                            true,
		strings.Repeat("{let a;", 3000) + strings.Repeat("}", 3000): true,
		"10n ** 100000000n":                                         true,
		"1n << 9999999999n":                                         true,

		"a" + strings.Repeat(" || a == 'word'", 200):                                   false,
		"'word' == a" + strings.Repeat(" || 'word' == a", 200):                         false,
		"'line'" + strings.Repeat(" +\n'line'", 300):                                   false,
		strings.Repeat("if (code === 12) { return 'town' } else ", 400) + "return 0":   false,
		strings.Repeat("var a = function () { ", 30) + strings.Repeat("}", 30):         false,
		"return true || a || b, 2 ** 8, BigInt(cpf) % 97n, await later(), /a/.test(a)": false,
	} {
		if got := importer.TooIntricate(source); got != want {
			t.Errorf("%.40q: got %v", source, got)
		}
	}
}

func TestActionsThatWouldStallOrSpoilTheImportAreLeftOut(t *testing.T) {
	_, made := built(t, func(_ *importer.Job, f *importer.Flow) {
		f.GlobalActions = []flow.Action{{Script: &flow.Script{Source: "return 1" + strings.Repeat("&&1", 40)}}}
		f.Block(f.Start).Actions = []flow.Action{
			{Set: flow.Values{f.Variable("large"): importer.Quote(strings.Repeat("a", flow.MaxStateBytes))}}, {Send: &flow.Send{Text: "kept"}},
		}
	})
	if start := made.Blocks["start"]; len(made.GlobalActions) != 0 || len(made.Todo) != 1 || len(start.Actions) != 1 || len(start.Todo) != 1 {
		t.Errorf("%q, and in the block %q", made.Todo, start.Todo)
	}
}
