package helpdesk

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
)

const (
	// episodeGrace is how long past its idle time an AI ticket waits for its agent to say so.
	episodeGrace = time.Hour
	// strayGrace is the same for an episode that seems to be over already.
	strayGrace = time.Minute
)

// Why an AI ticket was closed, when its agent did not say.
const (
	closedForPeople = "takeover"
	closedLost      = "lost"
)

// follow keeps an episode's ticket in step with it. The ticket only shows the episode: the session decides who has the conversation.
func (h *Helpdesk) follow(ctx context.Context, d delivery) error {
	e := d.Event.Episode
	if e == nil || e.TicketID == "" || len(e.AgentChain) == 0 {
		return choreo.Permanent(errors.New("the event names no episode"))
	}
	mode, state, err := h.Bus.Peek(ctx, d.Key)
	if err != nil {
		return choreo.Outage(err)
	}
	return h.transact(ctx, "", func(s *shift) error {
		t := s.tx.Ticket(e.TicketID)
		if t == nil && !s.tx.LatestTicket(topology.ChatID(d.Key)).WithPeople() {
			t = &store.Ticket{
				ID: e.TicketID, ChatID: topology.ChatID(d.Key), Kind: store.TicketAI, OpenReason: openedByAgent, Status: store.TicketActive,
				Queue: e.Queue, AgentChain: e.AgentChain,
			}
			s.open(t, state)
		}
		if t == nil || !t.Open() {
			return nil // a person came first
		}
		for _, t.LastMessageID = range e.MessageIDs {
			s.tx.Claim(t, t.LastMessageID)
		}
		t.AgentChain, t.Cause, t.ExpiresAt = e.AgentChain, cmp.Or(e.Cause, t.Cause), s.now.Add(strayGrace)
		if mode == topology.ModeAgent {
			t.ExpiresAt = e.IdleAt.Add(episodeGrace)
			s.tx.Snapshot(t, state)
		}
		if e.Outcome == "" {
			s.save(t, liveTicket)
		} else {
			s.endEpisode(t, e.Outcome)
		}
		return nil
	})
}

// endEpisode closes an AI ticket whose agent no longer has the conversation.
func (s *shift) endEpisode(t *store.Ticket, reason string) {
	t.Snapshot = nil
	s.end(t, "", reason, nil)
}

// makeWay closes an open AI ticket for the ticket that follows it.
func (s *shift) makeWay(last, next *store.Ticket) {
	if next.Kind == store.TicketAI {
		s.endEpisode(last, closedLost)
		return
	}
	s.endEpisode(last, closedForPeople)
	episode := &event.Episode{TicketID: last.ID, AgentChain: last.AgentChain}
	s.enqueue(last, store.Errand{Agent: &event.Agent{Kind: event.KindManualHandoff, Episode: episode, Actor: s.actor}})
}

// summarize asks for a ticket's summary, if there is a model to write it.
func (s *shift) summarize(t *store.Ticket, agents []string) {
	e := event.Summary{ChatID: t.ChatID, TicketID: t.ID}
	if len(agents) > 0 {
		e.Agent = agents[len(agents)-1]
	}
	if s.Summaries && (e.Agent != "" || s.DefaultModel) {
		s.enqueue(t, store.Errand{Summary: &e})
	}
}
