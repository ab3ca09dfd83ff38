package choreo

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func done[T any](context.Context, Delivery[T]) (Outcome, error) { return Outcome{}, nil }

func TestALaneRunsOneAtATimeAndInOrderAcrossReplicas(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var seen journal[task]
		var running sync.Map
		c := worker(func(_ context.Context, d task) (Outcome, error) {
			if _, busy := running.LoadOrStore(d.Key, true); busy {
				t.Errorf("two of lane %s ran at once", d.Key)
			}
			defer running.Delete(d.Key)
			runtime.Gosched()
			seen.add(d)
			return Outcome{}, nil
		})
		c.Slots = 2
		w.run(c)
		w.runOn(w.replica(), c)
		want := map[string][]string{}
		for _, key := range count(5) {
			w.publish(tasks(key, count(12)...)...)
			want[key] = count(12)
		}
		seen.await(t, 60)
		w.drained()
		equal(t, "lanes", byKey(seen.all(), textOf), want)
	})
}

func TestOnlyTheHeadOfALaneIsHandedOut(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		a, b := byHand(w, worker(done)), byHand(w, worker(done))
		w.publish(tasks("k", "1", "2")...)
		head := a.takeOne()
		w.publish(tasks("k", "3")...)
		equal(t, "taken behind a running head", len(b.take(10)), 0)
		w.publish(tasks("other", "1")...)
		b.handle(b.takeOne())
		a.handle(head)
		equal(t, "the rest", work(b), 2)
		w.drained()
	})
}

func TestABulkGroupHandsOutOneKeyTogether(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		h := byHand(w, sink(topology.Analytics, "core-analytics", &journal[Delivery[event.Analytics]]{}))
		w.publish(each(count(10), func(n string) Output { return record("same", n) })...)
		first, rest := h.take(4), h.take(100)
		equal(t, "sizes", []int{len(first), len(rest)}, []int{4, 6})
		for _, j := range append(rest, first...) {
			equal(t, "verdict", h.handle(j), verdictOK)
		}
		w.drained()
	})
}

func TestAnEntryIsDeletedWhenItsLastGroupFinishes(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		send, persist := byHand(w, sender(done)), byHand(w, sink(topology.OutgoingMeta, "persist", &journal[send]{}))
		w.publish(To(topology.OutgoingMeta, "unread", event.Outgoing{}))
		work(send)
		equal(t, "kept for a group that has not read it", len(entries(w, topology.OutgoingMeta)), 1)
		work(persist)
		w.publish(To(topology.OutgoingMeta, "pending", event.Outgoing{}))
		held := persist.takeOne()
		work(send)
		must(t, w.bus.upkeep(t.Context()))
		equal(t, "kept for a group that runs it", len(entries(w, topology.OutgoingMeta)), 1)
		persist.handle(held)
		w.drained()
	})
}

func batchWorker(h func([]task) ([]Outcome, error)) Consumer[event.Summary] {
	c := worker(nil)
	c.Batch = func(_ context.Context, batch []task) ([]Outcome, error) { return h(batch) }
	return c
}

func publishLanes(w *world, n int) {
	w.publish(each(count(n), func(key string) Output { return tasks(key, key)[0] })...)
}

func TestAFailingBatchIsHalvedUntilTheCulpritIsAlone(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var stored journal[string]
		var calls journal[int]
		publishLanes(w, 16)
		dead := w.deadLetters()
		w.run(batchWorker(func(batch []task) ([]Outcome, error) {
			calls.add(len(batch))
			texts := each(batch, textOf)
			if slices.Contains(texts, "11") {
				return nil, errors.New("a bad row")
			}
			stored.add(texts...)
			return nil, nil
		}))
		letter := dead.await(t, 1)[0]
		w.drained()
		equal(t, "culprit", fmt.Sprint(letter.Key, " ", letter.Event.Attempts), "11 5")
		equal(t, "stored", stored.all(), slices.Delete(count(16), 10, 11))
		equal(t, "sizes of the calls", calls.all(), []int{16, 8, 8, 4, 2, 2, 1, 1, 4, 1, 1, 1, 1})
	})
}

func TestHalvingABatchKeepsItsCheckpoints(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var finished journal[task]
		publishLanes(w, 2)
		w.run(batchWorker(func(batch []task) ([]Outcome, error) {
			for _, d := range batch {
				if d.Progress == nil {
					if err := d.Checkpoint(Outcome{Emit: []Output{record("", d.Key)}, Progress: []byte("said")}); err != nil {
						return nil, err
					}
				}
			}
			if len(batch) > 1 {
				return nil, errors.New("too many")
			}
			finished.add(batch...)
			return nil, nil
		}))
		finished.await(t, 2)
		equal(t, "outputs", records(w), count(2))
	})
}

func TestHalvingABatchLeavesOutWhatWaitsAtAGate(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var calls [][]string
		h := byHand(w, batchWorker(func(batch []task) ([]Outcome, error) {
			calls = append(calls, each(batch, textOf))
			return nil, batch[0].Checkpoint(Outcome{Through: &Gate{Name: textOf(batch[0]), PerSecond: 1}})
		}))
		w.shut("1", time.Hour)
		publishLanes(w, 2)
		h.run(t.Context(), h.take(2))
		equal(t, "calls", calls, [][]string{{"1", "2"}, {"2"}})
	})
}

func TestABatchIsNotHalvedForAnOutage(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		calls := 0
		h := byHand(w, batchWorker(func([]task) ([]Outcome, error) { calls++; return nil, outage{} }))
		publishLanes(w, 8)
		results := h.run(t.Context(), h.take(8))
		equal(t, "calls and results", []int{calls, len(results)}, []int{1, 8})
	})
}

func TestALingeringConsumerGathersLargerBatches(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var sizes journal[int]
		c := batchWorker(func(batch []task) ([]Outcome, error) { sizes.add(len(batch)); return nil, nil })
		c.Linger = 100 * time.Millisecond
		w.publish(tasks("first", "1")...)
		w.run(c)
		sizes.await(t, 1)
		w.drained()
		for _, key := range count(5) {
			w.publish(tasks(key, key)...)
		}
		w.advance(c.Linger)
		equal(t, "sizes", sizes.await(t, 2), []int{1, 5})
	}, stoppedClock)
}

func TestAConsumerHoldsNoMoreThanItsSlots(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var begun journal[task]
		release := newLatch()
		c := worker(func(ctx context.Context, d task) (Outcome, error) {
			begun.add(d)
			return Outcome{}, release.wait(ctx)
		})
		c.Slots = 3
		publishLanes(w, 20)
		w.run(c)
		begun.await(t, 3)
		equal(t, "left for another replica", work(byHand(w, worker(done))), 17)
		release.open()
		w.drained()
		equal(t, "begun", begun.len(), 3)
	})
}

func TestAConsumerOutsideTheTopologyPanics(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for name, c := range map[string]Consumer[event.Status]{
		"unknown group": {Stream: topology.Status, Group: "nobody", Each: done[event.Status]},
		"no handler":    {Stream: topology.Status, Group: "status"},
	} {
		func() {
			defer func() { equal(t, name+" panics", recover() != nil, true) }()
			c.seatOn(w.bus)
		}()
	}
}
