package flow_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/fuzztest"
	"github.com/flowai/flowai/internal/message"
)

// FuzzTemplate holds that a text which compiles gives a bounded reply or a failure, and that the customer's words are only ever data.
func FuzzTemplate(f *testing.F) {
	for _, seed := range [][2]string{
		{`Hi {{ input.text }} {{ "{{" }} {{ {a: {b: n}}.a.b * 2.5 % 2 }}`, "{{ n }}"},
		{`{{ map(items, # * 2) | filter(# > 1) | sortBy(-#) }} {{ reduce(1..9, #acc + #) }} {{ let x = items[1:]; x ?? nil }}`, "a"},
		{`{{ addTime(now, input.text) }} {{ formatDate(now) }} {{ daysBetween(now, "2027-03-10") }} {{ nextOpen("office", "2027-03-13 10:00") }}`, "-1d2h"},
		{`{{ formatNumber(asNumber(input.text), n) }} {{ formatMoney(1e15) }} {{ randomInt(n) }} {{ asValue(input.text) }}`, "7.5"},
		{`{{ jsonText(input.text, "a.0") }} {{ jsonValue(parseJSON(input.text), "a.*.n") }} {{ flatten([1, [2]]) }}`, `{"a":[{"n":1}]}`},
		{`{{ matchesPattern(input.text, "^(a+)\\1$") }} {{ editDistance(input.text, "b") }} {{ findChoices(input.text, ["aa"]) }}`, "aa"},
		{`{{ decodeURL(input.text) }} {{ upper(input.text[0:1]) }} {{ split(input.text, "%") }} {{ repeat("a", n) }} {{ fold(plain("Ã")) }}`, "%C3%A3"},
	} {
		f.Add(seed[0], seed[1])
	}
	echo := mustCompile(f, sending("<{{ input.text }}>", nil))
	f.Fuzz(func(t *testing.T, text, said string) {
		if !fuzztest.IsText(text) || !fuzztest.IsText(said) || len(said) > 4096 {
			return // no file and no channel brings such
		}
		env, _ := newEnv(echo)
		if got := mustRun(t, nil, says(said), env).Messages[0].Text; got != "<"+said+">" {
			t.Fatalf("%q was repeated as %q", said, got)
		}
		fuzztest.Bounded(t, 32, len(text)+len(said), func() {
			compiled, problems := flow.Compile(sending(text, flow.Values{"n": 2, "items": []any{1, 2, 3}}))
			if len(problems) > 0 {
				return
			}
			env, _ := newEnv(compiled)
			for _, m := range mustRun(t, nil, says(said), env).Messages {
				if utf8.RuneCountInString(m.Text) > flow.MaxTextLength {
					t.Fatalf("%q gave %d bytes", text, len(m.Text))
				}
			}
		})
	})
}

// FuzzConversation holds that any flow which compiles can be linted and talked
// to, that each turn keeps its limits, and that a stored state goes on as the one in memory would.
func FuzzConversation(f *testing.F) {
	fuzztest.AddEdits(f, goldenFlows(f)...)
	f.Fuzz(func(t *testing.T, document []byte, place uint16, value string) {
		spec := fuzztest.Edit(document, place, value)
		var d flow.Definition
		// A script may run until its time-out, and its language is not ours.
		if json.Unmarshal(spec, &d) != nil || strings.Contains(strings.ToLower(string(spec)), `"script"`) {
			return
		}
		fuzztest.Bounded(t, 256, len(spec), func() {
			if compiled, problems := flow.Compile(d); len(problems) == 0 {
				compiled.Lint("whatsapp", "instagram", "webchat")
				converse(t, compiled, spec)
			}
		})
	})
}

func converse(t *testing.T, compiled *flow.Flow, spec []byte) {
	env, _ := newEnv(compiled)
	var turn flow.Turn
	for i, said := range []string{"hi", "1", "2", "09/03/2027", "", "sim"} {
		e := says(said)
		switch {
		case turn.Tool != nil:
			e = flow.Event{ToolResult: &flow.ToolResult{Status: 200, Body: map[string]any{"a": 1}}}
		case turn.Handoff != nil:
			e = flow.Event{Returned: &flow.Returned{Outcome: "resolved"}}
		case !turn.WakeAt.IsZero() && i%2 == 0:
			e, env.Now = flow.Event{Timer: true}, turn.WakeAt
		}
		env.Now = env.Now.Add(time.Second)
		stored := fromJSON[*flow.State](t, toJSON(t, turn.State))
		turn = mustRun(t, turn.State, e, env)
		if resumed := mustRun(t, stored, e, env); toJSON(t, resumed.Messages) != toJSON(t, turn.Messages) || toJSON(t, resumed.State) != toJSON(t, turn.State) {
			t.Fatalf("%s\nturn %d gave\n%s\nand from the stored state\n%s", spec, i, toJSON(t, turn), toJSON(t, resumed))
		}
		if len(turn.Messages) > flow.MaxMessages {
			t.Fatalf("%s\nsent %d messages", spec, len(turn.Messages))
		}
		for _, m := range turn.Messages {
			for _, channel := range []string{"whatsapp", "instagram"} {
				message.Fit(m.Content, channel)
			}
		}
	}
}

// goldenFlows gives the flows of the golden files, as JSON.
func goldenFlows(f *testing.F) (flows []string) {
	paths, _ := filepath.Glob("testdata/*.yaml")
	more, _ := filepath.Glob("testdata/actions/*.yaml")
	for _, path := range append(paths, more...) {
		source, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, c := range fromYAML[[]goldenCase](f, string(source)) {
			flows = append(flows, toJSON(f, c.definition()))
		}
	}
	return flows
}
