package engine

import (
	"context"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
)

// An aside is a notice's flow. It runs beside the conversation, which stays where it is, and with whom.

const (
	asideTimer = "aside"
	// asidePatience ends a question that has no timeout, so that the customer's messages reach the conversation again.
	asidePatience = 15 * time.Minute
)

func forAside(d choreo.Delivery[event.Flow]) bool {
	switch e := d.Event; e.Kind {
	case event.KindAsideTimer, event.KindAsideAbandoned:
		return true
	case event.KindUserInput:
		return e.Input != nil && (e.Input.Aside != nil || d.Session.Aside.Diverts)
	case event.KindExternalEvent:
		state := readState(d.Session.Aside.State)
		return state != nil && state.Key == e.Key
	}
	return false
}

// readState gives nil for none. One that cannot be read is left for its own next turn to report.
func readState(stored []byte) (state *flow.State) {
	if len(stored) == 0 || json.Unmarshal(stored, &state) != nil {
		return nil
	}
	return state
}

// opening is the aside that the customer's message opens, if any.
func (t *turn) opening() *event.Aside {
	if input := t.delivery.Event.Input; input != nil {
		return input.Aside
	}
	return nil
}

func (t *turn) asideOutcome(ctx context.Context) (choreo.Outcome, error) {
	d, p := t.delivery, &t.progress
	// One that hands over becomes the conversation. It takes none from people, nor from one agent for another.
	if h := p.Handoff; h != nil && (d.Session.Mode == topology.ModeFlow || d.Session.Mode == topology.ModeAgent && h.Kind == flow.HandoffHuman) {
		t.deaf = false
		return t.outcome()
	}
	if p.Handoff != nil || p.Failure != "" {
		p.State, p.WakeAt, p.Awaits = nil, time.Time{}, ""
	}
	main := readState(d.Session.State)
	if p.State == nil && p.Failure == "" && d.Event.Kind == event.KindUserInput && d.Session.Mode == topology.ModeFlow {
		if err := t.repeatMenu(ctx, main); err != nil {
			return choreo.Outcome{}, err
		}
	}
	outcome, state, err := t.recorded()
	if err != nil {
		return choreo.Outcome{}, err
	}
	outcome.Aside = &choreo.Aside{State: state, Diverts: p.State != nil && p.State.Asking()}

	timer, kind := choreo.Timer{Name: asideTimer, At: p.WakeAt}, event.KindAsideTimer
	if p.WakeAt.IsZero() {
		timer.At, kind = t.Now().Add(asidePatience), event.KindAsideAbandoned
	}
	if timer.Mail = choreo.MailTo(topology.Flow, event.Flow{Kind: kind}); p.State == nil {
		outcome.Cancel = []string{asideTimer}
	} else {
		outcome.Timers = []choreo.Timer{timer}
	}

	// A session listens on one key, which the aside borrows.
	if outcome.Listen = (&choreo.Listening{Key: p.Awaits, Until: p.WakeAt}); p.Awaits == "" && main != nil {
		outcome.Listen.Key, outcome.Listen.Until = main.Awaited()
	}
	if p.Failure != "" {
		t.Log.Error("a notice's flow failed", d.IDs(), t.cause())
		if d.Session.Mode != topology.ModeHuman {
			outcome.HandTo = choreo.MailTo(topology.Helpdesk, event.Helpdesk{Kind: event.KindHandoff, Error: p.Failure, Input: d.Event.Input})
		}
	}
	return outcome, nil
}

// repeatMenu shows the customer where the conversation was.
func (t *turn) repeatMenu(ctx context.Context, main *flow.State) error {
	env, channel, err := t.scene(ctx)
	if err != nil {
		return err
	}
	answer, err := flow.Run(main, flow.Event{Repeat: true}, env)
	if err != nil {
		return err
	}
	return t.collect(answer, channel.Type)
}
