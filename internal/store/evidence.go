package store

import "context"

// The queries here are for an audit. They give rows as they are, and share nothing with the code that wrote them.

// ChatAddress says whose a chat is.
type ChatAddress struct{ ID, Phone, UserID string }

// PlainMessage is a row of messages, with the kind of its ticket.
type PlainMessage struct {
	Seq                     int64
	Direction, Text, Status string
	Resent                  bool
	TicketKind              string
}

// PlainTicket is a row of tickets.
type PlainTicket struct{ Kind, Status string }

// PlainRecipient is a row of campaign_recipients.
type PlainRecipient struct{ Phone, Status string }

// PlainDeadLetter is a row of dead_letters.
type PlainDeadLetter struct{ Stream, ConsumerGroup, Cause string }

// AllChats lists every chat.
func (s *Store) AllChats(ctx context.Context) ([]ChatAddress, error) {
	return plainRows[ChatAddress](ctx, s, "SELECT id, phone, user_id FROM chats")
}

// AllMessages lists a chat's, in order.
func (s *Store) AllMessages(ctx context.Context, chatID string) ([]PlainMessage, error) {
	return plainRows[PlainMessage](ctx, s, `
		SELECT seq, direction, text, messages.status, resent, kind AS ticket_kind
		FROM messages LEFT JOIN tickets ON tickets.id = ticket_id WHERE messages.chat_id = ? ORDER BY seq, messages.id`, chatID)
}

// AllTickets lists a chat's.
func (s *Store) AllTickets(ctx context.Context, chatID string) ([]PlainTicket, error) {
	return plainRows[PlainTicket](ctx, s, "SELECT kind, status FROM tickets WHERE chat_id = ? ORDER BY number", chatID)
}

// AllRecipients lists those of every campaign.
func (s *Store) AllRecipients(ctx context.Context) ([]PlainRecipient, error) {
	return plainRows[PlainRecipient](ctx, s, "SELECT phone, status FROM campaign_recipients")
}

// AllDeadLetters lists them, oldest first.
func (s *Store) AllDeadLetters(ctx context.Context) ([]PlainDeadLetter, error) {
	return plainRows[PlainDeadLetter](ctx, s, "SELECT stream, consumer_group, cause FROM dead_letters ORDER BY created_at")
}

func plainRows[T any](ctx context.Context, s *Store, query string, args ...any) (rows []T, err error) {
	err = s.reads.WithContext(ctx).Raw(query, args...).Scan(&rows).Error
	return rows, classify(err)
}
