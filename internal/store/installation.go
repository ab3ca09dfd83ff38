package store

import (
	"context"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
)

// The facts in the table installation.
const (
	factID         = "id"
	factRevision   = "resources_revision"
	factProduction = "production"
)

// InstallationID names this database, so that it is only ever paired with its own Redis.
func (s *Store) InstallationID(ctx context.Context) (string, error) {
	id, err := fact(s.reads.WithContext(ctx), factID)
	if id != "" || err != nil {
		return id, err
	}
	if err := s.establish(ctx, factID, ids.New(s.now())); err != nil {
		return "", err
	}
	return fact(s.reads.WithContext(ctx), factID)
}

// MarkProduction records that this database has served real customers.
func (s *Store) MarkProduction(ctx context.Context) error {
	return s.establish(ctx, factProduction, "true")
}

// IsProduction reports whether MarkProduction was ever called.
func (s *Store) IsProduction(ctx context.Context) (bool, error) {
	value, err := fact(s.reads.WithContext(ctx), factProduction)
	return value != "", err
}

// establish stores a fact unless it is known.
func (s *Store) establish(ctx context.Context, name, value string) error {
	return classify(s.writes.WithContext(ctx).Exec("INSERT INTO installation (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING", name, value).Error)
}

// fact is "" if it is not known.
func fact(db *gorm.DB, name string) (value string, err error) {
	err = db.Raw("SELECT value FROM installation WHERE name = ?", name).Scan(&value).Error
	return value, classify(err)
}
