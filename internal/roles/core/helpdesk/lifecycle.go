package helpdesk

import (
	"cmp"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// Why a ticket was opened.
const (
	openedByHandoff  = "human_handoff"
	openedByError    = "error"
	openedByTakeOver = "takeover"
	openedOutbound   = "outbound"
	openedByAppReply = "app_reply"
	openedByAgent    = "agent_block"
)

// Why a ticket was closed, unless whoever closed it said otherwise.
const (
	closedResolved = "resolved"
	closedIdle     = "idle"
	closedLeft     = "left"
)

// open starts a ticket whose ID, ChatID, OpenReason and Queue are set. It is
// in line, unless it comes with another Status. state is its session's.
func (s *shift) open(t *store.Ticket, state []byte) {
	var agents []string
	switch last := s.tx.LatestTicket(t.ChatID); {
	case last == nil:
	case !last.SurveyUntil.IsZero():
		// A survey must not release the conversation from under the new ticket.
		last.SurveyUntil, last.Snapshot = time.Time{}, nil
		s.save(last, liveTicket)
	case last.Open():
		s.makeWay(last, t)
		agents = last.AgentChain
	case s.now.Sub(last.ClosedAt) < episodeGrace:
		agents = last.AgentChain
	}
	queue := s.queue(t.Queue)
	t.Kind, t.OpenedAt, t.Priority = cmp.Or(t.Kind, store.TicketHuman), s.now, t.Priority+queue.Priority
	if t.Status == "" {
		t.Status, t.AwaitingSince = store.TicketWaiting, s.now
		s.setTargets(t, queue)
		s.join(t)
	}
	s.tx.Snapshot(t, state)
	s.record(t, store.TicketEvent{Kind: eventOpened, Subject: t.OpenReason})
	if t.Kind == store.TicketHuman {
		s.summarize(t, agents)
	}
}

// setTargets gives a ticket those of a queue's targets that it has none of yet. They count from when the queue is open.
func (s *shift) setTargets(t *store.Ticket, queue *resource.Queue) {
	start := s.opensAt(queue, s.now)
	if target := queue.FirstResponseTarget.Duration(); target > 0 && t.FirstResponseDue.IsZero() && t.FirstResponseAt.IsZero() {
		t.FirstResponseDue = start.Add(target)
	}
	if target := queue.ResolutionTarget.Duration(); target > 0 && t.ResolutionDue.IsZero() {
		t.ResolutionDue = start.Add(target)
	}
}

func (s *shift) join(t *store.Ticket) { s.unsettled, s.joined = true, append(s.joined, t.ID) }

func (s *shift) assign(t *store.Ticket, to *store.User) {
	s.tell(t, liveTicket) // whoever had it
	s.unsettled = s.unsettled || t.Status == store.TicketAssigned
	t.Status, t.AssigneeID, t.AssignedAt, t.HeldUntil = store.TicketAssigned, to.ID, s.now, time.Time{}
	s.tx.Rotate(to)
	s.record(t, store.TicketEvent{Kind: eventAssigned, Subject: to.Name})
}

// leaveAssignee puts a ticket in line. Its number keeps its place there.
func (s *shift) leaveAssignee(t *store.Ticket) {
	s.tell(t, liveTicket)
	t.Status, t.AssigneeID, t.AssignedAt, t.HeldUntil = store.TicketWaiting, "", time.Time{}, time.Time{}
	s.unsettled = true
}

// Why a ticket went back in line.
const (
	requeuedUnanswered = "unanswered"
	requeuedOffline    = "offline"
	requeuedOutsider   = "outsider"
)

func (s *shift) requeue(t *store.Ticket, why string) {
	if why == requeuedUnanswered {
		t.PassedOverID = t.AssigneeID
	}
	s.leaveAssignee(t)
	s.record(t, store.TicketEvent{Kind: eventRequeued, Subject: why})
}

// transfer moves a ticket to a queue, and to a user if one is given. The note is for whoever gets it.
func (s *shift) transfer(t *store.Ticket, queue *resource.Queue, to *store.User, note string) {
	from := s.queue(t.Queue)
	t.PassedOverID = t.AssigneeID
	s.leaveAssignee(t)
	t.Queue, t.Priority, t.ToldPosition = queue.Name, t.Priority-from.Priority+queue.Priority, 0
	t.AwaitingSince = cmp.Or(t.AwaitingSince, s.now)
	s.setTargets(t, queue)
	e := store.TicketEvent{Kind: eventTransferred, Subject: cmp.Or(queue.Title, queue.Name), Text: note}
	if to == nil {
		s.join(t)
		s.record(t, e)
		return
	}
	// So that nobody hears of it as waiting.
	t.Status, t.AssigneeID = store.TicketAssigned, to.ID
	s.record(t, e)
	s.assign(t, to)
}

func (s *shift) hold(t *store.Ticket, until time.Time, note string) {
	t.Status, t.HeldUntil, s.unsettled = store.TicketHeld, until, true
	s.record(t, store.TicketEvent{Kind: eventHeld, Subject: until.UTC().Format(time.RFC3339), Text: note})
}

// resume ends a hold. The ticket goes back to its attendant, room or not, unless they are offline.
func (s *shift) resume(t *store.Ticket) {
	// It is our move again, so the silence during the hold must not close it.
	t.AwaitingSince = cmp.Or(t.AwaitingSince, s.now)
	if user := s.tx.User(t.AssigneeID); user != nil && user.Presence != store.Offline {
		t.Status, t.AssignedAt, t.HeldUntil = store.TicketAssigned, s.now, time.Time{}
	} else {
		s.leaveAssignee(t)
	}
	s.record(t, store.TicketEvent{Kind: eventResumed})
}

// end closes a ticket, which still has its conversation. id, if given, is that of the event.
func (s *shift) end(t *store.Ticket, id, reason string, tags []string) {
	t.Status, t.ClosedAt, t.CloseReason, t.Tags = store.TicketClosed, s.now, reason, tags
	t.HeldUntil, t.AwaitingSince, t.Unread, s.unsettled = time.Time{}, time.Time{}, 0, s.unsettled || t.Kind == store.TicketHuman
	s.record(t, store.TicketEvent{ID: id, Kind: eventClosed, Subject: reason})
	s.summarize(t, t.AgentChain)
}

// close ends a ticket and gives its conversation back to the flow.
func (s *shift) close(t *store.Ticket, reason string, tags []string) {
	s.end(t, "", reason, tags)
	s.release(t)
}

func (s *shift) release(t *store.Ticket) {
	if !t.SurveyUntil.IsZero() {
		t.SurveyUntil = time.Time{}
		s.save(t, liveTicket)
	}
	s.enqueue(t, store.Errand{Release: new(endingOf(t))})
}

// endingOf is what the flow learns of a closed ticket.
func endingOf(t *store.Ticket) event.Flow {
	if t.Kind == store.TicketAI {
		return event.Flow{Kind: event.KindAgentSessionEnded, Outcome: t.CloseReason, Tags: t.Tags}
	}
	return event.Flow{Kind: event.KindHumanSessionEnded, Outcome: t.CloseReason, Tags: t.Tags}
}

// answered notes that a person has written to the customer.
func (s *shift) answered(t *store.Ticket, messageID string) {
	t.FirstResponseAt, t.LastReplyAt = cmp.Or(t.FirstResponseAt, s.now), s.now
	t.AwaitingSince, t.Unread, t.LastMessageID = time.Time{}, 0, messageID
	s.save(t, liveTicket)
}
