package store

import (
	"context"
	"fmt"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// maxParts is how many files one Instagram message can have.
const maxParts = 10

// amend brings a message up to date with its stored edits and revocations,
// whichever of them came first. Each side can amend only its own messages.
func (s *Store) amend(ctx context.Context, chat Chat, direction, providerID string) (revoked bool, err error) {
	providerID = message.Clean(providerID)
	err = s.transaction(ctx, func(tx *gorm.DB) error {
		own := func() *gorm.DB {
			return tx.Table("messages").Where("chat_id = ? AND direction = ?", chat.ID, direction)
		}
		var amendments, originals []Message
		if err := own().Where("refers_to = ? AND type IN ('edit', 'revoke')", providerID).Order("type DESC, created_at DESC, seq DESC").Find(&amendments).Error; err != nil || len(amendments) == 0 {
			return err
		}
		parts := []string{providerID}
		for n := 2; n <= maxParts; n++ {
			parts = append(parts, fmt.Sprint(providerID, "#", n))
		}
		if err := own().Where("provider_id IN ? AND channel = ?", parts, chat.Channel).Order("provider_id").Find(&originals).Error; err != nil {
			return err
		}
		latest := amendments[0]
		switch revoked = latest.Type == "revoke"; {
		case revoked:
			return erase(tx, append(originals, amendments...), latest)
		case len(originals) == 0:
			return nil
		case originals[0].Text == Mask:
			// What replaces a sensitive answer is as sensitive.
			return own().Where("refers_to = ? AND type = 'edit'", providerID).Updates(map[string]any{"text": Mask, "content": "{}"}).Error
		}
		return tx.Exec("UPDATE messages SET text = ?, edited_at = ? WHERE id = ?", latest.Text, latest.CreatedAt.UTC(), originals[0].ID).Error
	})
	return revoked, err
}

// erase removes all that messages said: from their rows, their files, and the records of the turns that heard them.
func erase(tx *gorm.DB, messages []Message, revocation Message) error {
	var messageIDs, fileIDs []string
	for _, m := range messages {
		if m.Type != "revoke" {
			messageIDs, fileIDs = append(messageIDs, m.ID), append(fileIDs, m.FileID)
		}
	}
	if len(messageIDs) == 0 {
		return nil
	}
	if err := tx.Exec("UPDATE messages SET text = '', content = '{}', revoked_at = ? WHERE id IN ?", revocation.CreatedAt.UTC(), messageIDs).Error; err != nil {
		return err
	}
	if err := tx.Exec("UPDATE flow_turns SET trace = '{}', tape = NULL WHERE chat_id = ? AND message_id IN ?", revocation.ChatID, messageIDs).Error; err != nil {
		return err
	}
	if err := eraseRetellings(tx, revocation.ChatID, messages[0].CreatedAt, messages[0].Seq); err != nil {
		return err
	}
	return tx.Exec("UPDATE files SET status = ?, filename = '', transcript = NULL WHERE id IN ? AND status <> ?", FileErasing, fileIDs, FileErased).Error
}
