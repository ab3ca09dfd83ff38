package flow_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/hours"
	"github.com/flowai/flowai/internal/resource"
)

func toJSON(t testing.TB, value any) string {
	t.Helper()
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(out.String())
}

func fromJSON[T any](t testing.TB, data string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(data), &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

func fromYAML[T any](t testing.TB, source string) T {
	t.Helper()
	read, err := resource.Read[T]("test.yaml", strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	return read[0].Value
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
	return flow.Event{Input: &flow.Input{ID: "m1", Type: "text", Text: text}}
}

// library holds each flow's versions in order, and the hours "office".
type library struct {
	flows   map[string][]*flow.Flow
	profile flow.Profile
	// outage is the error for all but the flow "main".
	outage error
}

func (l *library) Flow(name string, version int) (*flow.Flow, int, error) {
	versions := l.flows[name]
	if l.outage != nil && name != "main" {
		return nil, 0, l.outage
	}
	if version = cmp.Or(version, len(versions)); version == 0 || version > len(versions) {
		return nil, 0, flow.ErrMissing
	}
	return versions[version-1], version, nil
}

func (l *library) Hours(name string) (*hours.Hours, error) {
	if name != "office" {
		return nil, flow.ErrMissing
	}
	h, _ := hours.Compile(hours.Definition{Timezone: "America/Sao_Paulo", Weekly: map[string][]string{"mon-fri": {"08:00-18:00"}}})
	return h, l.outage
}

func (l *library) Profile() (flow.Profile, error) { return l.profile, l.outage }

// The queue "support" keeps the office's hours, and has two people online and three customers in line.
func (l *library) QueueOpen(name string, at time.Time) (bool, error) {
	office, _ := l.Hours("office")
	return office.Open(at), l.queue(name)
}

func (l *library) QueueOnline(name string) ([]string, error) {
	return []string{"Caio", "Bia"}, l.queue(name)
}
func (l *library) QueueWaiting(name string) (int, error) { return 3, l.queue(name) }

func (l *library) queue(name string) error {
	if name != "support" {
		return flow.ErrMissing
	}
	return l.outage
}

// newEnv opens sessions in f, as "main", on a Tuesday at 10:00 in São Paulo.
func newEnv(f *flow.Flow) (flow.Env, *library) {
	lib := &library{flows: map[string][]*flow.Flow{"main": {f}}}
	return flow.Env{
		Library: lib, Flow: "main", Now: time.Date(2027, 3, 9, 13, 0, 0, 0, time.UTC),
		Contact: flow.Contact{ID: "1", Name: "Ana", Phone: "5511900000001"},
		Channel: flow.Channel{Name: "main", Type: "whatsapp"},
	}, lib
}

func mustRun(t testing.TB, state *flow.State, e flow.Event, env flow.Env) flow.Turn {
	t.Helper()
	turn, err := flow.Run(state, e, env)
	if err != nil {
		t.Fatal(err)
	}
	return turn
}

// firstReply gives the first text of a new session, or why it froze.
func firstReply(t testing.TB, d flow.Definition, said string) string {
	t.Helper()
	env, _ := newEnv(mustCompile(t, d))
	turn := mustRun(t, nil, says(said), env)
	if len(turn.Messages) == 0 {
		return "frozen: " + turn.Failure
	}
	return turn.Messages[0].Text
}
