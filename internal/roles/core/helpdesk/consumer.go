package helpdesk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

const (
	defaultAppPause = time.Hour
	// agentActor signs an agent's note.
	agentActor = "AI"
	// releaseWait is how often a message looks again while its conversation is on the way to the flow.
	releaseWait = 500 * time.Millisecond
)

type delivery = choreo.Delivery[event.Helpdesk]

func (h *Helpdesk) handle(ctx context.Context, d delivery) (choreo.Outcome, error) {
	switch kind := d.Event.Kind; {
	case kind == event.KindEpisode:
		return choreo.Outcome{}, h.follow(ctx, d)
	case d.Session.Mode == "":
		return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("a %q event did not come through its session's mailbox", kind))
	case d.Session.Mode != topology.ModeHuman && kind == event.KindAppReply:
		// The ticket closed while this waited, and the person is still talking.
		return choreo.Outcome{HandTo: choreo.MailTo(topology.Helpdesk, d.Event)}, nil
	case d.Session.Mode != topology.ModeHuman:
		return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("the desk cannot take a %q event while its session is in mode %q", kind, d.Session.Mode))
	case kind == event.KindHandoff || kind == event.KindManualHandoff:
		return choreo.Outcome{}, h.handOver(ctx, d)
	case d.Event.Input == nil:
		return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("a %q event has no input", kind))
	case kind == event.KindAppReply:
		return choreo.Outcome{}, h.appReply(ctx, d)
	case kind == event.KindUserInput:
		return h.receive(ctx, d)
	}
	return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("unknown kind of event %q", d.Event.Kind))
}

// handOver opens a ticket under the event's id, so that the same event opens no second one.
func (h *Helpdesk) handOver(ctx context.Context, d delivery) error {
	e := d.Event
	t := &store.Ticket{
		ID: cmp.Or(e.TicketID, d.ID), ChatID: topology.ChatID(d.Key), OpenReason: openedByHandoff, Cause: e.Error,
		Queue: e.Queue, Priority: min(max(e.Priority, -resource.MaxPriority), resource.MaxPriority),
	}
	if e.Error != "" {
		t.OpenReason = openedByError
	}
	if e.Queue != "" {
		if _, err := h.Catalog.Queue(ctx, e.Queue); errors.Is(err, catalog.ErrUnknown) {
			t.Queue, t.Cause = "", cmp.Or(t.Cause, fmt.Sprintf("the flow asked for the queue %q, and there is none of that name", e.Queue))
		} else if err != nil {
			return err
		}
	}
	return h.transact(ctx, "", func(s *shift) error {
		if open := s.tx.LatestTicket(t.ChatID); open.WithPeople() {
			s.tx.Snapshot(open, d.Session.State)
			s.tx.Save(open)
		} else if s.tx.Ticket(t.ID) == nil {
			if t.Unread, t.LastMessageID = 1, s.tx.LastInbound(t.ChatID); e.Input != nil {
				t.LastMessageID = e.Input.MessageID
			}
			if s.open(t, d.Session.State); e.Note != "" {
				s.actor = agentActor
				s.record(t, store.TicketEvent{Kind: eventNote, Text: e.Note})
			}
		}
		return nil
	})
}

func (h *Helpdesk) appReply(ctx context.Context, d delivery) error {
	channel, err := h.Catalog.Channel(ctx, d.Session.Chat.Channel)
	if err != nil {
		return err
	}
	return h.transact(ctx, "", func(s *shift) error {
		t, until := s.tx.LatestTicket(d.Session.Chat.ID), s.now.Add(cmp.Or(channel.AppPause.Duration(), defaultAppPause))
		if !t.WithPeople() {
			if s.tx.Ticket(d.ID) != nil {
				return nil
			}
			t = &store.Ticket{ID: d.ID, ChatID: d.Session.Chat.ID, OpenReason: openedByAppReply, Status: store.TicketHeld, HeldUntil: until}
			s.open(t, d.Session.State)
		}
		if t.OpenReason == openedByAppReply && t.AssigneeID == "" {
			t.Status, t.HeldUntil = store.TicketHeld, until
		}
		s.tx.Claim(t, d.Event.Input.MessageID)
		s.answered(t, d.Event.Input.MessageID)
		return nil
	})
}

// receive gives a customer's message to their ticket. If that has just closed,
// the message keeps its turn until the release takes it to the flow.
func (h *Helpdesk) receive(ctx context.Context, d delivery) (outcome choreo.Outcome, err error) {
	input, chatID, orphaned := d.Event.Input, topology.ChatID(d.Key), false
	err = h.transact(ctx, "", func(s *shift) error {
		switch t := s.tx.LatestTicket(chatID); {
		case t != nil && t.LastInputID == input.MessageID && !t.Open() && usedUp(t):
			outcome = s.handBack(d, t)
		case t.WithPeople():
			if s.hear(t, input); !t.Open() {
				outcome = s.handBack(d, t)
			}
		case t != nil && !t.SurveyUntil.IsZero() && markIn(input) > 0:
			t.Rating, t.SurveyUntil, t.LastInputID = markIn(input), time.Time{}, input.MessageID
			s.tx.Claim(t, input.MessageID)
			s.record(t, store.TicketEvent{Kind: eventRated, Subject: strconv.Itoa(t.Rating)})
			outcome = s.handBack(d, t)
		case t != nil && !t.SurveyUntil.IsZero():
			s.release(t)
			outcome.Wait = releaseWait
		default:
			outcome.Wait, orphaned = releaseWait, !s.tx.Unrelayed(chatID)
		}
		return nil
	})
	if err != nil || !orphaned {
		return outcome, err
	}
	// With nothing left to relay, a release would have taken the turn by now.
	if err := d.Checkpoint(choreo.Outcome{}); err != nil {
		return choreo.Outcome{}, err
	}
	d.Event.Error = "the conversation was with people, but had no ticket"
	return choreo.Outcome{}, h.handOver(ctx, d)
}

// hear notes a message on an open ticket, which it may end.
func (s *shift) hear(t *store.Ticket, input *event.Input) {
	if t.LastInputID == input.MessageID {
		return
	}
	s.tx.Claim(t, input.MessageID)
	t.Unread, t.LastInputID, t.LastMessageID, t.AwaitingSince = t.Unread+1, input.MessageID, input.MessageID, cmp.Or(t.AwaitingSince, s.now)
	if t.Status == store.TicketWaiting && wantsToLeave(s.queue(t.Queue), input.Text) {
		s.end(t, "", closedLeft, nil)
		return
	}
	if t.Status == store.TicketHeld && !inApp(t) {
		s.resume(t)
	}
	if s.save(t, liveMessage); t.Status == store.TicketWaiting && !s.unsettled {
		s.tellPosition(t)
	}
}

// usedUp reports whether a closed ticket's last input was its mark, or its leaving the line.
func usedUp(t *store.Ticket) bool { return t.Rating > 0 || t.CloseReason == closedLeft }

// handBack gives the conversation to the flow in the commit that consumes a message. Through the outbox, the flow might get that message too.
func (s *shift) handBack(d delivery, t *store.Ticket) choreo.Outcome {
	if s.tx.Unrelayed(t.ChatID) {
		return choreo.Outcome{Wait: releaseWait} // what was said before goes first
	}
	t.Snapshot = nil
	s.tx.Save(t)
	queue := s.queue(t.Queue)
	farewell := queue.Messages.Left
	if t.Rating > 0 {
		farewell = cmp.Or(queue.Survey, &resource.Survey{}).Thanks
	}
	outcome := choreo.Outcome{HandTo: choreo.MailTo(topology.Flow, endingOf(t))}
	for _, piece := range s.compose(t, message.Content{Text: farewell}) {
		outcome.Emit = append(outcome.Emit, choreo.Reply(d.Key, piece))
	}
	return outcome
}
