package store

import (
	"context"
	"strings"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/words"
)

// indexLock is PostgreSQL's advisory lock for the search index. With two
// writers at once, the one that read an older text could be the last to write.
const indexLock = migrationLock + 8

// SearchBacklog marks what is now waiting to be indexed. The mark is 0 if nothing is.
func (s *Store) SearchBacklog(ctx context.Context) (mark int64, err error) {
	err = s.writes.WithContext(ctx).Raw("SELECT COALESCE(max(seq), 0) FROM search_backlog").Scan(&mark).Error
	return mark, classify(err)
}

// IndexBacklog indexes the latest part of what was waiting at a mark, unless another process is at it.
//
// A text that changes meanwhile is indexed as it was, but is in the backlog
// again, and [Store.FindMessages] does not take the index's word for it.
func (s *Store) IndexBacklog(ctx context.Context, mark int64) (more bool, err error) {
	size := 250 // SQLite's other writes wait for it
	if s.postgres() {
		size = 2000
	}
	err = s.transaction(ctx, func(tx *gorm.DB) error {
		if s.postgres() {
			var ours bool
			if err := tx.Raw("SELECT pg_try_advisory_xact_lock(?)", int64(indexLock)).Scan(&ours).Error; err != nil || !ours {
				return err
			}
		}
		var taken []struct{ MessageID, ContactID string }
		if err := tx.Raw(`
			DELETE FROM search_backlog WHERE seq <= ? AND seq >= (
				SELECT min(seq) FROM (SELECT seq FROM search_backlog WHERE seq <= ? ORDER BY seq DESC LIMIT ?) latest)
			RETURNING message_id, contact_id`, mark, mark, size).Scan(&taken).Error; err != nil {
			return err
		}
		more = len(taken) >= size
		messages, contacts := map[string]bool{}, map[string]bool{}
		for _, row := range taken {
			if row.MessageID != "" {
				messages[row.MessageID] = true
			} else {
				contacts[row.ContactID] = true
			}
		}
		if err := indexMessages(tx, messages); err != nil {
			return err
		}
		return indexContacts(tx, contacts)
	})
	return more, classify(err)
}

func batchOfIDs(ids map[string]bool) *batch {
	rows := newBatch("asked text")
	for _, id := range sortedKeys(ids) {
		rows.add(id)
	}
	return rows
}

// indexMessages leaves in ids those that have no words.
func indexMessages(tx *gorm.DB, ids map[string]bool) error {
	var messages []struct {
		ID, ChatID, Text string
		CreatedAt        time.Time
	}
	// An edit is found as the message that it changed, and only while it is the latest.
	if err := batchOfIDs(ids).run(tx, &messages, `
		SELECT id, chat_id, text, created_at FROM batch CROSS JOIN messages WHERE id = asked AND type NOT IN ('edit', 'revoke')`); err != nil {
		return err
	}
	rows := newBatch("id text", "chat_id text", "created_at timestamptz", "words tsvector")
	for _, m := range messages {
		if found := words.Of(m.Text); len(found) > 0 {
			rows.add(m.ID, m.ChatID, m.CreatedAt, strings.Join(found, " "))
			delete(ids, m.ID)
		}
	}
	return saveWords(tx, "message_words", "id, chat_id, created_at, words", rows, ids)
}

// indexContacts leaves in ids those that are gone.
func indexContacts(tx *gorm.DB, ids map[string]bool) error {
	var contacts []Contact
	if err := batchOfIDs(ids).run(tx, &contacts, `SELECT id, name, phone FROM batch CROSS JOIN contacts WHERE id = asked`); err != nil {
		return err
	}
	rows := newBatch("id text", "words tsvector")
	for _, c := range contacts {
		rows.add(c.ID, strings.Join(append(words.Of(c.Name), words.OfPhone(c.Phone)...), " "))
		delete(ids, c.ID)
	}
	return saveWords(tx, "contact_words", "id, words", rows, ids)
}

func saveWords(tx *gorm.DB, table, columns string, rows *batch, wordless map[string]bool) error {
	if err := batchOfIDs(wordless).run(tx, nil, "DELETE FROM "+table+" WHERE id IN (SELECT asked FROM batch)"); err != nil {
		return err
	}
	return rows.run(tx, nil, "INSERT INTO "+table+" ("+columns+") SELECT * FROM batch WHERE true ON CONFLICT (id) DO UPDATE SET words = excluded.words")
}
