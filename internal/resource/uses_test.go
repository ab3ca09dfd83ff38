package resource_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/resource"
)

const callerYAML = `kind: Flow
name: caller
start: a
blocks:
  a:
    actions:
      - tool: {name: book, with: {slot: 1}}
      - {when: isOpen("shop"), send: Open}
    jump: {flow: hello, block: greet, with: {count: 1}}
`

func TestWhatAFlowUsesMustExist(t *testing.T) {
	stored := mustResolve(t, mustLoad(t, "a.yaml", toolYAML, "b.yaml", hoursYAML, "c.yaml", flowYAML), nil)
	mustResolve(t, mustLoad(t, "a.yaml", callerYAML), stored)
	for _, c := range []struct{ old, written, line, want string }{
		{"name: book", "name: cook", "7", "there is no Tool/cook"},
		{"slot: 1", "slot: 1, seat: 2", "7", `Tool/book has no parameter "seat": it has note, slot`},
		{"slot: 1", "note: 1", "7", `Tool/book requires the parameter "slot"`},
		{"shop", "shed", "8", "there is no Hours/shed"},
		{"hello", "bye", "9", "there is no Flow/bye"},
		{"greet", "meet", "9", `Flow/hello has no block "meet"`},
		{"count", "total", "9", `Flow/hello has no variable "total"`},
	} {
		_, err := resource.Resolve(mustLoad(t, "a.yaml", edit(callerYAML, c.old, c.written)), stored)
		if wantErrors(t, err, "a.yaml:"+c.line+": blocks.a."); !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v; want %s", err, c.want)
		}
	}
}

func TestAChangeMustNotBreakAStoredFlow(t *testing.T) {
	stored := mustResolve(t, mustLoad(t, "a.yaml", toolYAML, "b.yaml", hoursYAML, "c.yaml", flowYAML, "d.yaml", callerYAML), nil)
	stricter := edit(toolYAML, `default: "007"`, "required: true")
	for _, changed := range []string{stricter, edit(flowYAML, "greet", "meet")} {
		_, err := resource.Resolve(mustLoad(t, "a.yaml", changed), stored)
		wantErrors(t, err, "a.yaml:1: this would break Flow/caller, which is already applied: blocks.a.")
	}
	mustResolve(t, mustLoad(t, "a.yaml", stricter, "b.yaml", edit(callerYAML, "slot: 1", "slot: 1, note: 2")), stored)
}

func TestEntryRulesAreChecked(t *testing.T) {
	const rules = "entry:\n  - {keywords: [oi], flow: hello}\n  - {ads: [0123], flow: promo}\n"
	_, err := resource.Resolve(mustLoad(t, "a.yaml", channelYAML+rules, "b.yaml", flowYAML), nil)
	wantErrors(t, err, "a.yaml:12: entry.1.flow: there is no Flow/promo")
	_, err = load("a.yaml", channelYAML+"entry: [{flow: hello}]")
	wantErrors(t, err, "a.yaml:10: entry.0")
}

func TestLintGivesFilesAndLines(t *testing.T) {
	const loop = "kind: Flow\nname: loop\nstart: a\nblocks:\n  a: {next: a}\n"
	got := resource.Lint(mustLoad(t, "a.yaml", flowYAML+"  lost: {next: greet}\n", "b.yaml", loop, "c.yaml", toolYAML))
	if len(got) != 2 || !strings.HasPrefix(got[0].String(), "a.yaml:13: warning: blocks.lost") || !strings.HasPrefix(got[1].String(), "b.yaml:5: error: blocks.a") {
		t.Errorf("got %q", got)
	}
}
