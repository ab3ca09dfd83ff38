package store

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// MessageRef names a message by its ID or, if that is empty, an outbound one by Channel and ProviderID.
type MessageRef struct{ ID, Channel, ProviderID string }

// Standing is how far a stored message has come, and where it belongs.
type Standing struct {
	ID, ChatID, ChannelType string
	Author                  string
	Status                  message.Status
	// FileStatus is empty if it has no file.
	FileStatus string
	// TicketID is empty outside a ticket. The others are the ticket's as it stands now.
	TicketID, TicketKind, TicketQueue, TicketAssigneeID string
}

// Standings finds messages, in one statement. Those that are not stored are left out.
func (s *Store) Standings(ctx context.Context, refs []MessageRef) (map[MessageRef]*Standing, error) {
	asked, found := newBatch("item integer", "asked text", "asked_channel text", "asked_provider_id text"), map[MessageRef]*Standing{}
	seen := make(map[MessageRef]bool, len(refs))
	for i, ref := range refs {
		if !seen[ref] {
			seen[ref] = true
			asked.add(i, orNull(ref.ID), orNull(ref.Channel), orNull(ref.ProviderID))
		}
	}
	var rows []struct {
		Item int
		Standing
	}
	// Subqueries keep every step on an index: PostgreSQL takes a batch for 100 rows, and a join might scan.
	err := asked.run(s.reads.WithContext(ctx), &rows, `
		SELECT item, m.id, m.chat_id, m.author, m.status, m.ticket_id,
			(SELECT channel_type FROM chats WHERE id = m.chat_id) AS channel_type,
			(SELECT status FROM files WHERE id = m.file_id) AS file_status,
			(SELECT kind FROM tickets WHERE id = m.ticket_id) AS ticket_kind,
			(SELECT queue FROM tickets WHERE id = m.ticket_id) AS ticket_queue,
			(SELECT assignee_id FROM tickets WHERE id = m.ticket_id) AS ticket_assignee_id
		FROM batch CROSS JOIN messages m
		WHERE m.id = COALESCE(asked, (SELECT id FROM messages WHERE provider_id = asked_provider_id AND channel = asked_channel AND direction = 'out'))`)
	for i := range rows {
		found[refs[rows[i].Item]] = &rows[i].Standing
	}
	return found, classify(err)
}

// AnyTicketSince reports whether a ticket is open, or has been since a time.
func (s *Store) AnyTicketSince(ctx context.Context, since time.Time) (found bool, err error) {
	err = s.reads.WithContext(ctx).Raw(`
		SELECT EXISTS (SELECT 1 FROM tickets WHERE status IN ('waiting', 'assigned', 'held', 'active')) OR EXISTS (SELECT 1 FROM tickets WHERE closed_at >= ?)`,
		since.UTC()).Scan(&found).Error
	return found, classify(err)
}

// MessageReport is a message with what somebody outside needs to place it.
type MessageReport struct {
	Message
	ChannelType                          string
	ContactID, ContactName, ContactPhone string
	UserName                             string
	// For an edit, these are of the message that it changes, if that is stored.
	OriginalID, OriginalText, OriginalQueue string
}

// MessageReport reads one, whoever asks.
func (s *Store) MessageReport(ctx context.Context, id string) (report MessageReport, err error) {
	err = s.reads.WithContext(ctx).Table("messages").Select(`messages.*, chats.channel_type, chats.contact_id,
			contacts.name AS contact_name, contacts.phone AS contact_phone, users.name AS user_name,
			original.id AS original_id, original.text AS original_text, original.queue AS original_queue`).
		Joins("JOIN chats ON chats.id = messages.chat_id JOIN contacts ON contacts.id = chats.contact_id LEFT JOIN users ON users.id = messages.user_id").
		Joins(`LEFT JOIN messages original ON messages.type = 'edit' AND original.provider_id = messages.refers_to
			AND original.channel = messages.channel AND original.direction = messages.direction`).
		Where("messages.id = ?", message.Clean(id)).Take(&report).Error
	return report, classify(err)
}
