package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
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
	ID   string
	Name string
	Role string
	// Scopes, if there are any, are all that it may do within its role.
	Scopes []string `gorm:"serializer:json"`
	// Queues are those of which it counts as a member.
	Queues    []string `gorm:"serializer:json"`
	Hash      string
	CreatedAt time.Time
}

// The secret is 130 random bits, so a fast hash is enough.
func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// CreateAPIKey stores a key's name, role, scopes and queues, and returns it with its secret, which cannot be read again.
func (s *Store) CreateAPIKey(ctx context.Context, key APIKey) (created APIKey, secret string, err error) {
	secret = "flowai_" + rand.Text()
	key.ID, key.Name, key.Hash, key.CreatedAt = ids.New(s.now()), message.Clean(key.Name), hashOf(secret), s.now()
	err = s.writes.WithContext(ctx).Create(&key).Error
	if isDuplicate(err) {
		return APIKey{}, "", ErrNameTaken
	}
	if err != nil {
		return APIKey{}, "", classify(err)
	}
	return key, secret, nil
}

// APIKeyBySecret finds the key that a request presents.
func (s *Store) APIKeyBySecret(ctx context.Context, secret string) (key APIKey, err error) {
	err = s.reads.WithContext(ctx).Take(&key, "hash = ?", hashOf(secret)).Error
	return key, classify(err)
}

// APIKeys lists the keys by name.
func (s *Store) APIKeys(ctx context.Context) (keys []APIKey, err error) {
	err = s.reads.WithContext(ctx).Find(&keys).Error
	// Here, since the databases' collations differ.
	slices.SortFunc(keys, func(a, b APIKey) int { return strings.Compare(a.Name, b.Name) })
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
