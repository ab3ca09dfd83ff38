package choreo

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/telemetry"
	"github.com/flowai/flowai/internal/testserver"
)

func TestRedisOfAnotherInstallationIsRefused(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		other := w.opts
		other.Installation = "theirs"
		_, err := Open(t.Context(), other)
		equal(t, "refused", errors.Is(err, ErrWrongInstallation), true)
		must(t, w.replica(func(o *Options) { o.Installation, o.Prefix = "theirs", "theirs"+o.Prefix }).Ping(t.Context()))

		must(t, w.redis.Set(t.Context(), w.key("installation"), "theirs", 0).Err())
		w.background(func(ctx context.Context) {
			for sleep(ctx, time.Millisecond) {
				w.advance(time.Second)
			}
		})
		equal(t, "Maintain stops", errors.Is(w.bus.Maintain(t.Context()), ErrWrongInstallation), true)
	}, stoppedClock)
}

func TestOpenFailsWithoutQuotingThePassword(t *testing.T) {
	t.Parallel()
	opts := newWorld(t).opts
	for _, opts.URL = range []string{"redis://:hunter2@host:port", "redis://:hunter2@" + testserver.FreeAddr(t)} {
		if _, err := Open(t.Context(), opts); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", opts.URL, err)
		}
	}
}

func TestConcurrentPublishersEachKeepTheirOrder(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var publishers sync.WaitGroup
		want := map[string][]string{}
		for _, key := range count(20) {
			want[key] = count(6)
			publishers.Go(func() {
				for _, texts := range [][]string{{"1", "2", "3"}, {}, {"4"}, {"5", "6"}} {
					if err := w.bus.Publish(t.Context(), tasks(key, texts...)...); err != nil {
						t.Error(err)
					}
				}
			})
		}
		publishers.Wait()
		equal(t, "distinct ids", distinct(idsOn(w, topology.Summary)), 120)
		equal(t, "lanes", byKey(collect(w, topology.Summary, "core-summary").await(t, 120), textOf), want)
	})
}

func TestARefusedPublishWritesNothing(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		closed, err := Open(t.Context(), w.opts)
		must(t, err)
		must(t, closed.Close())
		for name, err := range map[string]error{
			"numbered":    w.bus.Publish(t.Context(), record("", "a"), reply("wa-a", "b")),
			"unencodable": w.bus.Publish(t.Context(), record("", "a"), To(topology.Incoming, "", event.Incoming{Message: []byte("{")})),
			"cancelled":   w.bus.Publish(cancelled, record("", "a")),
			"closed":      closed.Publish(t.Context(), record("", "a")),
		} {
			equal(t, name+" fails", err != nil, true)
		}
		w.publish(record("", "sound"))
		equal(t, "written", records(w), []string{"sound"})
	})
}

func TestThousandsOfOutputsFitInOnePublishAndOneOutcome(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const n = 9000 // more than Lua's stack holds
	w.publish(emitting(count(n)...).Emit...)
	w.receive("wa-a", "hi")
	h := byHand(w, engine(done))
	outcome := Outcome{Emit: each(count(n), func(text string) Output { return reply("wa-a", text) })}
	equal(t, "verdict", h.commit(h.takeOne().conclude(outcome, nil, nil)), verdictOK)
	equal(t, "published", records(w), count(n))
	equal(t, "the last number", entries(w, topology.OutgoingMeta)[n-1].fields[fieldSeq], "9000")

	var seen journal[Delivery[event.Analytics]]
	bulk := byHand(w, sink(topology.Analytics, "core-analytics", &seen))
	commits := each(bulk.run(t.Context(), bulk.take(n)), func(r result) *wireCommit { return r.commit })
	equal(t, "verdicts of one step", len(bulk.step(stepRequest{Commits: commits}).verdicts), n)
	equal(t, "left", records(w), nil)
}

func TestAFullHandFitsInOneStep(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		publishLanes(w, defaultSlots+10)
		seen := collect(w, topology.Summary, "core-summary")
		w.drained()
		equal(t, "handled", seen.len(), defaultSlots+10)
		equal(t, "log lines", w.logs.Len(), 0)
	})
}

const someTrace = "00-0123456789abcdef0123456789abcdef-0123456789abcdef-01"

func TestTheTraceparentCrossesEveryHop(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var hops []string
		next := func(h *hand, outcome Outcome, err error) {
			j := h.takeOne()
			equal(t, "trace after "+strings.Join(hops, ", "), j.field(fieldTrace), someTrace)
			hops = append(hops, h.seat.group.Name)
			equal(t, "verdict", h.commit(j.conclude(outcome, err, nil)), verdictOK)
		}
		c := newCast(w)
		must(t, w.bus.Publish(telemetry.WithTraceparent(t.Context(), someTrace), says("wa-a", "hi")...))
		work(byHand(w, orchestrator()))
		next(c.flow, Outcome{Emit: []Output{reply("wa-a", "")}, Timers: []Timer{timerIn(w, "t", time.Second)}}, nil)
		next(byHand(w, sender(done)), Outcome{}, nil)
		w.pass(time.Second)
		next(c.flow, Outcome{HandTo: handTo("agent")}, nil)
		next(c.agent, Outcome{}, errHopeless)
		next(c.desk, Outcome{}, nil)
		letter := lastLetter(w)
		equal(t, "the letter's trace", letter.job.field(fieldTrace), someTrace)
		w.replay(letter)
		work(byHand(w, agent(func(ctx context.Context, d Delivery[event.Agent]) (Outcome, error) {
			return Outcome{}, w.bus.Post(ctx, "from a handler", conversation(d.Key), handTo("flow"))
		})))
		next(c.flow, Outcome{}, nil)
	}, stoppedClock)
}
