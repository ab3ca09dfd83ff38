package store

import (
	"context"

	"github.com/flowai/flowai/internal/message"
)

// What a gateway looks up around a send.

// IsMarketingTemplate reports whether a template is known, and known to be for marketing.
func (s *Store) IsMarketingTemplate(ctx context.Context, wabaID, name, language string) (bool, error) {
	var found int64
	err := s.reads.WithContext(ctx).Table("templates").Where("waba_id = ? AND name = ? AND language = ? AND category = 'MARKETING'",
		wabaID, message.Clean(name), message.Clean(language)).Count(&found).Error
	return found > 0, classify(err)
}

// MessageStatus returns how far a message has come, or "" if it is not stored yet.
func (s *Store) MessageStatus(ctx context.Context, id string) (message.Status, error) {
	var status string
	err := s.reads.WithContext(ctx).Raw("SELECT status FROM messages WHERE id = ?", id).Scan(&status).Error
	return message.Status(status), classify(err)
}
