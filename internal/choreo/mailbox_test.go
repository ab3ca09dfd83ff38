package choreo

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// A cast is a handler for each mode. They note what they get; a message that
// names a mode hands the conversation to it, and any other is echoed.
type cast struct {
	flow, agent, desk *hand
	seen              []string
}

func handTo(mode string) *Mail {
	return map[string]*Mail{
		"flow":  MailTo(topology.Flow, event.Flow{Kind: "back"}),
		"agent": MailTo(topology.Agent, event.Agent{Kind: "start"}),
		"human": MailTo(topology.Helpdesk, event.Helpdesk{Kind: event.KindHandoff}),
	}[mode]
}

func newCast(w *world) *cast {
	c := &cast{}
	play := func(role, key string, session Session, kind string, input *event.Input) Outcome {
		if input == nil {
			c.seen = append(c.seen, fmt.Sprintf("%s(%s) in %s", role, kind, session.Mode))
			return Outcome{}
		}
		c.seen = append(c.seen, role+": "+input.Text)
		return Outcome{Emit: []Output{reply(key, role+": "+input.Text)}, HandTo: handTo(input.Text)}
	}
	c.flow = byHand(w, engine(func(_ context.Context, d turn) (Outcome, error) {
		return play("flow", d.Key, d.Session, d.Event.Kind, d.Event.Input), nil
	}))
	c.agent = byHand(w, agent(func(_ context.Context, d Delivery[event.Agent]) (Outcome, error) {
		return play("agent", d.Key, d.Session, d.Event.Kind, d.Event.Input), nil
	}))
	c.desk = byHand(w, desk(func(_ context.Context, d Delivery[event.Helpdesk]) (Outcome, error) {
		return play("desk", d.Key, d.Session, d.Event.Kind, d.Event.Input), nil
	}))
	return c
}

// work handles all that can run, and gives what was seen since the last call.
func (c *cast) work() (seen []string) {
	work(c.flow, c.agent, c.desk)
	seen, c.seen = c.seen, nil
	return seen
}

func (w *world) takeOver(id, session string) {
	w.t.Helper()
	must(w.t, w.bus.TakeOver(context.Background(), id, conversation(session), event.Helpdesk{Kind: id}))
}

func (w *world) post(id, session string) {
	w.t.Helper()
	must(w.t, w.bus.Post(context.Background(), id, conversation(session), MailTo(topology.Flow, event.Flow{Kind: id})))
}

func TestWaitingMessagesFollowTheConversationFromModeToMode(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		w.receive("wa-a", "1", "agent", "2", "human", "3", "flow", "4")
		equal(t, "mail out at once", len(entries(w, topology.Flow)), 1)
		equal(t, "seen", newCast(w).work(), []string{
			"flow: 1", "flow: agent", "agent(start) in agent", "agent: 2", "agent: human",
			"desk(handoff) in human", "desk: 3", "desk: flow", "flow(back) in flow", "flow: 4",
		})
		replies := w.replies().await(t, 7)
		equal(t, "numbers", each(replies, func(d send) string { return fmt.Sprint(d.Seq) }), count(7))
		w.drained()
	})
}

func TestAMessageBearsTheKindOfItsStream(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		for _, route := range topology.Routes() {
			w.publish(says("wa-"+string(route.Mode), "hi")...)
			work(byHand(w, orchestrator(func(c *Conversation) { c.Mode = route.Mode })))
			got := entries(w, topology.Stream[event.Flow](route.Stream))[0].event
			equal(t, route.Stream, got.Kind+" "+got.Input.Text, route.InputKind+" hi")
		}
	})
}

func TestATakeOverSendsTheMessageInFlightToTheDeskOnceAndInItsPlace(t *testing.T) {
	for _, stage := range []string{"unread", "running", "checkpointing", "waiting"} {
		t.Run(stage, func(t *testing.T) {
			conform(t, func(t *testing.T, w *world) {
				c := newCast(w)
				w.receive("wa-a", "1", "2")
				var j *job
				if stage != "unread" {
					j = c.flow.takeOne()
				}
				if stage == "waiting" {
					c.flow.commit(j.conclude(Outcome{Wait: time.Hour}, nil, nil))
				}
				w.takeOver("mine", "wa-a")
				late := Outcome{Emit: []Output{reply("wa-a", "late")}, State: []byte("late")}
				switch stage {
				case "running":
					equal(t, "verdict", c.flow.commit(j.conclude(late, nil, nil)), verdictLost)
				case "checkpointing":
					equal(t, "released", errors.Is(j.checkpoint(late), ErrReleased), true)
				}
				w.receive("wa-a", "flow", "3")
				equal(t, "seen", c.work(), []string{"desk(mine) in human", "desk: 1", "desk: 2", "desk: flow", "flow(back) in flow", "flow: 3"})
				replies := w.replies()
				w.drained()
				equal(t, "replies", each(replies.all(), said), []string{"desk: 1", "desk: 2", "desk: flow", "flow: 3"})
			})
		})
	}
}

func TestARepeatedCheckpointTellsOfATakeOverInBetween(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		h := byHand(w, engine(done))
		w.receive("wa-a", "1")
		j := h.takeOne()
		j.submit = func(c *wireCommit) string {
			h.commit(c)
			w.takeOver("mine", "wa-a")
			return h.commit(c)
		}
		equal(t, "released", errors.Is(j.checkpoint(Outcome{}), ErrReleased), true)
	})
}

func TestOnlyWhatABotSaidBeforeATakeOverIsOverruled(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		w.receive("wa-a", "agent", "1")
		c.work()
		w.takeOver("first", "wa-a")
		w.receive("wa-a", "2")
		c.work()
		w.takeOver("second", "wa-a")
		w.receive("wa-a", "flow", "3")
		c.work()
		got := each(w.replies().await(t, 5), func(d send) string { return fmt.Sprint(said(d), " ", d.Overruled) })
		equal(t, "overruled", got, []string{"flow: agent true", "agent: 1 true", "desk: 2 false", "desk: flow false", "flow: 3 false"})
	})
}

func TestATakeOverReplacesAHandoffUnderWayButKeepsOtherMail(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		w.receive("wa-a", "agent", "1")
		work(c.flow)
		w.takeOver("a", "wa-a")
		equal(t, "seen", c.work(), []string{"flow: agent", "desk(a) in human", "desk: 1"})
		w.post("jump", "wa-b")
		w.takeOver("b", "wa-b")
		equal(t, "seen", c.work(), []string{"desk(b) in human", "flow(jump) in human"})
		w.replies()
		w.drained()
	})
}

func TestPostAndTakeOverHappenOnceForEachID(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		w.receive("wa-a", "1")
		w.post("jump", "wa-a")
		w.post("jump", "wa-a")
		w.receive("wa-a", "2")
		equal(t, "seen", c.work(), []string{"flow: 1", "flow(jump) in flow", "flow: 2"})
		w.takeOver("mine", "wa-a")
		equal(t, "the event's id", idsOn(w, topology.Helpdesk), []string{"mine"})
		w.receive("wa-a", "flow")
		c.work()
		w.post("jump", "wa-a")
		w.takeOver("mine", "wa-a")
		w.receive("wa-a", "3")
		equal(t, "seen after repeats", c.work(), []string{"flow: 3"})
	})
}

func TestAnInterventionNeedsAnIDAndASession(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		equal(t, "no id fails", w.bus.Post(t.Context(), "", conversation("wa-a"), handTo("flow")) != nil, true)
		equal(t, "no session fails", w.bus.TakeOver(t.Context(), "id", Conversation{}, event.Helpdesk{}) != nil, true)
		equal(t, "written", w.leftovers(), nil)
	})
}

func TestASessionStartsFromSQLOnlyWhenRedisLacksIt(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		var sessions []Session
		h := byHand(w, desk(func(_ context.Context, d Delivery[event.Helpdesk]) (Outcome, error) {
			sessions = append(sessions, d.Session)
			return Outcome{State: append(d.Session.State, '+'), Emit: []Output{reply(d.Key, "")}}, nil
		}))
		noon := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
		for _, known := range []Conversation{
			{Chat: event.Chat{Name: "Ana"}, LastInboundAt: noon, LastSeq: 41, Mode: topology.ModeHuman, State: []byte("snapshot")},
			{Chat: event.Chat{Name: "Ana Lima"}, LastInboundAt: noon.Add(-time.Hour), LastSeq: 7, State: []byte("stale")},
			{LastInboundAt: noon.Add(time.Hour)},
		} {
			known.SessionID = "wa-a"
			w.publish(says("wa-a", "hi")...)
			work(byHand(w, orchestrator(func(c *Conversation) { *c = known })), h)
		}
		equal(t, "sessions", sessions, []Session{
			{Mode: topology.ModeHuman, State: []byte("snapshot"), Chat: event.Chat{Name: "Ana"}, LastInboundAt: noon},
			{Mode: topology.ModeHuman, State: []byte("snapshot+"), Chat: event.Chat{Name: "Ana Lima"}, LastInboundAt: noon},
			{Mode: topology.ModeHuman, State: []byte("snapshot++"), LastInboundAt: noon.Add(time.Hour)},
		})
		replies := w.replies().await(t, 3)
		equal(t, "numbers", each(replies, func(d send) int64 { return d.Seq }), []int64{42, 43, 44})
		equal(t, "a reply's session", replies[0].Session, Session{Mode: topology.ModeHuman, LastInboundAt: noon.Add(time.Hour)})
	})
}

func TestInboundAndOutboundMessagesShareOneSequence(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		h := byHand(w, orchestrator())
		for range 2 {
			w.publish(says("ig-a", "hi")...)
			h.commit(h.takeOne().conclude(Outcome{
				Conversation: new(conversation("ig-a")), Input: &event.Input{}, Emit: []Output{record("ig-a", "in").Numbered()},
			}, nil, nil))
			work(byHand(w, engine(counter)))
		}
		in, out := entries(w, topology.Analytics), entries(w, topology.OutgoingIG)
		got := []any{in[0].fields[fieldSeq], out[0].fields[fieldSeq], in[1].fields[fieldSeq], out[1].fields[fieldSeq]}
		equal(t, "numbers", got, []any{"1", "2", "3", "4"})
	})
}

func TestOnlyASessionAtRestInTheFlowExpires(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		c := newCast(w)
		expiring := func(session string) bool { return w.redis.PTTL(t.Context(), w.key("session:"+session)).Val() > 0 }
		for _, step := range []struct {
			text string
			want bool
		}{{"1", true}, {"agent", false}, {"human", false}, {"flow", true}} {
			w.receive("wa-a", step.text)
			equal(t, "expiring with mail", expiring("wa-a"), false)
			c.work()
			equal(t, "expiring after "+step.text, expiring("wa-a"), step.want)
		}
		w.answer(c, Outcome{Timers: []Timer{timerIn(w, "t", time.Hour)}})
		equal(t, "expiring with a timer", expiring("wa-a"), false)
		w.answer(c, Outcome{Cancel: []string{"t"}})
		equal(t, "expiring without it", expiring("wa-a"), true)
	})
}

func TestAnExpiredSessionStartsAfresh(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		h := byHand(w, engine(counter))
		for _, text := range []string{"old", "new"} {
			w.receive("wa-a", text)
			work(h)
			if w.memory != nil {
				w.memory.FastForward(w.opts.SessionTTL)
			}
			w.eventually("the session to expire", func() bool { return w.redis.Exists(t.Context(), w.key("session:wa-a")).Val() == 0 })
		}
		equal(t, "replies", strings.Join(each(w.replies().await(t, 2), said), ", "), "1 old, 1 new")
		w.drained()
	}, func(w *world) { w.opts.SessionTTL = 20 * time.Millisecond })
}
