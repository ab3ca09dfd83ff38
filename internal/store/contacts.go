package store

import (
	"context"

	"github.com/flowai/flowai/internal/message"
)

// VisibleContact returns a contact and those of its chats that may be opened, the
// latest to be active first. It answers ErrNotFound if there is no such chat.
func (s *Store) VisibleContact(ctx context.Context, v Sight, id string) (Contact, []Chat, error) {
	var chats []Chat
	err := v.chats(s.reads.WithContext(ctx), "chats.id").Joins("Contact").Where("chats.contact_id = ?", message.Clean(id)).
		Order("chats.last_message_at DESC, chats.id DESC").Find(&chats).Error
	switch {
	case err != nil:
		return Contact{}, nil, classify(err)
	case len(chats) == 0:
		return Contact{}, nil, ErrNotFound
	}
	return chats[0].Contact, chats, nil
}
