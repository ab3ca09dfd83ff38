package choreo

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/testserver"
)

// These tests do to Redis what an operator might, while work is under way.

func TestConsumersCarryOnWhenRedisLosesTheirGroup(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		command []any
		want    []string
	}{
		"flushed":         {[]any{"FLUSHALL"}, []string{"after"}},
		"stream deleted":  {[]any{"DEL", "stream:summary"}, []string{"after"}},
		"group destroyed": {[]any{"XGROUP", "DESTROY", "stream:summary", "core-summary"}, []string{"running", "queued", "after"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, onServer(testserver.StartRedis(t).URL()), func(w *world) { w.opts.Prefix = "" })
			var runs journal[string]
			release := newLatch()
			w.publish(tasks("k", "running", "queued")...)
			w.run(worker(func(ctx context.Context, d task) (Outcome, error) {
				if runs.add(textOf(d)) == 1 {
					return emitting("from before the damage"), release.wait(ctx)
				}
				return emitting(textOf(d)), nil
			}))
			runs.await(t, 1)
			must(t, w.redis.Do(t.Context(), c.command...).Err())
			w.publish(tasks("k", "after")...)
			release.open()
			runs.await(t, 1+len(c.want))
			outputs := collect(w, topology.Analytics, "core-analytics")
			w.drained()
			equal(t, "outputs", each(outputs.all(), func(d Delivery[event.Analytics]) string { return d.Event.Name }), c.want)
			equal(t, "installation", w.redis.Get(t.Context(), "installation").Val(), "ours")
		})
	}
}

func TestARecreatedGroupForgetsItsGatesAndWaits(t *testing.T) {
	t.Parallel()
	w := newWorld(t, stoppedClock)
	var passed journal[string]
	h := byHand(w, gated(1000, &passed))
	w.shut("g", time.Hour)
	w.queueAt("g", "a", "b", "a")
	work(h)
	must(t, w.redis.XGroupDestroy(t.Context(), w.key("stream:summary"), "core-summary").Err())
	must(t, w.bus.upkeep(t.Context()))
	work(h)
	equal(t, "passed", passed.all(), []string{"a", "b", "a"})
	w.drained()
}

func TestADeletedEntryDoesNotWedgeItsLane(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var seen journal[task]
	h := byHand(w, sink(topology.Summary, "core-summary", &seen))
	w.publish(tasks("k", "running", "read", "spared")...)
	running := h.takeOne()
	w.publish(tasks("k", "unread", "last")...)
	all := entries(w, topology.Summary)
	must(t, w.redis.XDel(t.Context(), w.key("stream:summary"), all[0].streamID, all[1].streamID, all[3].streamID).Err())

	equal(t, "verdict", h.handle(running), verdictOK)
	work(h)
	equal(t, "handled", each(seen.all(), textOf), []string{"running", "spared", "last"})
	if cause := lastLetter(w).Event.Cause; !strings.Contains(cause, "deleted") {
		t.Errorf("cause: %s", cause)
	}
	w.drained()
}

func TestMailOutlivesItsDeletedEntry(t *testing.T) {
	t.Parallel()
	for _, stage := range []string{"unread", "waiting", "running"} {
		t.Run(stage, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, stoppedClock)
			c := newCast(w)
			w.receive("wa-a", "1", "2")
			want := []string{"flow: 1", "flow: 2"}
			var j *job
			if stage != "unread" {
				j = c.flow.takeOne()
			}
			must(t, w.redis.XDel(t.Context(), w.key("stream:flow"), entries(w, topology.Flow)[0].streamID).Err())
			switch stage {
			case "unread": // nothing knows of the loss until more mail comes
				w.receive("wa-a", "3")
				want = append(want, "flow: 3")
			case "waiting":
				c.flow.commit(j.conclude(Outcome{Wait: time.Second}, nil, nil))
				w.advance(time.Second)
			case "running":
				c.flow.handle(j)
			}
			equal(t, "seen", c.work(), want)
			replies := w.replies()
			w.drained()
			equal(t, "replies", each(replies.all(), said), want)
		})
	}
}

func TestAForeignGroupProtectsEntriesUntilItFinishesThemOrIsGone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	stream := w.key("stream:summary")
	left := func() []string {
		must(t, w.bus.upkeep(t.Context()))
		return each(entries(w, topology.Summary), func(e entry[event.Summary]) string { return e.event.ChatID })
	}
	must(t, w.redis.XGroupCreate(t.Context(), stream, "audit", "0").Err())
	w.publish(tasks("k", count(4)...)...)
	work(byHand(w, worker(done)))
	equal(t, "unread by it", left(), count(4))
	must(t, w.redis.Do(t.Context(), "XREADGROUP", "GROUP", "audit", "someone", "COUNT", 2, "STREAMS", stream, ">").Err())
	equal(t, "pending in it", left(), count(4))
	must(t, w.redis.XAck(t.Context(), stream, "audit", entries(w, topology.Summary)[0].streamID).Err())
	equal(t, "after its ack", left(), []string{"2", "3", "4"})
	must(t, w.redis.XGroupDestroy(t.Context(), stream, "audit").Err())
	w.publish(tasks("k", "unread by ours")...)
	equal(t, "once it is gone", left(), []string{"unread by ours"})
}
