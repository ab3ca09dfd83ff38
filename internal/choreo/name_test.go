package choreo

import (
	"context"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func TestANameFromATurnHoldsUntilSQLHasHadItsSay(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var seen string
		flow := byHand(w, engine(func(_ context.Context, d turn) (Outcome, error) {
			seen = d.Session.Chat.Name
			return Outcome{Name: d.Event.Input.Text}, nil
		}))
		// nameAt routes a message, whose text is the name to set, with the name that was read from SQL.
		nameAt := func(inSQL, text string) string {
			w.publish(says("wa-a", text)...)
			work(byHand(w, Consumer[event.Incoming]{Stream: topology.Incoming, Group: "orchestrator",
				Each: func(_ context.Context, d Delivery[event.Incoming]) (Outcome, error) {
					known := conversation(d.Key)
					known.Chat.Name = inSQL
					return Outcome{Conversation: &known, Input: &event.Input{Text: text}}, nil
				}}), flow)
			return seen
		}
		equal(t, "at first", nameAt("ana77", "Ana"), "ana77")
		equal(t, "read before it was saved", nameAt("ana77", ""), "Ana")
		equal(t, "changed at the desk", nameAt("Ana Lima", "Aninha"), "Ana Lima")
		w.advance(61 * time.Second)
		equal(t, "changed back at the desk", nameAt("Ana Lima", ""), "Ana Lima")
	}, stoppedClock, hourLease)
}
