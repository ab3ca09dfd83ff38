package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/flowai/flowai/internal/ids"
)

// MergeContacts makes one contact of two. Where they differ, the kept one wins, but an opt-out of either holds.
// Every chat keeps its id, and so its session, and every phone goes on leading to its own chats.
func (s *Store) MergeContacts(ctx context.Context, keptID, mergedID string) error {
	return classify(s.transaction(ctx, func(tx *gorm.DB) error {
		both, err := s.lockContacts(tx, []string{keptID, mergedID})
		if err != nil || len(both) < 2 {
			return cmp.Or(err, gorm.ErrRecordNotFound)
		}
		if both[0].ID != keptID {
			slices.Reverse(both)
		}
		if err := shareOptOut(tx, keptID, mergedID); err != nil {
			return err
		}
		return merge(tx, both[0], both[1], s.now())
	}))
}

// lockContacts keeps others from giving these contacts an alias, a chat or a field until the transaction ends.
func (s *Store) lockContacts(tx *gorm.DB, contactIDs []string) (contacts []Contact, err error) {
	if s.postgres() {
		tx = tx.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate})
	}
	err = tx.Order("id").Find(&contacts, "id IN ?", contactIDs).Error
	return contacts, err
}

// shareOptOut puts the opt-out of any of these contacts under every name that they have now.
func shareOptOut(tx *gorm.DB, contactIDs ...string) error {
	var all []string
	var stop MarketingChoice
	var latest time.Time
	for _, id := range contactIDs {
		var aliases []string
		if err := tx.Raw(currentAliases, []string{id}).Scan(&aliases).Error; err != nil {
			return err
		}
		choice, err := choiceOf(tx, aliases)
		if err != nil {
			return err
		}
		if all, latest = append(all, aliases...), later(latest, choice.ChosenAt); choice.Stopped {
			stop = choice
		}
	}
	if !stop.Stopped {
		return nil
	}
	return chooseFor(tx, all, true, stop.Source, latest)
}

func merge(tx *gorm.DB, kept, merged Contact, now time.Time) (err error) {
	run := func(statement string, args ...any) {
		if err == nil {
			err = tx.Exec(statement, args...).Error
		}
	}
	// The main line is that of whoever gives the contact its phone.
	aside, line := merged.ID, ids.New(now)
	if kept.Phone == "" && merged.Phone != "" {
		aside = kept.ID
	}
	for _, table := range []string{"contact_aliases", "chats"} {
		run("UPDATE "+table+" SET line = ? WHERE contact_id = ? AND line = ''", line, aside)
	}
	for _, h := range holdings() {
		if h.moves {
			run("UPDATE "+h.table+" SET contact_id = ? WHERE contact_id = ?", kept.ID, merged.ID)
		}
	}
	for table, columns := range map[string]string{"contact_fields": "name, value", "contact_tags": "tag"} {
		run("INSERT INTO "+table+" (contact_id, "+columns+") SELECT CAST(? AS TEXT), "+columns+" FROM "+table+" WHERE contact_id = ? ON CONFLICT DO NOTHING", kept.ID, merged.ID)
		run("DELETE FROM "+table+" WHERE contact_id = ?", merged.ID)
	}
	run(`UPDATE contacts SET
			name = CASE WHEN contacts.name = '' THEN other.name ELSE contacts.name END, named = (contacts.name <> '' OR other.named),
			phone = COALESCE(contacts.phone, other.phone), summary = COALESCE(contacts.summary, other.summary),
			consent_source = COALESCE(contacts.consent_source, other.consent_source), consent_at = COALESCE(contacts.consent_at, other.consent_at)
		FROM contacts other WHERE contacts.id = ? AND other.id = ?`, kept.ID, merged.ID)
	run("DELETE FROM contacts WHERE id = ?", merged.ID)
	run("INSERT INTO contact_merges (former_id, contact_id, merged_at) VALUES (?, ?, ?)", merged.ID, kept.ID, now)
	return err
}
