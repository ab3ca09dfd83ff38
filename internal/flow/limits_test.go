package flow_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flow"
)

func TestLengthOfText(t *testing.T) {
	longest := strings.Repeat("é", flow.MaxTextLength)
	mustCompile(t, sending(longest, nil))
	if _, problems := flow.Compile(sending(longest+"é", nil)); len(problems) != 1 {
		t.Errorf("literal text over the limit gave %v", problems)
	}
	for said, want := range map[string]string{longest: longest, longest + "é": longest[len("é"):] + "…"} {
		if got := firstReply(t, sending("{{ input.text }}", nil), said); got != want {
			t.Errorf("the echo of %d bytes has %d", len(said), len(got))
		}
	}
}

func TestNumberOfBlocks(t *testing.T) {
	d := flow.Definition{Start: "0", Blocks: map[string]flow.Block{}}
	for i := range flow.MaxBlocks {
		d.Blocks[strconv.Itoa(i)] = flow.Block{Next: strconv.Itoa((i + 1) % flow.MaxBlocks)}
	}
	if found := mustCompile(t, d).Lint(); len(found) != 1 || !found[0].Serious {
		t.Errorf("one long loop gave %v", found)
	}
	d.Blocks["more"] = flow.Block{}
	if _, problems := flow.Compile(d); len(problems) != 1 || !strings.Contains(problems[0].Message, "10001 blocks are too many") {
		t.Errorf("got %v", problems)
	}
}

func TestNothingGrowsWithoutBound(t *testing.T) {
	for action, want := range map[string]string{
		`set: {a: a + input.text}`:                                     "the value takes more than 65536 bytes",
		`set: {a: a + input.text, b: b + input.text}`:                  "variables would take more than 65536 bytes",
		`set: {a: "[a]"}`:                                              "nests more than 16 levels",
		`send: {text: x, options: {from: "1..201"}}`:                   "more than 200 options",
		`send: {text: x, options: {from: "1..40", label: input.text}}`: "message would take more than 131072 bytes",
		`contact: {fields: {a: '(contact.fields.a ?? "") + input.text', b: '(contact.fields.b ?? "") + input.text'}}`: "fields and tags would take more than",
	} {
		c := newConversation(t, mustCompile(t, fromYAML[flow.Definition](t,
			`{start: x, variables: {a: "", b: ""}, blocks: {x: {actions: [{`+action+`}], input: {}, next: x}}}`)))
		var turn flow.Turn
		for i := 0; i < 100 && turn.Failure == ""; i++ {
			turn, _ = c.take(strings.Repeat("x", 4000))
		}
		if !strings.Contains(turn.Failure, want) {
			t.Errorf("%s gave %q; want %q", action, turn.Failure, want)
		}
	}
}

func TestLimitsSpanToolCallsAndTimers(t *testing.T) {
	for _, c := range []struct {
		blocks, want string
		event        flow.Event
		runs         int
	}{
		{`a: {actions: [{tool: {name: t}}], next: a}`, "more than 10 tool calls", flow.Event{ToolResult: &flow.ToolResult{}}, flow.MaxToolCalls},
		{`a: {actions: [{set: {n: n + 1}}, {when: n % 200 == 0, tool: {name: t}}], next: a}`, "more than 1000 steps", flow.Event{ToolResult: &flow.ToolResult{}}, 1},
		{`a: {actions: [{wait: 1s}], next: a}`, "more than 1000 timers", flow.Event{Timer: true}, flow.MaxWakes + 1},
		{`a: {actions: [{script: {source: return 1}}], next: a}`, "more than 100 scripts", flow.Event{}, 0},
	} {
		env, _ := newEnv(mustCompile(t, fromYAML[flow.Definition](t, `{start: a, variables: {n: 0}, blocks: {`+c.blocks+`}}`)))
		turn, runs := mustRun(t, nil, says("go"), env), 0
		for ; turn.Failure == "" && runs <= c.runs; runs++ {
			turn = mustRun(t, turn.State, c.event, env)
		}
		if runs != c.runs || !strings.Contains(turn.Failure, c.want) {
			t.Errorf("%s gave %q after %d more runs; want %q after %d", c.blocks, turn.Failure, runs, c.want, c.runs)
		}
	}
}
