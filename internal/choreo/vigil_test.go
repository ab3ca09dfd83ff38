package choreo

import (
	"context"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/testserver"
)

// vigilant gives a loop that has made its first round, and leaves the others to the test.
func vigilant(t *testing.T, w *world, begun *journal[task]) *loop {
	h := byHand(w, worker(func(_ context.Context, d task) (Outcome, error) {
		begun.add(d)
		return Outcome{}, nil
	}))
	l := &loop{
		seat: h.seat, slots: 8, run: h.run, eager: true, work: t.Context(),
		results: make(chan []result, 8), inHand: map[*job]bool{}, waker: newWaker(h.seat),
	}
	l.redisFailures.log = w.opts.Log
	t.Cleanup(l.waker.stop)
	l.round(false)
	return l
}

// findingOne gives such a loop, with a vigil that finds one entry.
func findingOne(t *testing.T, w *world, begun *journal[task]) *loop {
	l := vigilant(t, w, begun)
	w.publish(tasks("k", "first")...)
	l.watch("0-0")
	return l
}

func TestAVigilTakesTheEntryThatWakesItAndABeatLeavesItThat(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var begun journal[task]
		l := findingOne(t, w, &begun)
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

func TestWhatAVigilTookIsFreedAndNotRunAfterAFreezeOrAFailure(t *testing.T) {
	for name, wake := range map[string]func(*loop, awakening) bool{
		"freeze": func(l *loop, a awakening) bool { return l.awake(a, l.beatAt.Add(l.bus.opts.Lease)) },
		"failed round": func(l *loop, a awakening) bool {
			work := l.work
			cancelled, cancel := context.WithCancel(work)
			cancel()
			l.work, l.beatAt = cancelled, time.Time{}
			l.round(false)
			l.work = work
			return l.awake(a, l.bus.opts.Now())
		},
		"lost reply": func(l *loop, _ awakening) bool { return l.awake(awakening{}, l.bus.opts.Now()) },
	} {
		t.Run(name, func(t *testing.T) {
			conform(t, func(t *testing.T, w *world) {
				l := findingOne(t, w, &journal[task]{})
				equal(t, "whether it needs no round", wake(l, <-l.waker.woken), false)
				l.round(false)
				equal(t, "in hand", len(l.inHand), 0)
				equal(t, "runs cut short", byHand(w, worker(done)).takeOne().cut, 0)
			})
		})
	}
}

func TestAVigilTakesNothingForAConsumerThatHasLeft(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		l := vigilant(t, w, &journal[task]{})
		l.watch("0-0")
		_, err := l.step(t.Context(), stepRequest{Leave: true})
		must(t, err)
		w.publish(tasks("k", "first")...)
		equal(t, "whether it needs no round", l.awake(<-l.waker.woken, w.now()), false)
		equal(t, "runs cut short", byHand(w, worker(done)).takeOne().cut, 0)
	})
}

func TestBehindSentinelAVigilTakesNothing(t *testing.T) {
	t.Parallel()
	s := testserver.StartSentinel(t, "appendonly no")
	w := newWorld(t, onServer(s.ServerURL(s.Master())))
	w.bus = w.replica(func(o *Options) { o.URL = s.URL() })
	l := findingOne(t, w, &journal[task]{})
	equal(t, "whether it needs no round", l.awake(<-l.waker.woken, w.now()), false)
	byHand(w, worker(done)).takeOne()
}
