package tape_test

import (
	"testing"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/tape"
)

type oneFlow struct {
	flow.Library
	echo *flow.Flow
}

func (l oneFlow) Flow(string, int) (*flow.Flow, int, error) { return l.echo, 1, nil }

// talk takes a turn as the engine does, from and to a state in JSON.
func talk(t testing.TB, env flow.Env, stored []byte, taped bool) (record event.FlowTurn, _ []byte) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	var state *flow.State
	must(json.Unmarshal(stored, &state))
	var recorder tape.Recorder
	if taped {
		recorder = tape.Begin(state, "01k5a0000000000000000000aa", event.Flow{Kind: event.KindUserInput, Input: &event.Input{}})
	}
	turn, err := recorder.Run(state, flow.Event{Input: &flow.Input{Type: "text", Text: "a secret word"}}, env)
	must(err)
	must(recorder.Close(&record, turn.State, turn.Trace.Steps))
	stored, err = json.Marshal(turn.State)
	must(err)
	return record, stored
}

func scene() flow.Env {
	echo, _ := flow.Compile(flow.Definition{Start: "a", Blocks: map[string]flow.Block{
		"a": {Actions: []flow.Action{{Send: &flow.Send{Text: "{{ input.text }}"}}}, Input: &flow.Wait{}, Next: "a"},
	}})
	return flow.Env{Library: oneFlow{echo: echo}, Flow: "echo", Now: time.UnixMilli(1_800_000_000_000), Contact: flow.Contact{ID: "c", Name: "Ana"}}
}

func TestAnOrdinaryTurnAddsOnlyItsTimeAndItsSum(t *testing.T) {
	first, state := talk(t, scene(), []byte("null"), true)
	second, _ := talk(t, scene(), state, true)
	if first.Number != 1 || len(first.Entered) != 1 || second.Number != 2 || second.Entered != nil || second.ConversationID != first.ConversationID {
		t.Errorf("the turns are %+v and %+v", first, second)
	}
	var kept map[string][]map[string]int64
	if err := json.Unmarshal(second.Tape, &kept); err != nil || len(kept) != 1 || len(kept["runs"][0]) != 2 {
		t.Errorf("the second tape is %s", second.Tape)
	}
}

func TestASessionFromBeforeTapesGoesOnWithoutThem(t *testing.T) {
	_, state := talk(t, scene(), []byte("null"), false)
	if record, after := talk(t, scene(), state, true); record.ConversationID != "" || record.Tape != nil || string(after) != string(state) {
		t.Errorf("the record is %+v, and the state %s", record, after)
	}
}

func BenchmarkTurn(b *testing.B) {
	for name, taped := range map[string]bool{"bare": false, "taped": true} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			env, state := scene(), []byte("null")
			for b.Loop() {
				_, state = talk(b, env, state, taped)
			}
		})
	}
}
