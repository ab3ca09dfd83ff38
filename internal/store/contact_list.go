package store

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/words"
)

// ContactFilter selects the contacts that meet all of its conditions. The zero value selects everybody.
type ContactFilter struct {
	Search          string      `json:"search,omitempty" maxLength:"200" doc:"Beginnings of the words of a name, or part of a phone."`
	Tags            []string    `json:"tags,omitempty" maxItems:"20" doc:"Has all of these."`
	AnyTags         []string    `json:"anyTags,omitempty" maxItems:"20" doc:"Has at least one of these."`
	WithoutTags     []string    `json:"withoutTags,omitempty" maxItems:"20" doc:"Has none of these."`
	Fields          []FieldTest `json:"fields,omitempty" maxItems:"20"`
	Channel         string      `json:"channel,omitempty" doc:"Has a chat on this channel."`
	Consent         *bool       `json:"consent,omitempty" doc:"Has consent on record, or has not."`
	OptedOut        *bool       `json:"optedOut,omitempty"`
	WroteWithinDays int         `json:"wroteWithinDays,omitempty" minimum:"0" maximum:"36500"`
	SilentForDays   int         `json:"silentForDays,omitempty" minimum:"0" maximum:"36500" doc:"Has not written for so long, or ever."`
}

// FieldTest is a condition on a custom field.
type FieldTest struct {
	Name  string `json:"name" minLength:"1"`
	Test  string `json:"test" enum:"is,isNot,filled,empty"`
	Value string `json:"value,omitempty" doc:"For is and isNot: the whole value, in its letter case. 3 is also \"3\"."`
}

// apply narrows the table contacts.
func (f ContactFilter) apply(db *gorm.DB, now time.Time) *gorm.DB {
	has := func(wanted bool, table, condition string, args ...any) {
		exists := "EXISTS (SELECT 1 FROM " + table + " WHERE contact_id = contacts.id AND " + condition + ")"
		if !wanted {
			exists = "NOT " + exists
		}
		db = db.Where(exists, args...)
	}
	for _, tag := range cleanAll(f.Tags) {
		has(true, "contact_tags", "tag = ?", tag)
	}
	if len(f.AnyTags) > 0 {
		has(true, "contact_tags", "tag IN ?", cleanAll(f.AnyTags))
	}
	if len(f.WithoutTags) > 0 {
		has(false, "contact_tags", "tag IN ?", cleanAll(f.WithoutTags))
	}
	for _, field := range f.Fields {
		name, value := message.Clean(field.Name), message.Clean(field.Value)
		if field.Test == "filled" || field.Test == "empty" {
			has(field.Test == "filled", "contact_fields", `name = ? AND value <> '""'`, name)
			continue
		}
		quoted, _ := json.Marshal(value) // text
		has(field.Test == "is", "contact_fields", "name = ? AND value IN (?, ?)", name, string(quoted), value)
	}
	if f.Channel != "" {
		has(true, "chats", "channel = ?", message.Clean(f.Channel))
	}
	if f.WroteWithinDays > 0 {
		has(true, "chats", "last_inbound_at >= ?", now.AddDate(0, 0, -f.WroteWithinDays))
	}
	if f.SilentForDays > 0 {
		has(false, "chats", "last_inbound_at >= ?", now.AddDate(0, 0, -f.SilentForDays))
	}
	if f.Consent != nil {
		db = db.Where("(contacts.consent_at IS NOT NULL) = ?", *f.Consent)
	}
	if f.OptedOut != nil && *f.OptedOut {
		db = db.Where("contacts.id IN (SELECT contact_id FROM contact_aliases WHERE " + stoppedAlias + ")") // few, so from their side
	} else if f.OptedOut != nil {
		has(false, "contact_aliases", stoppedAlias)
	}
	return f.search(db)
}

const stoppedAlias = "stopped AND retired_at IS NULL"

func (f ContactFilter) search(db *gorm.DB) *gorm.DB {
	if f.Search == "" {
		return db
	}
	typed, digits := words.Of(f.Search), words.AsPhone(f.Search)
	if digits != "" {
		typed = []string{digits}
	}
	if len(typed) == 0 {
		return db.Where("1 = 0")
	}
	matches := termsOf(typed, 1).lookUp(db.Session(&gorm.Session{NewDB: true}).Table("contact_words").Select("contact_words.id"), "contact_words")
	// The words have only a contact's main phone.
	return db.Where("contacts.id IN (? UNION ALL SELECT contact_id FROM contact_aliases WHERE alias = ?)", matches, phoneAlias(digits))
}

func cleanAll(texts []string) []string {
	cleaned := make([]string, len(texts))
	for i, text := range texts {
		cleaned[i] = message.Clean(text)
	}
	return cleaned
}

// ContactQuery selects a page of contacts, newest first.
type ContactQuery struct {
	Filter ContactFilter
	// WithPhone leaves out those who have none.
	WithPhone bool
	// AfterID is that of the previous page's last contact.
	AfterID string
	// Limit is at most a few thousand.
	Limit int
}

// ListedContact is a contact with its profile. Phone is in E.164, with its plus.
type ListedContact struct {
	ID, Name, Phone string
	ConsentSource   string
	// ConsentAt is zero if there is no consent.
	ConsentAt time.Time
	OptedOut  bool
	CreatedAt time.Time
	Fields    flow.Values `gorm:"-"`
	Tags      []string    `gorm:"-"`
}

func (s *Store) selectContacts(ctx context.Context, q ContactQuery) *gorm.DB {
	db := q.Filter.apply(s.reads.WithContext(ctx).Table("contacts"), s.now())
	if q.WithPhone {
		db = db.Where("contacts.phone IS NOT NULL")
	}
	return db
}

// Contacts lists a page. One far down the list costs no more than the first.
func (s *Store) Contacts(ctx context.Context, q ContactQuery) (contacts []ListedContact, err error) {
	db := s.selectContacts(ctx, q).Order("contacts.id DESC").Limit(q.Limit).Select(`contacts.id, contacts.name, contacts.phone, consent_source, consent_at, created_at,
		EXISTS (SELECT 1 FROM contact_aliases WHERE contact_id = contacts.id AND ` + stoppedAlias + `) AS opted_out`)
	if q.AfterID != "" {
		db = db.Where("contacts.id < ?", message.Clean(q.AfterID))
	}
	if err := db.Scan(&contacts).Error; err != nil || len(contacts) == 0 {
		return nil, classify(err)
	}
	page := make([]string, len(contacts))
	for i, c := range contacts {
		page[i] = c.ID
	}
	profiles, err := s.profiles(ctx, "IN ?", page)
	for i, c := range contacts {
		contacts[i].Fields, contacts[i].Tags = profiles[c.ID].Fields, profiles[c.ID].Tags
	}
	return contacts, err
}

// CountContacts counts what a query selects, on all its pages.
func (s *Store) CountContacts(ctx context.Context, q ContactQuery) (n int64, err error) {
	err = s.selectContacts(ctx, q).Count(&n).Error
	return n, classify(err)
}

// maxVocabulary bounds the tags, and the names of fields, that are offered to choose from.
const maxVocabulary = 500

// ContactVocabulary lists the tags and the names of fields that are in use.
func (s *Store) ContactVocabulary(ctx context.Context) (tags, fields []string, err error) {
	// It hops through the index from one value to the next, where DISTINCT would read every row.
	distinct := func(table, column string) (values []string) {
		if err == nil {
			err = s.reads.WithContext(ctx).Raw(fmt.Sprintf(`
				WITH RECURSIVE hops (word) AS (
					SELECT min(%[2]s) FROM %[1]s
					UNION ALL SELECT (SELECT min(%[2]s) FROM %[1]s WHERE %[2]s > word) FROM hops WHERE word IS NOT NULL)
				SELECT word FROM hops WHERE word IS NOT NULL LIMIT %[3]d`, table, column, maxVocabulary)).Scan(&values).Error
		}
		return values
	}
	tags, fields = distinct("contact_tags", "tag"), distinct("contact_fields", "name")
	return tags, fields, classify(err)
}
