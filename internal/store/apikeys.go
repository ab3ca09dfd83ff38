package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

// RoleAdmin may do everything.
const RoleAdmin = "admin"

// ErrNameTaken means that another API key has the name.
var ErrNameTaken = errors.New("the name is taken")

// APIKey is a credential for the REST API. Only a hash of its secret is kept.
type APIKey struct {
	ID        string
	Name      string
	Role      string
	Hash      string
	CreatedAt time.Time
}

// The secret is 130 random bits, so a fast hash is enough.
func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// CreateAPIKey makes an admin's key and returns its secret, which cannot be read again.
func (s *Store) CreateAPIKey(ctx context.Context, name string) (string, error) {
	secret := "flowai_" + rand.Text()
	err := s.writes.WithContext(ctx).Create(&APIKey{
		ID: ids.New(s.now()), Name: message.Clean(name), Role: RoleAdmin, Hash: hashOf(secret), CreatedAt: s.now(),
	}).Error
	if isDuplicate(err) {
		return "", ErrNameTaken
	}
	if err != nil {
		return "", classify(err)
	}
	return secret, nil
}

// APIKeyBySecret finds the key that a request presents.
func (s *Store) APIKeyBySecret(ctx context.Context, secret string) (key APIKey, err error) {
	err = s.reads.WithContext(ctx).Take(&key, "hash = ?", hashOf(secret)).Error
	return key, classify(err)
}

// APIKeys lists the keys by name.
func (s *Store) APIKeys(ctx context.Context) (keys []APIKey, err error) {
	err = s.reads.WithContext(ctx).Order("name").Find(&keys).Error
	return keys, classify(err)
}

// RevokeAPIKey deletes a key.
func (s *Store) RevokeAPIKey(ctx context.Context, name string) error {
	result := s.writes.WithContext(ctx).Delete(&APIKey{}, "name = ?", message.Clean(name))
	if result.Error == nil && result.RowsAffected == 0 {
		return ErrNotFound
	}
	return classify(result.Error)
}
