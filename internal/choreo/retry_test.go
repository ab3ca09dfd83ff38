package choreo

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func failing[T any](err error) handler[T] {
	return func(context.Context, Delivery[T]) (Outcome, error) { return Outcome{}, err }
}

// delays runs the one entry n times, each as soon as it is due, and gives the waits that followed.
func delays(h *hand, n int) (waits []string) {
	for range n {
		h.handle(h.takeOne())
		wait := h.untilDue()
		waits = append(waits, wait.String())
		h.w.advance(wait - time.Millisecond)
		equal(h.w.t, "taken early", len(h.take(1)), 0)
		h.w.advance(time.Millisecond)
	}
	return waits
}

func defaultRetryDelay(w *world) { w.opts.RetryDelay = 0 }

func TestAFailureIsRetriedWithBackoffAndThenItsLaneMovesOn(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		h := byHand(w, worker(failing[event.Summary](errors.New("no luck"))))
		w.publish(tasks("k", "bad", "next")...)
		equal(t, "delays", delays(h, 4), []string{"1s", "2s", "4s", "8s"})
		h.handle(h.takeOne())

		letter := entries(w, topology.Dead)[0].event
		letter.Fields = nil
		equal(t, "letter", letter, event.Dead{
			Stream: "stream:summary", Group: "core-summary", Cause: "no luck", Attempts: 5, At: w.now(), Payload: []byte(`{"chatId":"bad"}`),
		})
		equal(t, "the next", h.takeOne().field(fieldPayload), `{"chatId":"next"}`)
	}, stoppedClock, defaultRetryDelay)
}

func TestAPermanentErrorIsNotRetried(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		w.publish(tasks("k", "bad")...)
		err := fmt.Errorf("wrapped: %w", Permanent(errors.New("never")))
		equal(t, "runs", work(byHand(w, worker(failing[event.Summary](err)))), 1)
		letter := w.deadLetters().await(t, 1)[0].Event
		equal(t, "cause and attempts", fmt.Sprint(letter.Cause, " ", letter.Attempts), "wrapped: never 1")
		equal(t, "Permanent(nil)", Permanent(nil), nil)
		w.drained()
	})
}

func TestAnOutageCountsAsNoAttempt(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		h := byHand(w, worker(failing[event.Summary](fmt.Errorf("store: %w", outage{}))))
		w.publish(tasks("k", "patient")...)
		equal(t, "delays", delays(h, 8), []string{"250ms", "500ms", "1s", "2s", "4s", "5s", "5s", "5s"})
		j := h.takeOne()
		equal(t, "attempts", j.memo.Attempts, 0)
		equal(t, "verdict", h.commit(j.conclude(Outcome{}, nil, nil)), verdictOK)
		w.drained()
	}, stoppedClock)
}

func TestABatchConsumerWaitsOutAnOutageAndLogsItOnce(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var calls journal[int]
		publishLanes(w, 5)
		w.run(batchWorker(func(batch []task) ([]Outcome, error) {
			if calls.add(len(batch)) <= 2 {
				return nil, outage{}
			}
			return nil, nil
		}))
		w.drained()
		equal(t, "batches", calls.all(), []int{5, 5, 5})
		equal(t, "log lines: failing, recovered", w.logs.Len(), 2)
	})
}

func TestAHandlerThatTimesOutUsesUpItsAttempts(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := worker(func(ctx context.Context, _ task) (Outcome, error) { return Outcome{}, newLatch().wait(ctx) })
		c.Timeout = time.Millisecond
		w.publish(tasks("k", "slow")...)
		w.run(c)
		equal(t, "cause", w.deadLetters().await(t, 1)[0].Event.Cause, context.DeadlineExceeded.Error())
	})
}

func TestATimeoutWhileRedisIsInTroubleCountsAsNoAttempt(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := worker(func(ctx context.Context, _ task) (Outcome, error) {
			w.advance(time.Second)
			w.bus.noteTrouble()
			return Outcome{}, newLatch().wait(ctx)
		})
		c.Timeout = time.Millisecond
		h := byHand(w, c)
		w.publish(tasks("k", "unlucky")...)
		delays(h, 1)
		equal(t, "memo", h.takeOne().memo, memo{Outages: 1})
	}, stoppedClock)
}

func TestWaitKeepsTheLaneAndTheProgress(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var seen []string
		h := byHand(w, worker(func(_ context.Context, d task) (Outcome, error) {
			seen = append(seen, fmt.Sprintf("%s %d %q", textOf(d), d.Waits, d.Progress))
			switch {
			case textOf(d) == "next" || d.Waits == 7:
				return Outcome{}, nil
			case d.Waits == 0:
				return Outcome{Wait: time.Hour, Progress: []byte("\xff\x00"), Emit: []Output{record("", "once")}}, nil
			}
			return Outcome{Wait: time.Microsecond}, nil
		}))
		w.publish(tasks("k", "first", "next")...)
		equal(t, "delays", delays(h, 7)[:2], []string{"1h0m0s", "1ms"})
		work(h)
		equal(t, "first runs", seen[:2], []string{`first 0 ""`, `first 1 "\xff\x00"`})
		equal(t, "last runs", seen[7:], []string{`first 7 "\xff\x00"`, `next 0 ""`})
		equal(t, "outputs", records(w), []string{"once"})
	}, stoppedClock)
}

func TestBackoffDoublesUpToItsLimit(t *testing.T) {
	t.Parallel()
	got := each([]int{-1, 0, 1, 5, 6, 1 << 30}, func(n int) string { return Backoff(time.Second, time.Minute, n).String() })
	equal(t, "delays", got, []string{"1s", "1s", "2s", "32s", "1m0s", "1m0s"})
}
