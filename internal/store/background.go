package store

import (
	"context"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// Background is what an agent is told of a chat.
type Background struct {
	// Summary is the contact's, or else the chat's.
	Summary string
	// Messages are the latest since people last closed a ticket, oldest first.
	Messages []Message
}

// Background reads up to limit messages, none from before a time.
func (s *Store) Background(ctx context.Context, chatID string, since time.Time, limit int) (b Background, err error) {
	db := s.reads.WithContext(ctx)
	var known struct {
		Summary  string
		ClosedAt time.Time
	}
	if err := db.Raw(`
		SELECT COALESCE(contacts.summary, chats.summary) AS summary, tickets.closed_at
		FROM chats JOIN contacts ON contacts.id = chats.contact_id
		LEFT JOIN tickets ON tickets.number = (SELECT max(number) FROM tickets WHERE chat_id = chats.id AND kind = 'human')
		WHERE chats.id = ?`, chatID).Scan(&known).Error; err != nil {
		return b, classify(err)
	}
	// A customer's message bears Meta's time, in whole seconds.
	if closed := known.ClosedAt.Truncate(time.Second); closed.After(since) {
		since = closed
	}
	err = db.Raw(`
		SELECT latest.id, direction, type, text FROM (
			SELECT id, seq, direction, type, text, status, ticket_id, created_at FROM messages WHERE chat_id = ? ORDER BY seq DESC, id DESC LIMIT ?
		) latest LEFT JOIN tickets ON tickets.id = ticket_id
		WHERE created_at >= ? AND latest.status <> 'failed' AND (kind IS NULL OR kind = 'ai') ORDER BY seq DESC, latest.id DESC`,
		chatID, limit, since.UTC()).Scan(&b.Messages).Error
	slices.Reverse(b.Messages)
	b.Summary = known.Summary
	return b, classify(err)
}

// Revoked picks, among some messages of a chat, those that their sender has taken back.
func (s *Store) Revoked(ctx context.Context, chatID string, among []string) (revoked []string, err error) {
	err = s.reads.WithContext(ctx).Raw("SELECT id FROM messages WHERE id IN ? AND chat_id = ? AND revoked_at IS NOT NULL", among, chatID).Scan(&revoked).Error
	return revoked, classify(err)
}

// SaveTranscript keeps what a recording says, unless it has been erased meanwhile.
func (s *Store) SaveTranscript(ctx context.Context, fileID, text string) error {
	return classify(s.writes.WithContext(ctx).Exec("UPDATE files SET transcript = ? WHERE id = ? AND status = ?", message.Clean(text), fileID, FileStored).Error)
}
