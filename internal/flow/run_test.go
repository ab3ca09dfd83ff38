package flow_test

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/flowai/flowai/internal/flow"
)

// counter is a typical flow, padded to size with other blocks and variables.
func counter(t testing.TB, size int) *flow.Flow {
	d := fromYAML[flow.Definition](t, `
start: tally
variables: {count: 0}
blocks:
  tally:
    actions:
      - set: {count: count + 1}
      - send: "{{ count }}: {{ input.text }}"
    input: {}
    outputConditions: [{when: input.choice == "stop", next: done}]
    next: tally
  done: {}
`)
	for i := len(d.Blocks); i < size; i++ {
		name := "v" + strconv.Itoa(i)
		d.Variables[name] = i
		d.Blocks[name] = flow.Block{Actions: []flow.Action{{Set: flow.Values{name: name + " + 1"}}}}
	}
	return mustCompile(t, d)
}

func TestChoiceReachesExpressions(t *testing.T) {
	turn, err := counter(t, 2).Run(&flow.State{Block: "tally"}, flow.Event{Input: flow.Input{Choice: "stop"}})
	if err != nil || turn.State != nil {
		t.Errorf("got %+v, %v; want the session to end", turn, err)
	}
}

func TestStateOfAnotherFlow(t *testing.T) {
	_, err := counter(t, 2).Run(&flow.State{Block: "gone"}, says("hi"))
	if err == nil || !strings.Contains(err.Error(), `block "gone"`) {
		t.Errorf("got %v; want an error that names the block", err)
	}
}

func TestFlowSharesNothingWithItsDefinition(t *testing.T) {
	items := []any{"before"}
	f := mustCompile(t, sending("{{ items[0] }}", flow.Values{"items": items}))
	items[0] = "after"
	if turn, err := f.Run(nil, says("hi")); err != nil || turn.Messages[0].Text != "before" {
		t.Errorf("got %v, %v", turn.Messages, err)
	}
}

func TestConcurrentSessions(t *testing.T) {
	f := counter(t, 2)
	var sessions sync.WaitGroup
	for session := range 8 {
		sessions.Go(func() {
			var state *flow.State
			for i := 1; i <= 200; i++ {
				turn, err := f.Run(state, says(strconv.Itoa(session)))
				if want := fmt.Sprintf("%d: %d", i, session); err != nil || turn.Messages[0].Text != want {
					t.Errorf("got %v, %v; want %s", turn.Messages, err, want)
					return
				}
				state = turn.State
			}
		})
	}
	sessions.Wait()
}

func BenchmarkTurn(b *testing.B) {
	for _, size := range []int{2, 5000} {
		b.Run(fmt.Sprintf("blocks=%d", size), func(b *testing.B) {
			f := counter(b, size)
			state, event := &flow.State{Block: "tally", Variables: flow.Values{"count": 1000}}, says("hello")
			b.ReportAllocs()
			for b.Loop() {
				if _, err := f.Run(state, event); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
