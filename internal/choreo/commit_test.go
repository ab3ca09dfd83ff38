package choreo

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func emitting(texts ...string) Outcome {
	return Outcome{Emit: each(texts, func(text string) Output { return record("", text) })}
}

func idsOn[T any](w *world, stream topology.Stream[T]) []string {
	return each(entries(w, stream), func(e entry[T]) string { return e.fields[fieldID].(string) })
}

func distinct(list []string) int { return len(slices.Compact(slices.Sorted(slices.Values(list)))) }

func TestCheckpointedOutputsLeaveOnceWithDistinctIDs(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var runs journal[string]
		w.publish(tasks("k", "1")...)
		stop := w.run(worker(func(_ context.Context, d task) (Outcome, error) {
			run := runs.add(string(d.Progress))
			if run == 3 {
				return emitting("d"), nil
			}
			outcome := emitting([][]string{{"a", "b"}, {"c"}}[run-1]...)
			outcome.Progress = []byte(string(d.Progress) + "x")
			return emitting("never"), errors.Join(d.Checkpoint(outcome), errors.New("then it failed"))
		}))
		runs.await(t, 3)
		stop()
		equal(t, "progress", runs.all(), []string{"", "x", "xx"})
		equal(t, "outputs", records(w), []string{"a", "b", "c", "d"})
		equal(t, "distinct ids", distinct(idsOn(w, topology.Analytics)), 4)
	})
}

func TestARunThatLostItsLeaseCommitsNothingAndItsSuccessorNamesTheSameOutputs(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		slow, heir := byHand(w, worker(done)), byHand(w, worker(done))
		w.publish(tasks("k", "1")...)
		old := slow.takeOne()
		must(t, old.checkpoint(emitting("early")))
		late := old.conclude(emitting("slow"), nil, nil)
		heir.outlive()
		equal(t, "told as lost", slow.step(stepRequest{Beat: true, Running: []string{old.entry}}).lost, []string{old.entry})

		// Even when the entry comes back to the same consumer, the old run is fenced off.
		again := slow.takeOne()
		equal(t, "late commit", slow.commit(late), verdictLost)
		equal(t, "late checkpoint", errors.Is(old.checkpoint(emitting("slow")), ErrReleased), true)
		equal(t, "commit", slow.commit(again.conclude(emitting("again"), nil, nil)), verdictOK)
		equal(t, "outputs", records(w), []string{"early", "again"})
		equal(t, "id", idsOn(w, topology.Analytics)[1], late.Emit[0].ID)
	}, stoppedClock)
}

func TestARepeatedCommitOrCheckpointChangesNothing(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		h := byHand(w, worker(done))
		w.publish(tasks("k", "1", "2")...)
		j := h.takeOne()
		j.submit = func(c *wireCommit) string { h.commit(c); return h.commit(c) }
		must(t, j.checkpoint(emitting("checkpoint")))
		last := j.conclude(emitting("commit"), nil, nil)
		equal(t, "verdicts", []string{h.commit(last), h.commit(last)}, []string{verdictOK, verdictLost})
		equal(t, "outputs", records(w), []string{"checkpoint", "commit"})
		equal(t, "left", work(h), 1)
	})
}

func TestASurvivorThatIsAlwaysLateStillTakesOver(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		w.publishStatuses(1)
		dead, late := statusHand(w, "status"), statusHand(w, "status")
		dead.step(stepRequest{Beat: true, Want: 1})
		var taken []int
		for range 5 {
			w.advance(w.opts.Lease * 3 / 4)
			taken = append(taken, len(late.step(stepRequest{Beat: true, Want: 1}).taken))
		}
		equal(t, "taken at each heartbeat", taken, []int{0, 0, 0, 0, 1})
	}, stoppedClock)
}

func TestALeaseOutlastsASilenceOfTheWholeGroup(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		owner, other := byHand(w, worker(done)), byHand(w, worker(done))
		w.publish(tasks("k", "1")...)
		j := owner.step(stepRequest{Beat: true, Want: 1}).taken[0]
		w.advance(time.Hour)
		equal(t, "taken over", len(other.step(stepRequest{Beat: true, Want: 1}).taken), 0)
		equal(t, "verdict", owner.handle(j), verdictOK)
	}, stoppedClock)
}

func TestDeadConsumersAreForgotten(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		publishLanes(w, 3)
		for range 3 {
			byHand(w, worker(done)).take(1)
		}
		heir := byHand(w, worker(done))
		heir.outlive()
		equal(t, "recovered", work(heir), 3)
		equal(t, "leases", w.redis.ZRange(t.Context(), w.key("group:summary:core-summary:leases"), 0, -1).Val(), []string{heir.seat.consumer})
		w.drained()
	}, stoppedClock)
}

func TestAnInvalidOutcomeIsADeadLetterAndWritesNothing(t *testing.T) {
	mail := MailTo(topology.Agent, event.Agent{})
	known := func(change func(*Conversation)) Outcome {
		c := conversation("wa-x")
		change(&c)
		return Outcome{Conversation: &c, Input: &event.Input{}}
	}
	cases := []struct {
		cause            string
		turn, checkpoint bool
		outcome          Outcome
	}{
		{cause: "session's turn", outcome: Outcome{State: []byte("x")}},
		{cause: "session's turn", outcome: Outcome{HandTo: mail}},
		{cause: "session's turn", outcome: Outcome{Cancel: []string{"t"}}},
		{cause: "needs its conversation", outcome: Outcome{Input: &event.Input{}}},
		{cause: "from outside", outcome: Outcome{Emit: []Output{reply("wa-x", "hi")}}},
		{cause: "only Publish", outcome: Outcome{Emit: []Output{record("", "").Signalling(topology.OutgoingMeta, "send", "id", "v")}}},
		{cause: "NaN", outcome: Outcome{Emit: []Output{To(topology.Flow, "", event.Flow{Input: &event.Input{Form: map[string]any{"n": math.NaN()}}})}}},
		{cause: "needs a checkpoint", outcome: Outcome{Through: &Gate{Name: "g", PerSecond: 1}}},
		{cause: "positive rate", checkpoint: true, outcome: Outcome{Through: &Gate{Name: "g"}}},
		{cause: "cannot wait", checkpoint: true, outcome: Outcome{Wait: time.Second}},
		{cause: "not a session id", outcome: known(func(c *Conversation) { c.SessionID = "" })},
		{cause: "not a session id", outcome: known(func(c *Conversation) { c.SessionID = "wa-a b" })},
		{cause: "not a mode", outcome: known(func(c *Conversation) { c.Mode = "closed" })},
		{cause: "UTF-8", outcome: known(func(c *Conversation) { c.State = []byte{0xff} })},
		{cause: "UTF-8", turn: true, outcome: Outcome{State: []byte{0xff}}},
		{cause: "another conversation", turn: true, outcome: known(func(*Conversation) {})},
		{cause: "from outside", turn: true, outcome: Outcome{Emit: []Output{reply("wa-other", "hi")}}},
		{cause: "name and mail", turn: true, outcome: Outcome{Timers: []Timer{{Name: "t"}}}},
		{cause: "hand the conversation over", turn: true, checkpoint: true, outcome: Outcome{HandTo: mail}},
		{cause: "hand the conversation over", turn: true, outcome: Outcome{HandTo: mail, Wait: time.Second}},
	}
	conform(t, func(t *testing.T, w *world) {
		for i, c := range cases {
			h := byHand(w, worker(done))
			if c.turn {
				h = byHand(w, engine(done))
				w.receive("wa-x", "hi")
			} else {
				w.publish(tasks("k", "1")...)
			}
			j, outcome := h.takeOne(), c.outcome
			outcome.Emit = append([]Output{record("", "partial")}, outcome.Emit...)
			var err error
			if c.checkpoint {
				err = j.checkpoint(outcome)
			}
			h.commit(j.conclude(outcome, err, nil))
			if cause := entries(w, topology.Dead)[i].event.Cause; !strings.Contains(cause, c.cause) {
				t.Errorf("case %d: cause %q lacks %q", i, cause, c.cause)
			}
		}
		w.deadLetters()
		w.drained()
	})
}

func TestABatchWithTooFewOutcomesFails(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		w.publish(tasks("k", "1")...)
		w.run(batchWorker(func([]task) ([]Outcome, error) { return []Outcome{}, nil }))
		equal(t, "cause", w.deadLetters().await(t, 1)[0].Event.Cause, "the handler did not give one outcome for each delivery")
	})
}

func TestACommitThatRedisRefusesIsADeadLetterAndSparesTheOthers(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		must(t, w.redis.Set(t.Context(), w.key("session:wa-broken"), "not a hash", 0).Err())
		w.publish(slices.Concat(says("wa-a", "1"), says("wa-broken", "2"), says("wa-c", "3"))...)
		replies, dead := w.replies(), w.deadLetters()
		w.run(orchestrator(), engine(counter))
		if letter := dead.await(t, 1)[0]; letter.Key != "wa-broken" || !strings.Contains(letter.Event.Cause, "WRONGTYPE") {
			t.Errorf("dead letter of %s: %s", letter.Key, letter.Event.Cause)
		}
		must(t, w.redis.Del(t.Context(), w.key("session:wa-broken")).Err())
		w.drained()
		equal(t, "replies", byKey(replies.all(), said), map[string][]string{"wa-a": {"1 1"}, "wa-c": {"1 3"}})
	})
}

func TestTextAndLargeNumbersSurviveEveryHop(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		const text = "olá \U0001F600 \"q\" \\ / <a> \x00 \u2028 \n 12345678901234567890"
		var states journal[string]
		replies := w.replies()
		w.run(orchestrator(func(c *Conversation) { c.LastSeq = 1<<40 + 1 }), engine(func(_ context.Context, d turn) (Outcome, error) {
			states.add(string(d.Session.State))
			return Outcome{State: []byte(text), Emit: []Output{reply(d.Key, d.Event.Input.Text)}}, nil
		}))
		w.publish(says("wa-é", text, text)...)
		got := replies.await(t, 2)
		equal(t, "replies", byKey(got, said), map[string][]string{"wa-é": {text, text}})
		equal(t, "states", states.all(), []string{"", text})
		equal(t, "number", got[1].Seq, 1<<40+3)
	})
}
