package store

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// EventReply is the kind of event that only marks a reply as made. The reply itself is a message.
const EventReply = "reply"

// TicketEvent is something that happened to a ticket.
type TicketEvent struct {
	ID               string
	Seq              int64
	TicketID, ChatID string
	// Queue is where it happened.
	Queue string
	Kind  string
	// Actor names who did it, and is empty if the desk did. Subject is whom or what it was about.
	Actor, Subject string
	// Text is a private note.
	Text      string
	CreatedAt time.Time
}

// TicketEvents lists a chat's events, newest first, from before a Seq if that is not zero.
func (s *Store) TicketEvents(ctx context.Context, v Sight, chatID string, before int64, limit int) (events []TicketEvent, err error) {
	db := v.heard(s.reads.WithContext(ctx), "queue").Where("chat_id = ? AND kind <> ?", message.Clean(chatID), EventReply)
	if before > 0 {
		db = db.Where("seq < ?", before)
	}
	err = db.Order("seq DESC").Limit(limit).Find(&events).Error
	return events, classify(err)
}
