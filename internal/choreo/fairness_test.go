package choreo

import (
	"context"
	"testing"

	"github.com/flowai/flowai/internal/choreo/topology"
)

const flood = 10_000

func TestAStuckHeadPinsOnlyItself(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.publish(tasks("stuck", "stuck")...)
	stuck := byHand(w, worker(done)).takeOne()
	publishLanes(w, 500)
	collect(w, topology.Summary, "core-summary").await(t, 500)
	w.eventually("the others to be deleted", func() bool { return len(entries(w, topology.Summary)) == 1 })
	must(t, w.bus.upkeep(t.Context()))
	equal(t, "what is left", entries(w, topology.Summary)[0].streamID, stuck.entry)
}

func TestAFloodInOneLaneDoesNotHoldUpAnother(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.publish(append(tasks("flood", count(flood)...), tasks("newcomer", "hello")...)...)
	var runs, ahead journal[int]
	c := worker(func(_ context.Context, d task) (Outcome, error) {
		if n := runs.add(0); d.Key == "newcomer" {
			ahead.add(n - 1)
		}
		return Outcome{}, nil
	})
	c.Slots = 1
	w.run(c)
	// The flood gets one run for each read of 512 entries that it takes to get past it.
	if n := ahead.await(t, 1)[0]; n > flood/512+2 {
		t.Errorf("%d of the flood ran first", n)
	}
}

func TestAFloodInOneMailboxDoesNotHoldUpAnother(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.receive("wa-flood", "first")
	// Mail that waits its turn is only an item in a list, which is far quicker to copy than to post.
	box := w.key("mailbox:wa-flood")
	mail := w.redis.LIndex(t.Context(), box, 0).Val()
	must(t, w.redis.RPush(t.Context(), box, each(count(flood), func(string) any { return mail })...).Err())
	w.receive("wa-flood", "last")
	w.receive("wa-newcomer", count(3)...)

	h := byHand(w, engine(counter))
	var order []string
	for range 7 {
		j := h.take(1)[0]
		order = append(order, j.field(fieldKey))
		h.handle(j)
	}
	equal(t, "the newcomer's answers", w.redis.HGet(t.Context(), w.key("session:wa-newcomer"), "state").Val(), "3")
	equal(t, "the first turns", order[:2], []string{"wa-flood", "wa-newcomer"})
	equal(t, "the flood's entries on the stream", len(entries(w, topology.Flow)), 1)
}
