package flow_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/flow"
)

func toJSON(t testing.TB, value any) []byte {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func fromJSON[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func fromYAML[T any](t testing.TB, source string) T {
	t.Helper()
	var loose any
	if err := yaml.Unmarshal([]byte(source), &loose); err != nil {
		t.Fatal(err)
	}
	return fromJSON[T](t, toJSON(t, loose))
}

func mustCompile(t testing.TB, d flow.Definition) *flow.Flow {
	t.Helper()
	f, problems := flow.Compile(d)
	if problems != nil {
		t.Fatal(problems)
	}
	return f
}

// sending is a flow that sends one text and ends.
func sending(text string, variables flow.Values) flow.Definition {
	return flow.Definition{Start: "a", Variables: variables, Blocks: map[string]flow.Block{
		"a": {Actions: []flow.Action{{Send: &flow.Send{Text: text}}}},
	}}
}

func says(text string) flow.Event {
	return flow.Event{
		Input:   flow.Input{Type: "text", Text: text},
		Contact: flow.Contact{Name: "Ana", Phone: "5511900000001"},
	}
}

// converse returns the transcript of a conversation. Like the engine, it keeps
// the state only as JSON between turns.
func converse(t *testing.T, d flow.Definition, texts ...string) string {
	t.Helper()
	var out strings.Builder
	f, problems := flow.Compile(fromJSON[flow.Definition](t, toJSON(t, d)))
	for _, p := range problems {
		fmt.Fprintf(&out, "problem: %s: %s\n", strings.Join(p.Path, "."), p.Message)
	}
	saved := []byte("null")
	for _, text := range texts {
		fmt.Fprintf(&out, "> %s\n", text)
		state := fromJSON[*flow.State](t, saved)
		turn, err := f.Run(state, says(text))
		if after := toJSON(t, state); string(after) != string(saved) {
			t.Errorf("Run changed its state from %s to %s", saved, after)
		}
		if err != nil {
			fmt.Fprintf(&out, "error: %v\n", err)
			continue
		}
		for _, m := range turn.Messages {
			fmt.Fprintf(&out, "< %s\n", m.Text)
			for _, b := range m.Buttons {
				fmt.Fprintf(&out, "  [%s] %s\n", b.ID, b.Title)
			}
		}
		saved = toJSON(t, turn.State)
		if diff := cmp.Diff(turn.State, fromJSON[*flow.State](t, saved)); diff != "" {
			t.Errorf("JSON changed the state:\n%s", diff)
		}
		fmt.Fprintf(&out, "state: %s\n", saved)
	}
	return out.String()
}
