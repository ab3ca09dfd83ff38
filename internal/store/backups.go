package store

import (
	"context"
	"time"
)

const factBackup = "backup_at"

// LastBackup is when the latest backup that succeeded was begun, by hand or on the schedule. It is zero if none has.
func (s *Store) LastBackup(ctx context.Context) (time.Time, error) {
	value, err := fact(s.reads.WithContext(ctx), factBackup)
	if value == "" || err != nil {
		return time.Time{}, err
	}
	return time.Parse(time.RFC3339, value)
}

// NoteBackup records a backup that has succeeded, unless a later one has.
func (s *Store) NoteBackup(ctx context.Context, begun time.Time) error {
	return classify(s.writes.WithContext(ctx).Exec(`
		INSERT INTO installation (name, value) VALUES (?, ?)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE installation.value < excluded.value`,
		factBackup, begun.UTC().Format(time.RFC3339)).Error)
}
