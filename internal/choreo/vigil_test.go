package choreo

import (
	"context"
	"testing"
	"time"
)

// vigilant gives a loop whose vigil finds one entry, and leaves its rounds to the test.
func vigilant(t *testing.T, w *world, begun *journal[task]) *loop {
	h := byHand(w, worker(func(_ context.Context, d task) (Outcome, error) {
		begun.add(d)
		return Outcome{}, nil
	}))
	l := &loop{
		seat: h.seat, slots: 8, run: h.run, eager: true, work: t.Context(),
		results: make(chan []result, 8), inHand: map[*job]bool{}, waker: newWaker(h.seat),
	}
	t.Cleanup(l.waker.stop)
	l.round(false)
	w.publish(tasks("k", "first")...)
	l.watch("0-0")
	return l
}

func TestAVigilTakesTheEntryThatWakesItAndABeatLeavesItThat(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var begun journal[task]
		l := vigilant(t, w, &begun)
		equal(t, "the room beside the vigil", l.room(), 6)
		woken := <-l.waker.woken

		// The loop has not heard of the entry yet, so its beat does not list it.
		l.beatAt = time.Time{}
		l.round(true)
		equal(t, "taken by the round or another consumer", len(l.inHand)+len(byHand(w, worker(done)).take(1)), 0)

		equal(t, "whether it needs no round", l.awake(woken, w.now()), true)
		equal(t, "begun", each(begun.await(t, 1), textOf), []string{"first"})
	})
}

func TestWhatAVigilTookIsFreedAndNotRunAfterAFreezeOrALostReply(t *testing.T) {
	for name, wake := range map[string]func(*loop, awakening) bool{
		"freeze":     func(l *loop, a awakening) bool { return l.awake(a, l.beatAt.Add(l.bus.opts.Lease)) },
		"lost reply": func(l *loop, _ awakening) bool { return l.awake(awakening{}, l.bus.opts.Now()) },
	} {
		t.Run(name, func(t *testing.T) {
			conform(t, func(t *testing.T, w *world) {
				l := vigilant(t, w, &journal[task]{})
				equal(t, "whether it needs no round", wake(l, <-l.waker.woken), false)
				l.round(false)
				equal(t, "in hand", len(l.inHand), 0)
				equal(t, "runs cut short", byHand(w, worker(done)).takeOne().cut, 0)
			})
		})
	}
}
