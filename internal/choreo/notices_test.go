package choreo

import (
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func TestMailUnderAKeyReachesItsListenerOnceWhicheverComesFirst(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		listen := func(key string) { w.answer(c, Outcome{Listen: &Listening{Key: key, Until: w.now().Add(time.Hour)}}) }
		notify := func(id, key string) {
			must(t, w.bus.Notify(t.Context(), id, key, MailTo(topology.Flow, event.Flow{Kind: id})))
		}

		listen("order 1")
		notify("other", "order 2")
		notify("paid", "order 1")
		notify("paid", "order 1")
		equal(t, "after listening", c.work(), []string{"flow(paid) in flow"})

		listen("order 2")
		equal(t, "before listening", c.work(), []string{"flow(other) in flow"})
		listen("order 2")
		equal(t, "kept for only one listener", c.work(), nil)

		listen("")
		notify("late", "order 2")
		equal(t, "after the wait", c.work(), nil)
	}, stoppedClock)
}

func TestReclaimOvertakesOnlyWhenTheFlowIsNotInCharge(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		modeIs := func(want topology.Mode) {
			mode, _, err := w.bus.Peek(t.Context(), "wa-a")
			must(t, err)
			equal(t, "mode", mode, want)
		}
		modeIs(topology.ModeFlow)
		w.receive("wa-a", "first")
		must(t, w.bus.Reclaim(t.Context(), "1", conversation("wa-a"), event.Flow{Kind: "jump"}))
		handled := c.work()
		equal(t, "in its turn", handled[1:], []string{"flow(jump) in flow"})

		w.answer(c, Outcome{HandTo: MailTo(topology.Helpdesk, event.Helpdesk{Kind: event.KindHandoff})})
		w.receive("wa-a", "first")
		modeIs(topology.ModeHuman)
		must(t, w.bus.Reclaim(t.Context(), "2", conversation("wa-a"), event.Flow{Kind: "reset"}))
		equal(t, "ahead of what waited", c.work(), []string{"flow(reset) in flow", handled[0]})
		modeIs(topology.ModeFlow)
	}, stoppedClock)
}
