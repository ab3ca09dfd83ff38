package store

import (
	"context"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// VisibleContact returns a contact, also by an id that was merged into it, and those of its chats
// that may be opened, the latest to be active first. A limited sight must have such a chat.
func (s *Store) VisibleContact(ctx context.Context, v Sight, id string) (contact Contact, chats []Chat, err error) {
	db, id := s.reads.WithContext(ctx), message.Clean(id)
	if err = db.Take(&contact, "id = "+currentID, id, id).Error; err == nil {
		err = v.chats(db, "chats.id").Where("chats.contact_id = ?", contact.ID).Order("chats.last_message_at DESC, chats.id DESC").Find(&chats).Error
	}
	if err == nil && v.Limited && len(chats) == 0 {
		return Contact{}, nil, ErrNotFound
	}
	return contact, chats, classify(err)
}

// ContactWithPhone gives the id of whoever has a phone, in any of its forms.
func (s *Store) ContactWithPhone(ctx context.Context, phone string) (string, error) {
	var row struct{ ContactID string }
	err := s.reads.WithContext(ctx).Table("contact_aliases").Take(&row, "alias = ?", phoneAlias(phone)).Error
	return row.ContactID, classify(err)
}

const currentAliases = "SELECT alias FROM contact_aliases WHERE contact_id IN ? AND retired_at IS NULL"

// ContactChoice is the latest word on marketing under any of a contact's names.
func (s *Store) ContactChoice(ctx context.Context, id string) (choice MarketingChoice, err error) {
	db := s.reads.WithContext(ctx)
	var aliases []string
	if err = db.Raw(currentAliases, []string{id}).Scan(&aliases).Error; err == nil {
		choice, err = choiceOf(db, aliases)
	}
	return choice, classify(err)
}

// ChooseForContact records, as of now, a choice that a customer made known to somebody at the business.
func (s *Store) ChooseForContact(ctx context.Context, id string, stopped bool) error {
	db := s.writes.WithContext(ctx)
	var aliases []string
	if err := db.Raw(currentAliases, []string{id}).Scan(&aliases).Error; err != nil {
		return classify(err)
	}
	last, err := choiceOf(db, aliases)
	if err != nil {
		return classify(err)
	}
	// In whole seconds, as Meta's times are, or the customer's next word could count as older.
	at := s.now().Truncate(time.Second)
	if at.Before(last.ChosenAt) { // another clock may be ahead of ours
		at = last.ChosenAt
	}
	return classify(chooseFor(db, aliases, stopped, ChosenByHand, at))
}

// SetConsent replaces the consent on record. An empty source withdraws it.
func (s *Store) SetConsent(ctx context.Context, id, source string, at time.Time) error {
	var when any
	if source = strings.TrimSpace(message.Clean(source)); source != "" {
		when = at.UTC().Truncate(time.Millisecond)
	}
	return classify(s.writes.WithContext(ctx).Exec("UPDATE contacts SET consent_source = ?, consent_at = ? WHERE id = ?", orNull(source), when, id).Error)
}
