package store

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
)

// ContactUpsert is what a list says of one person. What it leaves empty stays as it is.
type ContactUpsert struct {
	// Phone is the digits of E.164, in any of the number's forms.
	Phone, Name string
	Fields      flow.Values
	// Tags are added to those that the contact has.
	Tags []string
	// ConsentSource, if set, records consent as of ConsentAt, or else of now, unless there is some on record.
	ConsentSource string
	ConsentAt     time.Time
}

// UpsertContacts adds or updates people by phone, in one transaction, and says how many were new.
// It is harmless to repeat, and never undoes an opt-out. Keep a batch to some hundreds: on SQLite, all other writes wait for it.
func (s *Store) UpsertContacts(ctx context.Context, people []ContactUpsert) (created int, err error) {
	for range identifyRounds {
		err = s.transaction(ctx, func(tx *gorm.DB) (err error) {
			created, err = upsertContacts(tx, people, s.now())
			return err
		})
		if !lostRace(err) {
			break
		}
	}
	return created, classify(err)
}

func upsertContacts(tx *gorm.DB, people []ContactUpsert, now time.Time) (created int, err error) {
	asked := newBatch("asked text")
	for _, p := range people {
		asked.add(phoneAlias(p.Phone))
	}
	var known []struct{ Alias, ContactID string }
	if err := asked.run(tx, &known, "SELECT alias, contact_id FROM batch CROSS JOIN contact_aliases WHERE alias = asked"); err != nil {
		return 0, err
	}
	contactOf := make(map[string]string, len(people))
	for _, row := range known {
		contactOf[row.Alias] = row.ContactID
	}

	added := newBatch("id text", "name text", "named boolean", "phone text", "consent_source text", "consent_at timestamptz", "created_at timestamptz")
	changed := newBatch("contact text", "new_name text", "source text", "given_at timestamptz")
	fields, tags, aliases := newBatch("contact_id text", "name text", "value text"), newBatch("contact_id text", "tag text"), newAliasBatch()
	filled := map[[2]string]bool{} // one statement cannot change a row twice
	for _, p := range people {
		var consentAt time.Time
		if p.ConsentSource != "" {
			consentAt = cmp.Or(p.ConsentAt, now)
		}
		alias := phoneAlias(p.Phone)
		id := contactOf[alias]
		if id == "" {
			id = ids.New(now)
			contactOf[alias] = id
			added.add(id, p.Name, p.Name != "", "+"+p.Phone, orNull(p.ConsentSource), consentAt, now)
			aliases.add(alias, id, "", hashOf(alias))
		} else {
			changed.add(id, orNull(p.Name), orNull(p.ConsentSource), consentAt)
		}
		for name, value := range p.Fields {
			if key := [2]string{id, name}; value != nil && value != "" && !filled[key] {
				encoded, err := json.Marshal(value)
				if err != nil {
					return 0, err
				}
				filled[key] = true
				fields.add(id, name, string(encoded))
			}
		}
		for _, tag := range p.Tags {
			tags.add(id, tag)
		}
	}
	for _, step := range []struct {
		rows      *batch
		statement string
	}{
		{added, "INSERT INTO contacts (id, name, named, phone, consent_source, consent_at, created_at) SELECT * FROM batch"},
		{aliases, insertAliases},
		{changed, "UPDATE contacts SET name = new_name, named = TRUE FROM batch WHERE id = contact AND (name <> new_name OR name = new_name AND NOT named)"},
		{changed, "UPDATE contacts SET consent_source = source, consent_at = given_at FROM batch WHERE id = contact AND consent_at IS NULL AND source IS NOT NULL"},
		{fields, `INSERT INTO contact_fields (contact_id, name, value) SELECT * FROM batch WHERE true
			ON CONFLICT (contact_id, name) DO UPDATE SET value = excluded.value WHERE contact_fields.value <> excluded.value`},
	} {
		if err := step.rows.run(tx, nil, step.statement); err != nil {
			return 0, err
		}
	}
	return len(added.rows), tags.insert(tx, "contact_tags")
}

func newAliasBatch() *batch {
	return newBatch("alias text", "contact_id text", "line text", "hash text")
}

// insertAliases finds the opt-out of somebody who was erased and has come back.
const insertAliases = `INSERT INTO contact_aliases (alias, contact_id, line, stopped)
	SELECT alias, contact_id, line, COALESCE((SELECT stopped FROM marketing_choices WHERE alias_hash = hash), FALSE) FROM batch`
