package store

import (
	"context"
	"encoding/json"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
)

// Profile returns a contact's fields and tags.
func (s *Store) Profile(ctx context.Context, contactID string) (profile flow.Profile, err error) {
	var rows []struct{ Name, Value string }
	err = s.reads.WithContext(ctx).Raw(`
		SELECT name, value FROM contact_fields WHERE contact_id = ?
		UNION ALL SELECT tag, '' FROM contact_tags WHERE contact_id = ? ORDER BY 1`, contactID, contactID).Scan(&rows).Error
	if err != nil {
		return profile, classify(err)
	}
	fields := map[string]json.RawMessage{}
	for _, row := range rows {
		if row.Value == "" { // never JSON, so a tag
			profile.Tags = append(profile.Tags, row.Name)
		} else {
			fields[row.Name] = json.RawMessage(row.Value)
		}
	}
	// Read as one object, the values keep their integers.
	object, err := json.Marshal(fields)
	if err != nil {
		return profile, err
	}
	err = json.Unmarshal(object, &profile.Fields)
	return profile, err
}

// ChangeProfile makes all of a change or none.
func (s *Store) ChangeProfile(ctx context.Context, contactID string, change flow.ProfileChange) error {
	type statement struct {
		text string
		args []any
	}
	var statements []statement
	add := func(text string, args ...any) { statements = append(statements, statement{text, args}) }
	if change.Name != "" {
		add("UPDATE contacts SET name = ?, named = TRUE WHERE id = ?", message.Clean(change.Name), contactID)
	}
	for _, name := range sortedKeys(change.Fields) {
		value, err := json.Marshal(change.Fields[name])
		switch {
		case err != nil:
			return err
		case change.Fields[name] == nil:
			add("DELETE FROM contact_fields WHERE contact_id = ? AND name = ?", contactID, message.Clean(name))
		default:
			add("INSERT INTO contact_fields (contact_id, name, value) VALUES (?, ?, ?) ON CONFLICT (contact_id, name) DO UPDATE SET value = excluded.value",
				contactID, message.Clean(name), string(value))
		}
	}
	for _, tag := range change.RemoveTags {
		add("DELETE FROM contact_tags WHERE contact_id = ? AND tag = ?", contactID, message.Clean(tag))
	}
	for _, tag := range change.AddTags {
		add("INSERT INTO contact_tags (contact_id, tag) VALUES (?, ?) ON CONFLICT DO NOTHING", contactID, message.Clean(tag))
	}
	return classify(s.transaction(ctx, func(tx *gorm.DB) error {
		for _, s := range statements {
			if err := tx.Exec(s.text, s.args...).Error; err != nil {
				return err
			}
		}
		return nil
	}))
}
