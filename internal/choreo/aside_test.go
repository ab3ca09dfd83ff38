package choreo

import (
	"context"
	"testing"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// withAsides gives the cast an engine whose aside diverts on "ask", and ends on any other message.
func withAsides(w *world) *cast {
	c := newCast(w)
	c.flow = byHand(w, engine(func(_ context.Context, d turn) (Outcome, error) {
		input, held := d.Event.Input, d.Session.Aside
		switch {
		case input == nil:
			return Outcome{}, nil
		case input.Aside == nil && !held.Diverts:
			return Outcome{HandTo: handTo(input.Text)}, nil
		}
		c.seen = append(c.seen, "aside("+string(held.State)+") in "+string(d.Session.Mode)+": "+input.Text)
		if input.Text == "ask" {
			return Outcome{Aside: &Aside{State: []byte("asked"), Diverts: true}}, nil
		}
		return Outcome{Aside: &Aside{}}, nil
	}))
	return c
}

func (w *world) receiveAside(session, text string) {
	w.t.Helper()
	w.publish(says(session, text)...)
	work(byHand(w, Consumer[event.Incoming]{Stream: topology.Incoming, Group: "orchestrator",
		Each: func(_ context.Context, d Delivery[event.Incoming]) (Outcome, error) {
			return Outcome{Conversation: new(conversation(d.Key)), Input: &event.Input{Text: text, Aside: &event.Aside{Flow: "reminder"}}}, nil
		}}))
}

func TestAnAsideBorrowsMessagesInTheirPlaceAndLeavesTheModeAlone(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := withAsides(w)
		w.receive("wa-a", "human", "1")
		w.receiveAside("wa-a", "ask")
		w.receive("wa-a", "2", "3")
		equal(t, "seen", c.work(), []string{"desk(handoff) in human", "desk: 1", "aside() in human: ask", "aside(asked) in human: 2", "desk: 3"})
	})
}

func TestATakeOverEndsAnAsideThatDiverts(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := withAsides(w)
		w.receiveAside("wa-a", "ask")
		c.work()
		w.takeOver("mine", "wa-a")
		w.receive("wa-a", "1")
		w.receiveAside("wa-a", "2")
		equal(t, "seen", c.work(), []string{"desk(mine) in human", "desk: 1", "aside() in human: 2"})
	})
}
