package replay_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/hours"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/replay"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/tape"
	"github.com/flowai/flowai/internal/tool"
)

// A history is one conversation with the flow "bot", recorded as the engine does it, on a clock of its own.
type history struct {
	t        *testing.T
	versions []*flow.Flow
	now      time.Time
	state    *flow.State
	wakeAt   time.Time
	buttons  []message.Button
	// response is what every tool answers.
	response string
	visit    store.Visit
	rows     []store.TapedTurn
}

func compile(t *testing.T, blocks string) *flow.Flow {
	t.Helper()
	read, err := resource.Read[flow.Definition]("bot.yaml", strings.NewReader("{start: a, variables: {x: null, pin: null}, sensitive: [pin], blocks: {"+blocks+"}}"))
	if err != nil {
		t.Fatal(err)
	}
	compiled, problems := flow.Compile(read[0].Value)
	if problems != nil {
		t.Fatal(problems)
	}
	return compiled
}

func (h *history) Flow(_ string, version int) (*flow.Flow, int, error) {
	if version == 0 {
		version = len(h.versions)
	}
	return h.versions[version-1], version, nil
}

func (*history) Hours(string) (*hours.Hours, error)        { return nil, flow.ErrMissing }
func (*history) Profile() (flow.Profile, error)            { return flow.Profile{Tags: []string{"vip"}}, nil }
func (*history) QueueOpen(string, time.Time) (bool, error) { return true, nil }
func (*history) QueueOnline(string) ([]string, error)      { return []string{"Bia"}, nil }
func (*history) QueueWaiting(string) (int, error)          { return 3, nil }

func (h *history) Visits(context.Context, string, int) ([]store.Visit, error) {
	return []store.Visit{h.visit}, nil
}

func (h *history) TapedTurns(_ context.Context, _ []store.Visit, upTo int) ([]store.TapedTurn, error) {
	return h.rows[:min(upTo, len(h.rows))], nil
}

// live takes steps: "tap TITLE", "after DURATION", "event DATA", "agent VALUES", "return VALUES", "reset", or else a text.
func (h *history) live(steps ...string) {
	for _, step := range steps {
		switch verb, rest, _ := strings.Cut(step, " "); verb {
		case "tap":
			h.write(rest, h.buttons[slices.IndexFunc(h.buttons, func(b message.Button) bool { return b.Title == rest })].ID)
		case "after":
			span, _ := time.ParseDuration(rest)
			until := h.now.Add(span)
			for !h.wakeAt.IsZero() && !h.wakeAt.After(until) {
				h.now = h.wakeAt.Add(time.Second) // timers fire late
				h.turn(event.Flow{Kind: event.KindTimer}, "")
			}
			h.now = until
		case "event":
			h.turn(event.Flow{Kind: event.KindExternalEvent, Key: "k", Data: []byte(rest)}, "")
		case "return":
			h.turn(event.Flow{Kind: event.KindHumanSessionEnded, Variables: []byte(rest)}, "")
		case "agent":
			var values flow.Values
			h.must(json.Unmarshal([]byte(rest), &values))
			set, err := flow.Run(h.state, flow.Event{Set: values}, flow.Env{Library: h})
			h.must(err)
			tape.Give(set, values)
			h.state = set.State
		case "reset":
			h.turn(event.Flow{Kind: event.KindReset}, "")
		default:
			h.write(step, "")
		}
	}
}

func (h *history) write(text, choice string) {
	h.visit.LastInboundAt = h.now
	h.turn(event.Flow{Kind: event.KindUserInput, Input: &event.Input{MessageID: "m", ProviderID: "p", Type: "text", Text: text, Choice: choice}},
		fmt.Sprintf(`{"id": "p", "type": "text", "timestamp": "1", "text": {"body": %q}}`, text))
}

func (h *history) must(err error) {
	if h.t.Helper(); err != nil {
		h.t.Fatal(err)
	}
}

func (h *history) turn(e event.Flow, content string) {
	id := fmt.Sprint("turn", len(h.rows))
	recorder, trace := tape.Begin(h.state, id, e), flow.Trace{}
	next, _ := tape.Translate(e)
	var failure string
	for run := 0; e.Kind != event.KindReset; run++ {
		did, err := recorder.Run(h.state, next, flow.Env{Library: h, Flow: "bot", Now: h.now, Seed: tape.Seed(id, run), Contact: flow.Contact{Name: "Ana"}})
		h.must(err)
		h.state, h.wakeAt, trace.Steps = did.State, did.WakeAt, append(trace.Steps, did.Trace.Steps...)
		failure = did.Failure
		for _, m := range did.Messages {
			h.buttons = append(slices.Clone(m.Buttons), h.buttons...)
		}
		if did.Tool == nil {
			break
		}
		recorder.Answered(tool.Result{Status: 200, Body: h.response, Record: tool.Record{Response: h.response}})
		next = flow.Event{ToolResult: &flow.ToolResult{Status: 200, Body: h.response}}
	}
	var record event.FlowTurn
	h.must(recorder.Close(&record, h.state, trace.Steps))
	traced, err := json.Marshal(trace)
	h.must(err)
	row := store.TapedTurn{ID: id, Kind: e.Kind, Number: record.Number, Trace: string(traced), Tape: string(record.Tape), Error: failure, CreatedAt: h.now, Content: content}
	if e.Input != nil {
		row.MessageID = e.Input.MessageID
	}
	h.rows = append(h.rows, row)
}

// verdict is "same", or the turn followed by a reason or by the block and what changed in it.
func (h *history) verdict(draft string) string {
	report, err := replay.Replay{Records: h, Published: h, Drafts: map[string]*flow.Flow{"bot": compile(h.t, draft)}, Flows: []string{"bot"}, Limit: 1, Now: h.now}.Run(h.t.Context())
	h.must(err)
	if report.Same == 1 {
		return "same"
	}
	spot := slices.Concat(report.Differences, report.Unknowns)[0]
	c := spot.Conversations[0]
	if spot.Reason != "" {
		return strings.TrimSpace(fmt.Sprint(c.Turn, " ", spot.Reason, " ", spot.Block))
	}
	return strings.TrimSpace(fmt.Sprint(c.Turn, " ", spot.Block, ": ", c.Before, " → ", c.Now, " ", c.Goes))
}
