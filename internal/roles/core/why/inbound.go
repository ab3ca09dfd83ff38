package why

import (
	"context"
	"slices"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// fromInbound begins at the first message of the burst, if an agent answered several at once.
func (s *story) fromInbound(ctx context.Context, m store.MessageView) {
	if burst, answered := s.burstWith(ctx, m); answered {
		s.fromBurst(ctx, burst)
	}
	s.inbound(ctx, m)
}

// inbound tells of a customer's message, and of whoever took it, short of an agent's turn.
func (s *story) inbound(ctx context.Context, m store.MessageView) {
	if !s.first(m.ID) {
		return
	}
	// Its id was made as the gateway took it.
	s.add(TimelineStep{Kind: kindArrival, At: ids.Time(m.ID), Message: &TimelineMessage{
		ID: m.ID, Type: m.Type, Text: m.Text, ProviderID: m.ProviderID, ProviderAt: m.CreatedAt.UTC(),
	}})
	if m.Status == message.Received {
		s.add(TimelineStep{Kind: kindStored, At: m.StatusAt})
	}
	if notice, err := s.Store.NoticeAnsweredBy(ctx, s.chat.ID, m.ID); s.found(err) {
		s.add(TimelineStep{Kind: kindAnswers, At: notice.AnsweredAt, Name: notice.Template.Name})
	}
	confirmations := s.messages(ctx, store.MessageQuery{Origin: message.OriginOf(message.FromWish, m.ID)})
	if len(confirmations) > 0 {
		s.add(TimelineStep{Kind: kindWish, At: confirmations[0].CreatedAt})
		s.replies(ctx, confirmations)
	}

	taken := len(confirmations) > 0
	for _, turn := range s.turnsInLine(ctx, m.ID) {
		if turn.MessageID == m.ID {
			s.flowTurn(ctx, turn, !m.RevokedAt.IsZero())
			taken = true
		}
	}
	_, answered := s.burstWith(ctx, m)
	if buried := s.deadLetters(ctx, m.Message); !taken && !answered && !buried {
		s.untaken(ctx, m)
	}
	if old, err := s.Store.HasRepliesOfNoOrigin(ctx, s.chat.ID, m.ID); s.found(err) && old {
		s.gap(gapReplies)
	}
}

// untaken tells what is known of a message that began no turn.
func (s *story) untaken(ctx context.Context, m store.MessageView) {
	if !(message.Inbound{Type: m.Type}).WantsAnswer() {
		s.add(TimelineStep{Kind: kindIgnored})
		return
	}
	// The record can be read while Redis is away, only without this.
	if waiting, _ := s.Unhandled(ctx, topology.SessionID(s.chat.ChannelType, s.chat.ID)); slices.Contains(waiting, m.ID) {
		s.add(TimelineStep{Kind: kindWaiting})
		return
	}
	if m.TicketID != "" {
		if ticket, err := s.Store.Ticket(ctx, m.TicketID); s.found(err) && ticket.Kind != store.TicketAI {
			s.add(TimelineStep{Kind: kindDesk, Name: m.Queue, Ref: s.ticketRef(ticket)})
			return
		}
	}
	if m.RevokedAt.IsZero() {
		s.missingTurn(m.CreatedAt)
	} else {
		s.gap(gapRevoked)
	}
}

func (s *story) ticketRef(ticket store.Ticket) string {
	if s.caller.Sight.SeesTicket(ticket) && s.mayRead(store.RoleAttendant, "tickets") {
		return ticket.ID
	}
	return ""
}

// handoff tells of the ticket that a turn opened, once the desk has done so.
func (s *story) handoff(ctx context.Context, turnID string) {
	opened, err := s.Store.HandoffInLine(ctx, s.chat.ID, turnID)
	if !s.found(err) || !s.first(opened.ID) {
		return
	}
	if !s.caller.Sight.Hears(opened.Queue) {
		s.gap(gapRestricted)
	} else if ticket, err := s.Store.Ticket(ctx, opened.TicketID); s.found(err) {
		s.add(TimelineStep{Kind: kindHandoff, At: opened.CreatedAt, Name: opened.Queue, Ref: s.ticketRef(ticket)})
	}
}
