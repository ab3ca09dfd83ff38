package choreo

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// gated takes each task through the gate that its text names, and notes the keys that pass.
func gated(perSecond int, passed *journal[string]) Consumer[event.Summary] {
	return worker(func(_ context.Context, d task) (Outcome, error) {
		err := d.Checkpoint(Outcome{Through: &Gate{Name: textOf(d), PerSecond: perSecond}})
		if err == nil {
			passed.add(d.Key)
		}
		return Outcome{}, err
	})
}

func (w *world) queueAt(gate string, keys ...string) {
	w.publish(each(keys, func(key string) Output { return tasks(key, gate)[0] })...)
}

func (w *world) shut(gate string, d time.Duration) {
	h := byHand(w, worker(done))
	w.publish(tasks("shutter", "")...)
	h.commit(h.takeOne().conclude(Outcome{Shut: &Closure{Gate: gate, For: d}}, nil, nil))
}

func TestWhatYieldsAtAGateLetsNewerEntriesGoFirst(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var passed journal[string]
		h := byHand(w, worker(func(_ context.Context, d task) (Outcome, error) {
			err := d.Checkpoint(Outcome{Through: &Gate{Name: "g", PerSecond: 10, Yield: d.Key != "live"}})
			if err == nil {
				passed.add(d.Key)
			}
			return Outcome{}, err
		}))
		w.queueAt("g", "a", "b", "c")
		work(h)
		w.queueAt("g", "live")
		for range 8 {
			work(h)
			w.advance(50 * time.Millisecond)
		}
		equal(t, "order", passed.all(), []string{"a", "live", "b", "c"})
	}, stoppedClock)
}

func TestReplicasShareAGatesRateAndItsQueueMovesOldestFirst(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var passed journal[string]
		a, b := byHand(w, gated(10, &passed)), byHand(w, gated(10, &passed))
		w.queueAt("g", count(25)...)
		for tick := range 49 {
			a, b = b, a
			work(a, b)
			equal(t, "passed", passed.len(), 1+(tick+1)/2)
			w.advance(50 * time.Millisecond)
		}
		equal(t, "order", passed.all(), count(25))
		w.drained()
	}, stoppedClock)
}

func TestNewcomersDoNotStarveAGatesQueue(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var passed journal[string]
		h := byHand(w, gated(10, &passed))
		w.queueAt("g", count(4)...)
		work(h)
		for _, n := range count(3) {
			w.queueAt("g", "newcomer "+n)
			newcomer := h.takeOne()
			w.advance(100 * time.Millisecond)
			h.handle(newcomer)
			work(h)
		}
		equal(t, "passed", passed.all(), count(4))
	}, stoppedClock)
}

func TestAShutGateHoldsOnlyItsOwnEntries(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var passed journal[string]
		h := byHand(w, gated(1000, &passed))
		w.shut("paused", time.Minute)
		w.shut("paused", time.Second)
		w.queueAt("paused", "a", "b")
		w.queueAt("open", "c", "a")
		work(h)
		w.advance(time.Minute - time.Millisecond)
		equal(t, "runs while shut", work(h), 0)
		equal(t, "passed while shut", passed.all(), []string{"c"})
		w.advance(time.Second)
		work(h)
		equal(t, "passed", passed.all(), []string{"c", "a", "b", "a"})
		w.drained()
	}, stoppedClock)
}

func TestACheckpointHeldAtAGateWritesNothing(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		h := byHand(w, worker(done))
		w.shut("g", time.Second)
		w.publish(tasks("k", "1")...)
		j, outcome := h.takeOne(), emitting("early")
		outcome.Progress, outcome.Through = []byte("begun"), &Gate{Name: "g", PerSecond: 1}
		equal(t, "released", errors.Is(j.checkpoint(outcome), ErrReleased), true)
		equal(t, "last commit", j.conclude(emitting("late"), nil, nil), nil)
		equal(t, "until due", h.untilDue(), time.Second)
		w.advance(time.Second)
		equal(t, "memo", h.takeOne().memo, memo{})
		equal(t, "outputs", records(w), nil)
	}, stoppedClock)
}

func TestManyHeadsAtAShutGateAreNotChurned(t *testing.T) {
	t.Parallel()
	const heads = 5000
	w := newWorld(t, stoppedClock)
	var runs, passed journal[string]
	inner := gated(100, &passed)
	w.shut("paused", time.Hour)
	w.queueAt("paused", count(heads)...)
	w.run(worker(func(ctx context.Context, d task) (Outcome, error) {
		runs.add(d.Key)
		return inner.Each(ctx, d)
	}))
	queued := func() int {
		return int(w.redis.ZCard(t.Context(), w.key("group:summary:core-summary:gate:paused")).Val())
	}
	w.eventually("all to queue", func() bool { return queued() == heads })
	for i, key := range count(20) {
		w.advance(time.Second)
		w.queueAt("open", key+" elsewhere")
		passed.await(t, i+1)
	}
	equal(t, "runs while shut", runs.len(), heads+20)

	// An idle gate makes up for 50 ms: five passes, beside the one that is due.
	w.advance(time.Hour)
	passed.await(t, 26)
	equal(t, "runs once open", runs.len(), heads+26)
	equal(t, "still queued", queued(), heads-6)
}

// awaiting publishes a message and has its run await a signal.
func awaiting(w *world, h *hand) *job {
	w.publish(To(topology.OutgoingMeta, "wa-a", event.Outgoing{}))
	j := h.takeOne()
	must(w.t, j.checkpoint(Outcome{AwaitSignal: true}))
	return j
}

func (w *world) signal(j *job, value string) {
	w.publish(record("", "status").Signalling(topology.OutgoingMeta, "send", j.field(fieldID), value))
}

func (w *world) drainedOfSignals() {
	w.t.Helper()
	collect(w, topology.OutgoingMeta, "persist")
	collect(w, topology.Analytics, "core-analytics")
	w.deadLetters()
	w.drained()
}

func TestTheFirstSignalCutsAWaitShortOnce(t *testing.T) {
	for _, when := range []string{"before the wait", "during the wait"} {
		t.Run(when, func(t *testing.T) {
			conform(t, func(t *testing.T, w *world) {
				var heard []string
				h := byHand(w, sender(func(_ context.Context, d send) (Outcome, error) {
					if heard = append(heard, d.Signal); d.Waits == 1 {
						return Outcome{Wait: time.Minute}, nil
					}
					return Outcome{}, nil
				}))
				j := awaiting(w, h)
				w.signal(j, "")
				if when == "before the wait" {
					w.signal(j, "first")
				}
				h.commit(j.conclude(Outcome{Wait: time.Hour}, nil, nil))
				if when == "during the wait" {
					equal(t, "runs unsignalled", work(h), 0)
					w.signal(j, "first")
				}
				equal(t, "runs", work(h), 1)
				w.signal(j, "second")
				equal(t, "runs after a second signal", work(h), 0)
				w.advance(time.Minute)
				work(h)
				equal(t, "heard", heard, []string{"first", "first"})
				w.signal(j, "after the end")
				w.drainedOfSignals()
			}, stoppedClock)
		})
	}
}

func TestASignalThatNobodyAwaitsIsDropped(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		h := byHand(w, sender(done))
		w.publish(To(topology.OutgoingMeta, "wa-a", event.Outgoing{}))
		j := h.takeOne()
		w.signal(j, "early")
		h.commit(j.conclude(Outcome{Wait: time.Second, AwaitSignal: true}, nil, nil))
		equal(t, "until due", h.untilDue(), time.Second)
		equal(t, "the output itself", records(w), []string{"status"})
	}, stoppedClock)
}

func TestTheSignalOfADeletedEntryIsForgotten(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	h := byHand(w, sender(done))
	j := awaiting(w, h)
	h.commit(j.conclude(Outcome{Wait: time.Hour}, nil, nil))
	must(t, w.redis.XDel(t.Context(), w.key("stream:outgoing-meta"), j.entry).Err())
	w.signal(j, "sent")
	equal(t, "runs", work(h), 1)
	w.drainedOfSignals()
}
