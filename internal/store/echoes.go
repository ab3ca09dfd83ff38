package store

import (
	"context"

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
