package store

import (
	"context"
	"crypto/rand"
	"time"

	"gorm.io/gorm"
)

// NeedsSetup reports whether no admin can log in with a password.
func (s *Store) NeedsSetup(ctx context.Context) (bool, error) {
	needs, err := needsSetup(s.reads.WithContext(ctx))
	return needs, classify(err)
}

func needsSetup(db *gorm.DB) (bool, error) {
	var admins int64
	err := activeAdmins(db).Where("password_hash <> ''").Count(&admins).Error
	return admins == 0, err
}

// CreateSetupLink returns the token of a link that makes the first admin. Only its hash is kept.
func (s *Store) CreateSetupLink(ctx context.Context, lifetime time.Duration) (token string, err error) {
	token = rand.Text()
	err = s.writes.WithContext(ctx).Exec("INSERT INTO setup_links (hash, expires_at) VALUES (?, ?)", hashOf(token), s.now().Add(lifetime)).Error
	return token, classify(err)
}

// CheckSetupLink answers ErrNotFound unless SetUp would take the token now.
func (s *Store) CheckSetupLink(ctx context.Context, token string) error {
	return classify(s.checkSetupLink(s.reads.WithContext(ctx), token))
}

func (s *Store) checkSetupLink(db *gorm.DB, token string) error {
	var link struct{ Hash string }
	if err := db.Table("setup_links").Select("hash").Take(&link, "hash = ? AND expires_at > ?", hashOf(token), s.now()).Error; err != nil {
		return err
	}
	needs, err := needsSetup(db)
	if err == nil && !needs {
		return gorm.ErrRecordNotFound
	}
	return err
}

// SetUp makes the first admin, which uses up every link. It answers ErrNotFound for a token that is no good.
func (s *Store) SetUp(ctx context.Context, token string, admin User) (User, error) {
	err := s.withAccounts(ctx, func(tx *gorm.DB) (err error) {
		if err := s.checkSetupLink(tx, token); err != nil {
			return err
		}
		if admin, err = s.insertUser(tx, admin); err != nil {
			return err
		}
		return tx.Exec("DELETE FROM setup_links").Error
	})
	return admin, err
}
