package choreo

import (
	"context"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func timerIn(w *world, name string, d time.Duration) Timer {
	return Timer{Name: name, At: w.now().Add(d), Mail: MailTo(topology.Flow, event.Flow{Kind: name + " " + d.String()})}
}

// answer has the flow answer a new message of session wa-a with the given outcome.
func (w *world) answer(c *cast, outcome Outcome) {
	w.t.Helper()
	w.receive("wa-a", "hi")
	equal(w.t, "verdict", c.flow.commit(c.flow.takeOne().conclude(outcome, nil, nil)), verdictOK)
}

// pass moves the stopped clock and fires what falls due.
func (w *world) pass(d time.Duration) {
	w.t.Helper()
	w.advance(d)
	must(w.t, w.bus.fireTimers(context.Background()))
}

func TestATimerFiresOnceAndNotEarly(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		w.answer(c, Outcome{Timers: []Timer{timerIn(w, "no reply", time.Minute)}})
		w.pass(time.Minute - time.Millisecond)
		equal(t, "early", c.work(), nil)
		w.pass(time.Millisecond)
		w.pass(time.Hour)
		equal(t, "on time", c.work(), []string{"flow(no reply 1m0s) in flow"})
		w.pass(time.Hour)
		equal(t, "again", c.work(), nil)
		w.drained()
	}, stoppedClock)
}

func TestATimerCanBeReplacedOrCancelled(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		w.answer(c, Outcome{Timers: []Timer{timerIn(w, "a", time.Second), timerIn(w, "b", time.Second), timerIn(w, "c", time.Second)}})
		w.answer(c, Outcome{Cancel: []string{"b", "c", "unknown"}, Timers: []Timer{timerIn(w, "a", time.Minute), timerIn(w, "c", time.Hour)}})
		w.pass(time.Second)
		equal(t, "at the old time", c.work(), nil)
		w.pass(time.Hour)
		equal(t, "at the new times", c.work(), []string{"flow(a 1m0s) in flow", "flow(c 1h0m0s) in flow"})
		w.drained()
	}, stoppedClock)
}

func TestAReplyAheadOfAFiredTimerCanStillCancelOrReplaceIt(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		w.answer(c, Outcome{Timers: []Timer{timerIn(w, "a", time.Second), timerIn(w, "b", time.Second), timerIn(w, "c", time.Second)}})
		w.receive("wa-a", "just in time")
		w.pass(time.Second)
		c.flow.commit(c.flow.takeOne().conclude(Outcome{Cancel: []string{"a"}, Timers: []Timer{timerIn(w, "b", time.Minute)}}, nil, nil))
		equal(t, "left standing", c.work(), []string{"flow(c 1s) in flow"})
		w.pass(time.Minute)
		equal(t, "the replacement", c.work(), []string{"flow(b 1m0s) in flow"})
		w.drained()
	}, stoppedClock)
}

func TestAReplyBehindAFiredTimerWaitsForIt(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		w.answer(c, Outcome{Timers: []Timer{timerIn(w, "t", time.Second)}})
		w.pass(time.Second)
		w.receive("wa-a", "too late")
		equal(t, "seen", c.work(), []string{"flow(t 1s) in flow", "flow: too late"})
	}, stoppedClock)
}

func TestATimersHandlerCanSetItAgain(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		w.answer(c, Outcome{Timers: []Timer{timerIn(w, "t", time.Second)}})
		w.pass(time.Second)
		c.flow.commit(c.flow.takeOne().conclude(Outcome{Timers: []Timer{timerIn(w, "t", time.Second)}}, nil, nil))
		w.pass(time.Second)
		j := c.flow.takeOne()
		must(t, j.checkpoint(Outcome{Timers: []Timer{timerIn(w, "t", time.Minute)}}))
		c.flow.commit(j.conclude(Outcome{}, nil, nil))
		w.pass(time.Minute)
		equal(t, "the third", c.work(), []string{"flow(t 1m0s) in flow"})
		w.drained()
	}, stoppedClock)
}

func TestMaintainFiresMoreTimersThanOneCallTakes(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		n := timersPerCall + 3
		w.answer(newCast(w), Outcome{Timers: each(count(n), func(name string) Timer { return timerIn(w, name, time.Millisecond) })})
		w.maintain()
		w.maintain()
		w.eventually("the timers to fire", func() bool { return w.redis.Exists(t.Context(), w.key("timers")).Val() == 0 })
		equal(t, "mail", w.redis.LLen(t.Context(), w.key("mailbox:wa-a")).Val(), int64(n))
	})
}
