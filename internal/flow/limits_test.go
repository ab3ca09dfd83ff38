package flow_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flow"
)

func TestLengthOfText(t *testing.T) {
	for limit, buttons := range map[int][]flow.Button{flow.MaxTextLength: nil, flow.MaxButtonsTextLength: {{Title: "OK"}}} {
		define := func(text string) flow.Definition {
			d := sending(text, nil)
			d.Blocks["a"].Actions[0].Send.Buttons = buttons
			return d
		}
		longest := strings.Repeat("é", limit)
		mustCompile(t, define(longest))
		if _, problems := flow.Compile(define(longest + "é")); len(problems) != 1 {
			t.Errorf("literal text over %d gave %v", limit, problems)
		}

		echo := mustCompile(t, define("{{ input.text }}"))
		for said, want := range map[string]string{longest: longest, longest + "é": longest[len("é"):] + "…"} {
			turn, err := echo.Run(nil, says(said))
			if err != nil || turn.Messages[0].Text != want {
				t.Errorf("echo of %d bytes under a limit of %d gave %v, %v", len(said), limit, turn.Messages, err)
			}
		}
	}
}

func TestStateCannotGrowWithoutBound(t *testing.T) {
	for set, want := range map[string]string{
		`{a: a + input.text}`:                    "the value takes more than 65536 bytes",
		`{a: a + input.text, b: b + input.text}`: "variables would take more than 65536 bytes",
		`{a: "[a]"}`:                             "nests more than 16 levels",
	} {
		f := mustCompile(t, fromYAML[flow.Definition](t,
			`{start: x, variables: {a: "", b: ""}, blocks: {x: {actions: [{set: `+set+`}], input: {}, next: x}}}`))
		var turn flow.Turn
		var err error
		for i := 0; i < 100 && err == nil; i++ {
			turn, err = f.Run(fromJSON[*flow.State](t, toJSON(t, turn.State)), says(strings.Repeat("x", 4000)))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v; want %q", set, err, want)
		}
	}
}
