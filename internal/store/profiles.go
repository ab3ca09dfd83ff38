package store

import (
	"context"
	"encoding/json"
	"slices"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
)

// currentID gives, for a contact's id given twice, the id that it has after any merge.
const currentID = "COALESCE((SELECT contact_id FROM contact_merges WHERE former_id = ?), ?)"

// Profile returns a contact's fields and tags.
func (s *Store) Profile(ctx context.Context, contactID string) (flow.Profile, error) {
	profiles, err := s.profiles(ctx, "= "+currentID, contactID, contactID)
	for _, profile := range profiles {
		return profile, err
	}
	return flow.Profile{Fields: flow.Values{}}, err
}

// profiles reads, by id, those of the contacts whose id passes a test. An empty one is left out.
func (s *Store) profiles(ctx context.Context, test string, args ...any) (map[string]flow.Profile, error) {
	var rows []struct{ ContactID, Name, Value string }
	err := s.reads.WithContext(ctx).Raw("SELECT contact_id, name, value FROM contact_fields WHERE contact_id "+test+
		" UNION ALL SELECT contact_id, tag, '' FROM contact_tags WHERE contact_id "+test+" ORDER BY 2", slices.Concat(args, args)...).Scan(&rows).Error
	if err != nil {
		return nil, classify(err)
	}
	fields, tags := map[string]map[string]json.RawMessage{}, map[string][]string{}
	for _, row := range rows {
		if fields[row.ContactID] == nil {
			fields[row.ContactID] = map[string]json.RawMessage{}
		}
		if row.Value == "" { // never JSON, so a tag
			tags[row.ContactID] = append(tags[row.ContactID], row.Name)
		} else {
			fields[row.ContactID][row.Name] = json.RawMessage(row.Value)
		}
	}
	profiles := make(map[string]flow.Profile, len(fields))
	for id := range fields {
		// Read as one object, the values keep their integers.
		profile := flow.Profile{Tags: tags[id]}
		object, err := json.Marshal(fields[id])
		if err == nil {
			err = json.Unmarshal(object, &profile.Fields)
		}
		if err != nil {
			return nil, err
		}
		profiles[id] = profile
	}
	return profiles, nil
}

// ChangeProfile makes all of a change or none. It does nothing to a contact that has been erased.
func (s *Store) ChangeProfile(ctx context.Context, contactID string, change flow.ProfileChange) error {
	type statement struct {
		text string
		// args go before the contact's id.
		args []any
	}
	var statements []statement
	add := func(text string, args ...any) { statements = append(statements, statement{text, args}) }
	if change.Name != "" {
		add("UPDATE contacts SET name = ?, named = TRUE WHERE id = ?", message.Clean(change.Name))
	}
	for _, name := range sortedKeys(change.Fields) {
		value, err := json.Marshal(change.Fields[name])
		switch {
		case err != nil:
			return err
		case change.Fields[name] == nil:
			add("DELETE FROM contact_fields WHERE name = ? AND contact_id = ?", message.Clean(name))
		default:
			add("INSERT INTO contact_fields (name, value, contact_id) VALUES (?, ?, ?) ON CONFLICT (contact_id, name) DO UPDATE SET value = excluded.value",
				message.Clean(name), string(value))
		}
	}
	for _, tag := range change.RemoveTags {
		add("DELETE FROM contact_tags WHERE tag = ? AND contact_id = ?", message.Clean(tag))
	}
	for _, tag := range change.AddTags {
		add("INSERT INTO contact_tags (tag, contact_id) VALUES (?, ?) ON CONFLICT DO NOTHING", message.Clean(tag))
	}
	return classify(s.transaction(ctx, func(tx *gorm.DB) error {
		var found []string
		if err := tx.Raw("SELECT id FROM contacts WHERE id = "+currentID, contactID, contactID).Scan(&found).Error; err != nil || len(found) == 0 {
			return err
		}
		for _, s := range statements {
			if err := tx.Exec(s.text, append(s.args, found[0])...).Error; err != nil {
				return err
			}
		}
		return nil
	}))
}
