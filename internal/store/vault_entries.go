package store

import (
	"context"
	"crypto/rand"
	"time"
)

type vaultEntry struct {
	Name      string `gorm:"primaryKey"`
	Sealed    []byte
	UpdatedAt time.Time `gorm:"autoUpdateTime:false"`
}

// Secrets returns what PutSecrets stored under a name, or ErrNotFound.
func (s *Store) Secrets(ctx context.Context, name string) (map[string]string, error) {
	var entry vaultEntry
	if err := s.reads.WithContext(ctx).Take(&entry, "name = ?", name).Error; err != nil {
		return nil, classify(err)
	}
	return s.vault.open(name, entry.Sealed)
}

// PutSecrets encrypts and stores secrets that belong to no resource. There must be at least one.
func (s *Store) PutSecrets(ctx context.Context, name string, secrets map[string]string) error {
	return classify(s.writes.WithContext(ctx).Save(&vaultEntry{Name: name, Sealed: s.vault.seal(name, secrets), UpdatedAt: s.now()}).Error)
}

// SigningKey returns the installation's random key for a purpose. The first call, in any process, makes it.
func (s *Store) SigningKey(ctx context.Context, purpose string) ([]byte, error) {
	name := "signing/" + purpose
	if err := s.writes.WithContext(ctx).Exec("INSERT INTO vault_entries (name, sealed, updated_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
		name, s.vault.seal(name, map[string]string{"key": rand.Text() + rand.Text()}), s.now()).Error; err != nil {
		return nil, classify(err)
	}
	secrets, err := s.Secrets(ctx, name)
	return []byte(secrets["key"]), err
}
