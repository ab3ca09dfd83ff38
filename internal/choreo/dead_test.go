package choreo

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

var errHopeless = Permanent(errors.New("hopeless"))

// inject adds an entry as another program might.
func (w *world) inject(stream string, fields ...string) {
	must(w.t, w.redis.XAdd(context.Background(), &redis.XAddArgs{Stream: w.key(stream), Values: fields}).Err())
}

// kill makes a dead letter of the one entry that can run, and reads it.
func kill(h *hand) Delivery[event.Dead] {
	h.commit(h.takeOne().conclude(Outcome{}, errHopeless, nil))
	return lastLetter(h.w)
}

func lastLetter(w *world) Delivery[event.Dead] {
	var letters journal[Delivery[event.Dead]]
	n := work(byHand(w, sink(topology.Dead, "core-dead", &letters)))
	equal(w.t, "new dead letters", n, 1)
	return letters.all()[0]
}

func (w *world) replay(letter Delivery[event.Dead]) {
	w.t.Helper()
	must(w.t, w.bus.Replay(context.Background(), letter.ID, letter.Event))
}

func TestAMalformedEntryIsADeadLetterAndNeverReachesTheHandler(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var seen journal[task]
		h := byHand(w, sink(topology.Summary, "core-summary", &seen))
		for _, c := range []struct {
			cause, payload string
			fields         []string
		}{
			{"malformed payload", "{", []string{"key", "k", "id", "a", "v", "1"}},
			{"malformed payload", `{"chatId":5}`, []string{"key", "k", "id", "b", "v", "1"}},
			{`format is "2"`, "{}", []string{"key", "k", "id", "c", "v", "2"}},
			{`format is ""`, "{}", []string{"stray", "field"}},
			{"no id", "{}", []string{"key", "k", "v", "1"}},
			{"session is gone", "{}", []string{"key", "k", "id", "d", "v", "1", "mail", "input"}},
			{"malformed payload", "\xff\x00", []string{"key", "k", "id", "e", "v", "1", "memo", "junk"}},
		} {
			w.inject("stream:summary", append(c.fields, "payload", c.payload)...)
			work(h)
			letter := lastLetter(w).Event
			if !strings.Contains(letter.Cause, c.cause) || string(letter.Payload) != c.payload {
				t.Errorf("%q: cause %q, payload %q", c.fields, letter.Cause, letter.Payload)
			}
		}
		w.publish(tasks("k", "sound")...)
		work(h)
		equal(t, "handled", each(seen.all(), textOf), []string{"sound"})
		w.drained()
	})
}

func TestADeadHandoffGivesTheConversationToAPerson(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		w.receive("wa-a", "agent", "1")
		work(c.flow)
		kill(c.agent)
		equal(t, "handoff", entries(w, topology.Helpdesk)[0].event, event.Helpdesk{Kind: event.KindHandoff, Error: "hopeless"})
		// There is nobody to turn to after the desk, and the conversation still moves on.
		kill(c.desk)
		equal(t, "seen", c.work(), []string{"flow: agent", "desk: 1"})
		w.replies()
		w.drained()
	})
}

func TestOnDeadsOutputsGoWithTheLetterAndShareNoIDWithAReplays(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := engine(failing[event.Flow](errHopeless))
		c.OnDead = func(d turn, cause error) []Output {
			return []Output{reply(d.Key, fmt.Sprint(d.Event.Input.Text, ": ", cause))}
		}
		w.receive("wa-a", "hi")
		for range 2 {
			work(byHand(w, c))
			w.replay(lastLetter(w))
		}
		work(byHand(w, engine(counter)))
		equal(t, "distinct ids", distinct(idsOn(w, topology.OutgoingMeta)), 3)
		equal(t, "replies", each(w.replies().await(t, 3), said), []string{"hi: hopeless", "hi: hopeless", "1 hi"})
		w.drained()
	})
}

func TestABrokenOnDeadStillLeavesTheLetterAndItsCause(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		for also, onDead := range map[string]func(task, error) []Output{
			"panic: oops":  func(task, error) []Output { panic("oops") },
			"from outside": func(task, error) []Output { return []Output{reply("wa-x", "sorry")} },
		} {
			c := worker(failing[event.Summary](errHopeless))
			c.OnDead = onDead
			w.publish(tasks("k", "1")...)
			work(byHand(w, c))
			if cause := lastLetter(w).Event.Cause; !strings.Contains(cause, "hopeless") || !strings.Contains(cause, also) {
				t.Errorf("cause %q lacks the handler's or %q", cause, also)
			}
		}
		w.drained()
	})
}

func TestADeadLetterIsNeverGivenUp(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		w.publish(To(topology.Dead, "k", event.Dead{Cause: "the original"}))
		h := byHand(w, Consumer[event.Dead]{Stream: topology.Dead, Group: "core-dead", Each: failing[event.Dead](errHopeless)})
		equal(t, "delays", delays(h, 8)[5:], []string{"32s", "1m0s", "1m0s"})
		equal(t, "cause", lastLetter(w).Event.Cause, "the original")

		w.inject("stream:dead", "stray", "field")
		equal(t, "runs: the stray entry, and its letter", work(h), 2)
		equal(t, "letters", len(entries(w, topology.Dead)), 1)
	}, stoppedClock, defaultRetryDelay)
}

func TestAReplayGoesOnceToTheGroupThatGaveUpAndKeepsItsCheckpoints(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var stored, sent journal[send]
		persist, h := byHand(w, sink(topology.OutgoingMeta, "persist", &stored)), byHand(w, sender(func(_ context.Context, d send) (Outcome, error) {
			sent.add(d)
			return emitting("after"), nil
		}))
		w.receive("wa-a", "hi")
		work(byHand(w, engine(counter)), persist)
		j, outcome := h.takeOne(), emitting("before")
		outcome.Progress, outcome.AwaitSignal = []byte("begun"), true
		must(t, j.checkpoint(outcome))
		h.commit(j.conclude(Outcome{}, errors.New("first attempt"), nil))
		w.signal(j, "heard")
		letter := kill(h)
		w.takeOver("mine", "wa-a")

		w.replay(letter)
		w.replay(letter)
		work(h, persist)
		equal(t, "stored and sent", []int{stored.len(), sent.len()}, []int{1, 1})
		d := sent.all()[0]
		equal(t, "replayed", []any{d.ID, d.Seq, string(d.Progress), d.Signal, d.Overruled, d.job.memo.Attempts},
			[]any{stored.all()[0].ID, int64(1), "begun", "heard", true, 0})
		equal(t, "distinct ids", distinct(idsOn(w, topology.Analytics)), 3)
		newCast(w).work()
		w.drainedOfSignals()
	}, stoppedClock)
}

func TestAReplayedMessageGoesToWhoeverHasTheConversationUnlessItWasBegun(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		w.receive("wa-a", "untouched", "begun", "human")
		untouched := kill(c.flow)
		j := c.flow.takeOne()
		must(t, j.checkpoint(Outcome{Progress: []byte("half")}))
		c.flow.commit(j.conclude(Outcome{}, errHopeless, nil))
		begun := lastLetter(w)
		w.replay(untouched)
		w.replay(begun)
		work(c.flow)
		work(c.desk)
		j = c.flow.takeOne()
		equal(t, "progress", string(j.memo.Progress), "half")
		c.flow.handle(j)
		equal(t, "seen", c.work(), []string{"flow: human", "desk(handoff) in human", "desk: untouched", "flow: begun"})
	})
}

func TestARefusedOutputIsPublishedByItsReplay(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		w.publish(To(topology.OutgoingMeta, "wa-a", event.Outgoing{ChatID: "a"}).Refused(errors.New("unknown number"), time.Now()))
		letter := lastLetter(w)
		equal(t, "cause", letter.Event.Cause, "unknown number")
		w.replay(letter)
		for _, group := range []string{"send", "persist"} {
			d := collect(w, topology.OutgoingMeta, group).await(t, 1)[0]
			equal(t, group, []string{d.ID, d.Key, d.Event.ChatID}, []string{letter.ID, "wa-a", "a"})
		}
		w.drained()
	})
}

func TestALetterWithNowhereToGoIsNotReplayed(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		for name, letter := range map[string]event.Dead{
			"no stream":       {Payload: []byte("{}")},
			"unknown stream":  {Stream: "stream:gone", Payload: []byte("{}")},
			"no payload":      {Stream: "stream:flow"},
			"another format":  {Stream: "stream:flow", Payload: []byte("{}"), Fields: map[string]string{"v": "2"}},
			"expired session": {Stream: "stream:flow", Payload: []byte("{}"), Fields: map[string]string{"mail": "event", "key": "wa-a"}},
		} {
			if err := w.bus.Replay(t.Context(), name, letter); !errors.Is(err, ErrNotReplayable) {
				t.Errorf("%s: %v", name, err)
			}
		}
		equal(t, "written", w.leftovers(), nil)
	})
}
