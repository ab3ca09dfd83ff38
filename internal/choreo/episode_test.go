package choreo

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func TestACheckpointCanDependOnNoMessageWaiting(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		h := byHand(w, engine(done))
		w.receive("wa-a", "1")
		j := h.takeOne()
		j.submit = h.commit
		draft := func(text string) error {
			return j.checkpoint(Outcome{Emit: []Output{reply("wa-a", text)}, UnlessInput: true})
		}
		w.post("jump", "wa-a")
		must(t, draft("behind an event"))
		w.receive("wa-a", "2")
		equal(t, "outdated", errors.Is(draft("behind a message"), ErrOutdated), true)
		equal(t, "verdict", h.commit(j.conclude(Outcome{Emit: []Output{reply("wa-a", "regardless")}}, nil, nil)), verdictOK)
		equal(t, "replies", each(w.replies().await(t, 2), said), []string{"behind an event", "regardless"})
	})
}

func TestAnEpisodeAndItsTimerEndWithTheAgentsMode(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		var kept []string
		c.agent = byHand(w, agent(func(_ context.Context, d Delivery[event.Agent]) (Outcome, error) {
			kept = append(kept, string(d.Session.Episode))
			timer := Timer{Name: EpisodeTimer, At: w.opts.Now().Add(time.Hour), Mail: MailTo(topology.Agent, event.Agent{})}
			return Outcome{Episode: append(d.Session.Episode, '+'), Timers: []Timer{timer}}, nil
		}))
		timers := func() int64 { return w.redis.ZCard(context.Background(), w.key("timers")).Val() }
		w.receive("wa-a", "agent", "1")
		c.work()
		equal(t, "timers", timers(), 1)
		w.takeOver("mine", "wa-a")
		equal(t, "timers after a take-over", timers(), 0)
		w.receive("wa-a", "agent")
		c.work()
		equal(t, "episodes", kept, []string{"", "+", ""})
	})
}

func TestAMessageThatAnAgentCannotHandleGoesToAPerson(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		c.agent = byHand(w, agent(func(_ context.Context, d Delivery[event.Agent]) (Outcome, error) {
			if d.Event.Input != nil {
				return Outcome{}, Permanent(errors.New("broken"))
			}
			return Outcome{}, nil
		}))
		w.receive("wa-a", "agent", "1", "2")
		equal(t, "seen", c.work(), []string{"flow: agent", "desk(handoff) in human", "desk: 2"})
	})
}

func TestAHoldIsMadeInAllBudgetsOrNoneAndSettledOnce(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		hold := func(id string, amount int64, chat string) Hold {
			return Hold{Ledger: "today", ID: id, Amount: amount, Budgets: []Budget{{"all", 10_000_000}, {chat, 6_000_000}}}
		}
		reserve := func(h Hold) string {
			exhausted, err := w.bus.Reserve(t.Context(), h)
			must(t, err)
			return exhausted
		}
		first := hold("1", 6_000_000, "a")
		equal(t, "a hold, and its repetition", reserve(first)+reserve(first), "")
		equal(t, "past the chat's limit", reserve(hold("2", 1, "a")), "a")
		equal(t, "past the limit of all", reserve(hold("3", 4_000_001, "b")), "all")
		equal(t, "up to it", reserve(hold("4", 4_000_000, "b")), "")
		for range 2 {
			must(t, w.bus.Settle(t.Context(), first, 1_000_000, To(topology.LLMUsage, "a", event.LLMUsage{})))
		}
		equal(t, "records", idsOn(w, topology.LLMUsage), []string{"1"})
		equal(t, "past what was freed", reserve(hold("5", 5_000_001, "c")), "all")
		equal(t, "what was freed", reserve(hold("6", 5_000_000, "a")), "")
	})
}
