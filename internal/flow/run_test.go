package flow_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/flowai/flowai/internal/flow"
)

const counterYAML = `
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
`

const menuYAML = `
start: menu
variables: {count: 0, topic: ""}
expiry: 1d
commands: [{keywords: [sair, cancelar], next: done}]
blocks:
  menu:
    actions:
      - set: {count: count + 1}
      - send: {text: "Olá, {{ contact.name }}! O que deseja?", buttons: [Agendar, Dúvidas, Atendente]}
    input: {type: choice, save: topic, timeout: 5m}
    outputConditions: [{when: topic == "Atendente", next: done}]
    next: menu
  done: {}
`

// padded fills a flow to size with other blocks and variables.
func padded(t testing.TB, source string, size int) flow.Env {
	d := fromYAML[flow.Definition](t, source)
	for i := len(d.Blocks); i < size; i++ {
		name := "v" + strconv.Itoa(i)
		d.Variables[name] = i
		d.Blocks[name] = flow.Block{Actions: []flow.Action{{Set: flow.Values{name: name + " + 1"}}}}
	}
	env, _ := newEnv(mustCompile(t, d))
	return env
}

func TestStateThatFitsNoFlowIsFrozen(t *testing.T) {
	for state, want := range map[string]string{
		`{"stack":[{"flow":"main","version":1,"block":"gone"}]}`:                   `no block "gone"`,
		`{"stack":[{"flow":"main","version":9,"block":"tally"}]}`:                  `no flow "main"`,
		`{"stack":[{"flow":"main","version":1,"block":"done"}],"waiting":"input"}`: "does not fit",
		`{}`: "does not fit",
	} {
		env := padded(t, counterYAML, 2)
		turn := mustRun(t, fromJSON[*flow.State](t, state), says("hi"), env)
		if d, err := turn.State.Describe(env.Library); err != nil || !strings.Contains(turn.Failure, want) || d.Failure != turn.Failure {
			t.Errorf("%s gave %q, described as %+v, %v; want %q", state, turn.Failure, d, err, want)
		}
	}
}

func TestAnOutageOfTheLibraryIsNotTheFlowsFault(t *testing.T) {
	for block, fails := range map[string]bool{
		`{subflow: other}`: true,
		`{jump: other}`:    true,
		`{actions: [{send: '{{ isOpen("office") }}'}]}`: true,
		`{actions: [{send: "{{ contact.tags }}"}]}`:     true,
		`{actions: [{send: "{{ contact }}"}]}`:          true,
		`{actions: [{contact: {addTags: [a]}}]}`:        true,
		`{actions: [{send: "{{ contact.name }}"}]}`:     false,
	} {
		env, lib := newEnv(mustCompile(t, fromYAML[flow.Definition](t, `{start: a, onError: b, blocks: {b: {}, a: `+block+`}}`)))
		lib.outage = errors.New("the database is away")
		if _, err := flow.Run(nil, says("hi"), env); errors.Is(err, lib.outage) != fails {
			t.Errorf("%s gave %v", block, err)
		}
	}
}

func TestSplitFollowsItsWeights(t *testing.T) {
	env, _ := newEnv(mustCompile(t, fromYAML[flow.Definition](t,
		`{start: s, blocks: {s: {split: [{weight: 0, next: never}, {weight: 1, next: a}, {weight: 3, next: b}]}, never: {}, a: {}, b: {}}}`)))
	counts := map[string]int{}
	for i := range 4000 {
		env.Seed = strconv.Itoa(i)
		counts[mustRun(t, nil, says("hi"), env).Trace.Steps[1].Block]++
	}
	if counts["never"] != 0 || counts["a"] < 900 || counts["a"] > 1100 {
		t.Errorf("got %v", counts)
	}
}

func TestFlowSharesNothingWithItsDefinition(t *testing.T) {
	items := []any{"before"}
	env, _ := newEnv(mustCompile(t, sending("{{ items[0] }}", flow.Values{"items": items})))
	items[0] = "after"
	if turn := mustRun(t, nil, says("hi"), env); turn.Messages[0].Text != "before" {
		t.Errorf("got %v", turn.Messages)
	}
}

func TestConcurrentSessions(t *testing.T) {
	env := padded(t, counterYAML, 2)
	var sessions sync.WaitGroup
	for session := range 8 {
		sessions.Go(func() {
			var state *flow.State
			for i := 1; i <= 200; i++ {
				turn, err := flow.Run(state, says(strconv.Itoa(session)), env)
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
	for _, c := range []struct{ name, source string }{{"counter", counterYAML}, {"menu", menuYAML}} {
		for _, size := range []int{2, 5000} {
			b.Run(fmt.Sprintf("%s/blocks=%d", c.name, size), func(b *testing.B) {
				env, event := padded(b, c.source, size), says("duvidas")
				state := mustRun(b, nil, event, env).State
				b.ReportAllocs()
				for b.Loop() {
					if turn, err := flow.Run(state, event, env); err != nil || len(turn.Messages) != 1 {
						b.Fatal(turn, err)
					}
				}
			})
		}
	}
}
