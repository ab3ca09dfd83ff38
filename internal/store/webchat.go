package store

import (
	"context"

	"github.com/flowai/flowai/internal/message"
)

// FindChat returns the id of a sender's chat, or ErrNotFound. Unlike ChatWith, it makes none.
func (s *Store) FindChat(ctx context.Context, with Sender) (string, error) {
	var found []string
	err := s.reads.WithContext(ctx).Raw(`
		SELECT chats.id FROM contact_aliases a JOIN chats ON chats.contact_id = a.contact_id AND chats.line = a.line
		WHERE a.alias IN ? AND chats.channel = ?`, with.aliases(), message.Clean(with.Channel)).Scan(&found).Error
	if err != nil {
		return "", classify(err)
	}
	if len(found) == 0 {
		return "", ErrNotFound
	}
	return found[0], nil
}

// MessagesAfter lists a chat's messages whose numbers are above seq, the lowest first.
func (s *Store) MessagesAfter(ctx context.Context, chatID string, seq int64, limit int) (messages []Message, err error) {
	err = s.reads.WithContext(ctx).Where("chat_id = ? AND seq > ?", chatID, seq).Order("seq, id").Limit(limit).Find(&messages).Error
	return messages, classify(err)
}

// MessagesBefore lists a chat's messages whose numbers are below seq, the highest first.
func (s *Store) MessagesBefore(ctx context.Context, chatID string, seq int64, limit int) (messages []Message, err error) {
	err = s.reads.WithContext(ctx).Where("chat_id = ? AND seq < ?", chatID, seq).Order("seq DESC, id DESC").Limit(limit).Find(&messages).Error
	return messages, classify(err)
}
