package choreo

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func (w *world) stats() Stats {
	w.t.Helper()
	stats, err := w.bus.Stats(context.Background())
	must(w.t, err)
	return stats
}

func statsOf[T any](w *world, stream topology.Stream[T], group string) GroupStats {
	w.t.Helper()
	groups := w.stats().Groups
	return groups[slices.IndexFunc(groups, func(g GroupStats) bool { return g.Stream == string(stream) && g.Name == group })]
}

// counts leaves out the ages of entries, whose ids are by the real clock.
func counts(g GroupStats) GroupStats {
	g.Group, g.Oldest, g.Delay = topology.Group{}, 0, 0
	return g
}

func (w *world) publishStatuses(n int) {
	for part := range slices.Chunk(count(n), 500) {
		w.publish(each(part, func(id string) Output { return To(topology.Status, id, event.Status{MessageID: id}) })...)
	}
}

// finishStatuses has a group of the status stream finish its next n entries.
func (w *world) finishStatuses(group string, n int) {
	h := byHand(w, sink(topology.Status, group, &journal[Delivery[event.Status]]{}))
	h.step(stepRequest{Commits: each(h.run(context.Background(), h.take(n)), func(r result) *wireCommit { return r.commit })})
}

func TestStatsOfAnIdleInstallationFollowTheTopology(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		want := each(topology.Groups(), func(g topology.Group) GroupStats { return GroupStats{Group: g} })
		equal(t, "groups", w.stats().Groups, want)
		equal(t, "whether the memory is told", w.stats().Memory > 0, w.memory == nil)

		must(t, w.redis.Del(t.Context(), w.key(string(topology.Status))).Err())
		must(t, w.redis.ZAdd(t.Context(), w.key("timers"), redis.Z{Score: 1, Member: "wa-1 nudge"}).Err())
		equal(t, "groups, with a stream gone", w.stats().Groups, want)
		equal(t, "timers", w.stats().Timers, 1)
	})
}

func TestStatsTellWhatIsParkedFromWhatIsLate(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		summary := func() GroupStats { return statsOf(w, topology.Summary, "core-summary") }
		w.shut("closed", time.Hour)
		h := byHand(w, worker(func(_ context.Context, d task) (Outcome, error) {
			if d.Key == "gated" {
				return Outcome{}, d.Checkpoint(Outcome{Through: &Gate{Name: "closed", PerSecond: 1}})
			}
			return Outcome{Wait: time.Hour}, nil
		}))
		w.publish(slices.Concat(tasks("gated", "1"), tasks("waiting", "1", "2", "3"))...)
		work(h)
		w.advance(10 * time.Minute)
		h.step(stepRequest{Beat: true})
		equal(t, "with all parked", counts(summary()), GroupStats{Length: 4, Consumers: 1, Pending: 4, Waiting: 1, Gated: 1, Handled: 1})
		equal(t, "the delay", summary().Delay, 0)
		equal(t, "whether the oldest counts what is parked", summary().Oldest >= 10*time.Minute, true)

		w.publish(slices.Concat(tasks("running", "1"), tasks("ready", "1"))...)
		h.take(1)
		w.advance(20 * time.Second)
		equal(t, "with one too many", counts(summary()), GroupStats{Length: 6, Consumers: 1, Pending: 6, Running: 1, Ready: 1, Waiting: 1, Gated: 1, Handled: 1})
		equal(t, "the delay", summary().Delay, 20*time.Second)
		equal(t, "unattended", summary().Unattended(), false)

		w.publish(tasks("unread", "1", "2")...)
		w.advance(w.opts.Lease)
		equal(t, "with the consumer dead", counts(summary()), GroupStats{Length: 8, Unread: 2, Pending: 6, Ready: 2, Waiting: 1, Gated: 1, Handled: 1})
		equal(t, "unattended", summary().Unattended(), true)
		equal(t, "whether the delay counts what is unread", summary().Delay > 10*time.Minute, true)
	}, stoppedClock)
}

func TestStatsCountWhatEachGroupOfAStreamHasYetToRead(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		lags := func() []string {
			return each([]string{"status", "core-status", "core-campaigns-status"}, func(group string) string {
				g := statsOf(w, topology.Status, group)
				return fmt.Sprint(g.Unread, " ", g.Estimated)
			})
		}
		w.publishStatuses(600)
		before := w.stats()
		equal(t, "at first", lags(), []string{"600 false", "600 false", "600 false"})
		w.finishStatuses("status", 590)
		w.finishStatuses("core-status", 50)
		w.finishStatuses("core-campaigns-status", 20)
		equal(t, "near the ends", lags(), []string{"10 false", "550 false", "580 false"})

		w.finishStatuses("core-status", 250)
		middle := "300 true"
		if w.memory != nil {
			middle = "580 true" // it knows only the stream's length
		}
		equal(t, "with one in the middle", lags(), []string{"10 false", middle, "580 false"})

		w.advance(2 * time.Second)
		equal(t, "the rate", w.stats().Rate(statsOf(w, topology.Status, "core-status"), before), 150)
	}, stoppedClock)
}

func TestStatsDoNotCountWhatAGroupPassedOver(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.publishStatuses(300)
	must(t, w.redis.XGroupSetID(t.Context(), w.key(string(topology.Status)), "core-status", "$").Err())
	w.publishStatuses(3)
	equal(t, "the group", counts(statsOf(w, topology.Status, "core-status")), GroupStats{Length: 303, Unread: 3})
}

func TestStatsIncludeTheGroupsOfOtherPrograms(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		stream := w.key(string(topology.Summary))
		must(t, w.redis.XGroupCreate(t.Context(), stream, "crm", "0").Err())
		w.publish(tasks("a", count(5)...)...)
		work(byHand(w, worker(done)))
		equal(t, "unattended", statsOf(w, topology.Summary, "crm").Unattended(), true)

		read, err := w.redis.XReadGroup(t.Context(), &redis.XReadGroupArgs{Group: "crm", Consumer: "one", Streams: []string{stream, ">"}, Count: 3, Block: -1}).Result()
		must(t, err)
		must(t, w.redis.XAck(t.Context(), stream, "crm", read[0].Messages[0].ID).Err())
		want := GroupStats{Foreign: true, Length: 5, Consumers: 1, Unread: 2, Pending: 2, Running: 2, Handled: 1}
		if w.memory != nil {
			want.Handled = 0 // it does not count what was added
		}
		equal(t, "theirs", counts(statsOf(w, topology.Summary, "crm")), want)
		equal(t, "ours", counts(statsOf(w, topology.Summary, "core-summary")), GroupStats{Length: 5, Consumers: 1, Handled: 5})
	})
}

func BenchmarkStats(b *testing.B) {
	for _, backlog := range []int{0, 1000, 100_000} {
		b.Run(fmt.Sprint("backlog-", backlog), func(b *testing.B) {
			w := newWorld(b)
			w.publishStatuses(backlog)
			for b.Loop() {
				w.stats()
			}
		})
	}
}
