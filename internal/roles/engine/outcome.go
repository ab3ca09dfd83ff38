package engine

import (
	"strings"
	"time"

	"github.com/goccy/go-json"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// wakeTimer is the name of a session's one timer.
const wakeTimer = "flow"

// collect turns what a run said and recorded into outputs.
func (t *turn) collect(answer flow.Turn, channelType string) error {
	d, now := t.delivery, t.Now().UTC()
	out := event.Outgoing{ChatID: t.chat.ID, Channel: t.chat.Channel, To: t.chat.Address, CreatedAt: now, LastInboundAt: d.Session.LastInboundAt}
	out.Origin = message.OriginOf(message.FromFlow, d.ID)
	if input := d.Event.Input; input != nil {
		out.InReplyTo = input.ProviderID
	}
	for _, m := range answer.Messages {
		for i, piece := range message.Fit(m.Content, channelType) {
			// Masked text splits elsewhere, so the record keeps all of it on the first piece.
			if out.Content, out.Masked = piece, m.Masked; m.Masked != nil && i > 0 {
				out.Masked = &message.Content{Text: store.MaskedPiece}
			}
			if out.ExpiresAt = (time.Time{}); m.ExpiresMS > 0 {
				out.ExpiresAt = now.Add(time.Duration(m.ExpiresMS) * time.Millisecond)
			}
			t.emit = append(t.emit, choreo.Reply(d.Key, out))
		}
	}
	for _, occurrence := range answer.Recorded {
		e := event.Analytics{ChatID: t.chat.ID, Name: occurrence.Name, At: now}
		if len(occurrence.Properties) > 0 {
			var err error
			if e.Properties, err = json.Marshal(occurrence.Properties); err != nil {
				return choreo.Permanent(err)
			}
		}
		t.emit = append(t.emit, choreo.To(topology.Analytics, d.Key, e))
	}
	return nil
}

// recorded is the start of every outcome: the turn's outputs, its record, and its state, which is empty if the flow has ended.
func (t *turn) recorded() (outcome choreo.Outcome, state []byte, err error) {
	d, p := t.delivery, t.progress
	trace, err := json.Marshal(p.Trace)
	record := event.FlowTurn{ID: d.ID, ChatID: t.chat.ID, Kind: d.Event.Kind, Trace: trace, Error: p.Failure, At: t.Now().UTC()}
	if err == nil {
		err = p.Recorder.Close(&record, p.State, p.Trace.Steps)
	}
	if state = []byte{}; err == nil && p.State != nil {
		state, err = json.Marshal(p.State)
	}
	if d.Event.Input != nil {
		record.MessageID = d.Event.Input.MessageID
	}
	return choreo.Outcome{Emit: append(t.emit, choreo.To(topology.FlowTurns, d.Key, record))}, state, choreo.Permanent(err)
}

// cause is the flow's failure, for the log. An agent's error is left out: it may quote a provider, and the agent has logged it.
func (t *turn) cause() zap.Field {
	return zap.String("cause", strings.TrimSuffix(t.progress.Failure, ": "+t.delivery.Event.Error))
}

// outcome ends the turn: it stores the state, and says what the session waits for.
func (t *turn) outcome() (choreo.Outcome, error) {
	d, p := t.delivery, t.progress
	outcome, state, err := t.recorded()
	if err != nil {
		return choreo.Outcome{}, err
	}
	outcome.State = state
	steered := d.Event.Kind == event.KindReset || d.Event.Kind == event.KindExternalJump || t.start() != nil
	if t.aside || steered && len(d.Session.Aside.State) > 0 {
		outcome.Aside, outcome.Cancel = &choreo.Aside{}, []string{asideTimer}
	}
	if d.Session.Mode != topology.ModeFlow && !t.aside {
		return outcome, nil // only variables were set
	}

	if p.WakeAt.IsZero() {
		outcome.Cancel = append(outcome.Cancel, wakeTimer)
	} else {
		outcome.Timers = []choreo.Timer{{Name: wakeTimer, At: p.WakeAt, Mail: choreo.MailTo(topology.Flow, event.Flow{Kind: event.KindTimer})}}
	}
	if d.Event.Kind == event.KindExternalEvent && len(p.Trace.Steps) == 0 {
		outcome.Unheard = d.Event.Key
	}
	if p.Awaits != "" || !t.deaf {
		outcome.Listen = &choreo.Listening{Key: p.Awaits, Until: p.WakeAt}
	}
	switch {
	case p.Failure != "":
		t.Log.Error("a flow failed, and its session is frozen", d.IDs(), t.cause())
		outcome.HandTo = choreo.MailTo(topology.Helpdesk, event.Helpdesk{Kind: event.KindHandoff, FrozenByError: true, Error: p.Failure, Input: d.Event.Input})
	case p.Handoff != nil && p.Handoff.Kind == flow.HandoffAgent:
		input := d.Event.Input
		if input != nil && p.Sensitive {
			input = &event.Input{MessageID: input.MessageID, ProviderID: input.ProviderID, Type: "text", Text: flow.Mask}
		}
		outcome.HandTo = choreo.MailTo(topology.Agent, event.Agent{Agent: p.Handoff.To, Input: input})
	case p.Handoff != nil:
		outcome.HandTo = choreo.MailTo(topology.Helpdesk, event.Helpdesk{Kind: event.KindHandoff, Queue: p.Handoff.To, Priority: p.Handoff.Priority})
	}
	return outcome, nil
}
