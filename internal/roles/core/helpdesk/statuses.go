package helpdesk

import (
	"context"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

const liveStatus = "helpdesk:status"

type statusNews struct {
	TicketID string `json:"ticketId"`
	ChatID   string `json:"chatId"`
}

// MessagesChanged takes messages of tickets as they are now stored, and tells the consoles once of each ticket.
func (h *Helpdesk) MessagesChanged(ctx context.Context, messages []*store.Standing) error {
	var all []news
	told := map[string]bool{}
	for _, m := range messages {
		if m.Status == message.Failed && m.Author == message.AuthorHuman {
			if err := h.replyFailed(ctx, m.TicketID); err != nil {
				return err
			}
		}
		if !told[m.TicketID] {
			told[m.TicketID] = true
			audience := h.Audience(&store.Ticket{Kind: m.TicketKind, Queue: m.TicketQueue, AssigneeID: m.TicketAssigneeID})
			all = append(all, news{audience, liveStatus, statusNews{m.TicketID, m.ChatID}})
		}
	}
	h.announce(ctx, all)
	return nil
}

// replyFailed makes it our move again: a customer must not be closed on for not answering what they never got.
func (h *Helpdesk) replyFailed(ctx context.Context, ticketID string) error {
	return h.transact(ctx, "", func(s *shift) error {
		if t := s.tx.Ticket(ticketID); t != nil && t.Open() && t.AwaitingSince.IsZero() {
			t.AwaitingSince = s.now
			s.save(t, liveTicket)
		}
		return nil
	})
}
