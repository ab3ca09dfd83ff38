package store

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// HasSent reports whether an outbound message of a channel has the provider's id.
func (s *Store) HasSent(ctx context.Context, channel, providerID string) (bool, error) {
	var count int64
	err := s.reads.WithContext(ctx).Table("messages").Where("provider_id = ? AND channel = ? AND direction = 'out'", message.Clean(providerID), channel).Count(&count).Error
	return count > 0, classify(err)
}

// recentMessages is how far back Settled looks, so that one lost row does not unsettle a chat for ever.
const recentMessages = 20

// Settled reports whether a chat's latest messages, up to a number, are all
// stored, and its replies among them have been given to the provider or given up.
func (s *Store) Settled(ctx context.Context, chatID string, lastSeq int64) (bool, error) {
	var count int64
	err := s.reads.WithContext(ctx).Raw(`
		SELECT count(DISTINCT seq) FROM messages WHERE chat_id = ? AND seq > ? AND seq <= ? AND status <> 'pending'`,
		chatID, lastSeq-recentMessages, lastSeq).Scan(&count).Error
	return count == min(lastSeq, recentMessages), classify(err)
}

// searchedForDoubts is how far back Doubted looks.
const searchedForDoubts = 500

// Doubted gives the content of a chat's replies that were made by one time and
// unsettled until another, and of which a try got no answer from the provider.
func (s *Store) Doubted(ctx context.Context, chatID string, madeBy, unsettledUntil time.Time) (contents []string, err error) {
	err = s.reads.WithContext(ctx).Raw(`
		SELECT content FROM (
			SELECT content, resent, journey, created_at, status_at FROM messages WHERE chat_id = ? ORDER BY seq DESC LIMIT ?
		) latest WHERE (resent OR journey LIKE ?) AND created_at <= ? AND status_at >= ?`,
		chatID, searchedForDoubts, "%"+message.InDoubt+"%", madeBy.UTC(), unsettledUntil.UTC()).Scan(&contents).Error
	return contents, classify(err)
}
