package store

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/words"
)

// An index of words gives its matches in no order, so the latest of a common
// word would cost reading all of them. A search therefore first reads through
// the latest rows. Only if that leaves it short does it ask the index: the
// words are then rare, and the matches few.
const (
	latestMessages = 8_000
	latestChats    = 1_000
)

// Search is what somebody looks for.
type Search struct {
	Sight Sight
	// Text is as it was typed.
	Text  string
	Limit int
}

// FoundMessage is a message that has every word of a Search.
type FoundMessage struct {
	ID, ChatID                   string
	Seq                          int64
	ContactName, Direction, Text string
	CreatedAt                    time.Time
}

// FindMessages lists the matches, newest first.
func (s *Store) FindMessages(ctx context.Context, q Search) (found []FoundMessage, err error) {
	// One or two letters begin too many words to mean any of them.
	wanted := termsOf(words.Of(q.Text), 3)
	if len(wanted) == 0 {
		return nil, nil
	}
	db := s.reads.WithContext(ctx)
	latest := db.Table("message_words").Order("created_at DESC").Limit(latestMessages)
	for _, matches := range []*gorm.DB{
		wanted.scan(db.Table("(?) AS message_words", latest), "message_words").Select("id, chat_id, created_at"),
		// The sum keeps the planner from walking all rows by age, in the hope of early matches.
		// Sorted here, only as many are joined as it takes to fill the page.
		wanted.lookUp(db.Table("message_words"), "message_words").Select("id, chat_id, " + s.unindexed("created_at") + " AS created_at").Order("3 DESC"),
	} {
		visible := q.Sight.heard(q.Sight.chats(db.Table("(?) AS matches", matches), "matches.chat_id"), "messages.queue").
			Joins("JOIN messages ON messages.id = matches.id").Order("matches.created_at DESC").Limit(q.Limit).
			Select("messages.id, messages.chat_id, messages.seq, messages.direction, messages.text, messages.created_at")
		found = nil
		err := db.Table("(?) AS found", visible).Select("found.*, contacts.name AS contact_name").
			Joins("JOIN chats ON chats.id = found.chat_id JOIN contacts ON contacts.id = chats.contact_id").
			Order("found.created_at DESC, found.seq DESC").Scan(&found).Error
		if err != nil {
			return nil, classify(err)
		}
		if len(found) == q.Limit {
			break
		}
	}
	return slices.DeleteFunc(found, func(m FoundMessage) bool { return !wanted.allIn(words.Of(m.Text)) }), nil
}

// unindexed has the value of a column of times, but no index gives its order.
func (s *Store) unindexed(column string) string {
	if s.postgres() {
		return column + " + interval '0'"
	}
	return "+" + column
}

// FoundContact is a contact whose name or phone matches a Search, with the latest of its chats that may be opened.
type FoundContact struct{ ID, Name, Phone, ChatID, Channel, ChannelType string }

// FindContacts lists the matches, the latest to be active first.
func (s *Store) FindContacts(ctx context.Context, q Search) (found []FoundContact, err error) {
	typed := words.Of(q.Text)
	if digits := words.AsPhone(q.Text); digits != "" {
		typed = []string{digits}
	}
	wanted := termsOf(typed, 1)
	if len(wanted) == 0 {
		return nil, nil
	}
	db := s.reads.WithContext(ctx)
	const withWords, columns = "JOIN contact_words ON contact_words.id = chats.contact_id", "chats.id, contact_id, channel, channel_type, "
	latest := db.Table("chats").Order("last_message_at DESC, id DESC").Limit(latestChats)
	for _, matches := range []*gorm.DB{
		wanted.scan(db.Table("(?) AS chats", latest).Joins(withWords), "contact_words").Select(columns + "last_message_at"),
		wanted.lookUp(db.Table("chats").Joins(withWords), "contact_words").Select(columns + s.unindexed("last_message_at") + " AS last_message_at").
			Order("5 DESC, 1 DESC"),
	} {
		visible := q.Sight.chats(db.Table("(?) AS matches", matches), "matches.id").Order("last_message_at DESC, id DESC").Limit(q.Limit)
		found = nil
		err := db.Table("(?) AS found", visible).Select("contacts.id, contacts.name, contacts.phone, found.id AS chat_id, channel, channel_type").
			Joins("JOIN contacts ON contacts.id = found.contact_id").Order("found.last_message_at DESC, found.id DESC").Scan(&found).Error
		if err != nil {
			return nil, classify(err)
		}
		if len(found) == q.Limit {
			break
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(found, func(c FoundContact) bool {
		again := seen[c.ID]
		seen[c.ID] = true
		return again
	}), nil
}
