package choreo

import (
	"context"
	"testing"
	"time"
)

func TestAStoppingConsumerCommitsWhatItHoldsAndTakesNothingMore(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var begun journal[task]
		release := newLatch()
		c := worker(func(ctx context.Context, d task) (Outcome, error) {
			begun.add(d)
			if err := release.wait(ctx); err != nil {
				return Outcome{}, err
			}
			return emitting("end"), d.Checkpoint(emitting("middle"))
		})
		w.publish(tasks("k", "in hand", "behind it")...)
		ctx, cancel := context.WithCancel(t.Context())
		stopped := w.background(func(context.Context) { c.Run(ctx, w.bus) })
		begun.await(t, 1)
		cancel()
		release.open()
		stopped()
		equal(t, "begun", each(begun.all(), textOf), []string{"in hand"})
		equal(t, "outputs", records(w), []string{"middle", "end"})
		equal(t, "leases", w.redis.Exists(t.Context(), w.key("group:summary:core-summary:leases")).Val(), 0)
		equal(t, "left for others", work(byHand(w, worker(done))), 1)
	})
}

func TestOverdueWorkIsCancelledAndGivenBackUncharged(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var begun journal[task]
		var late journal[error]
		c := worker(func(ctx context.Context, d task) (Outcome, error) {
			begun.add(d)
			<-ctx.Done()
			late.add(d.Checkpoint(emitting("late")))
			return emitting("late"), nil
		})
		// With one slot, nothing has room for both of its results. It must not be left waiting.
		c.Slots = 1
		w.publish(tasks("k", "slow")...)
		stop := w.run(c)
		begun.await(t, 1)
		stop()
		equal(t, "its checkpoint", late.await(t, 1)[0].Error(), ErrReleased.Error())
		j := byHand(w, worker(done)).takeOne()
		equal(t, "attempts and cuts", []int{j.memo.Attempts, j.cut}, []int{0, 0})
		equal(t, "outputs", records(w), nil)
	}, func(w *world) { w.opts.DrainTimeout = 10 * time.Millisecond })
}

func TestAHandlerIsCalledOffWhenItsEntryGoesToAnother(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var events journal[string]
		c := worker(func(ctx context.Context, _ task) (Outcome, error) {
			events.add("begun")
			<-ctx.Done()
			events.add("called off")
			return emitting("late"), nil
		})
		c.Slots = 1
		w.publish(tasks("k", "1")...)
		// Its clock stands still while the world's runs on, so it is silent as if frozen.
		frozen := &world{}
		stoppedClock(frozen)
		stop := w.runOn(w.replica(func(o *Options) { o.Now = frozen.opts.Now }), c)
		events.await(t, 1)
		heir := byHand(w, worker(done))
		heir.outlive()
		j := heir.takeOne()
		frozen.clock.Store(w.clock.Load())
		events.await(t, 2)
		stop()
		equal(t, "the heir's verdict", heir.handle(j), verdictOK)
		w.drained()
	}, stoppedClock)
}
