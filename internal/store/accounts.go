package store

import (
	"context"
	"errors"
	"strings"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// accountsLock is PostgreSQL's advisory lock for changes to who may log in.
const accountsLock = migrationLock + 16

// ErrLastAdmin means that a change would leave no admin.
var ErrLastAdmin = errors.New("the last admin cannot be disabled or given another role")

// withAccounts is a transaction of which only one runs at a time, so that two
// admins cannot demote each other, nor a log-in outlive the password it used.
func (s *Store) withAccounts(ctx context.Context, work func(tx *gorm.DB) error) error {
	err := s.transaction(ctx, func(tx *gorm.DB) error {
		if s.postgres() {
			if err := tx.Exec("SELECT pg_advisory_xact_lock(?)", int64(accountsLock)).Error; err != nil {
				return err
			}
		}
		return work(tx)
	})
	if errors.Is(err, ErrLastAdmin) || errors.Is(err, ErrEmailTaken) {
		return err
	}
	return classify(err)
}

func foldEmail(email string) string { return message.Clean(strings.ToLower(strings.TrimSpace(email))) }

// UserByEmail finds a user, whatever the case of the address.
func (s *Store) UserByEmail(ctx context.Context, email string) (u User, err error) {
	err = s.reads.WithContext(ctx).Take(&u, "email = ?", foldEmail(email)).Error
	return u, classify(err)
}

// Users lists users by e-mail address, after the given one. A negative limit is none.
func (s *Store) Users(ctx context.Context, afterEmail string, limit int) (users []User, err error) {
	err = s.reads.WithContext(ctx).Where("email > ?", message.Clean(afterEmail)).Order("email").Limit(limit).Find(&users).Error
	return users, classify(err)
}

// UserChange holds the fields that are to change.
type UserChange struct {
	Name, Role, PasswordHash *string
	Capacity                 *int
	Disabled                 *bool
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// ChangeUser returns the user as changed. A new password, another role or being disabled ends all their sessions.
func (s *Store) ChangeUser(ctx context.Context, id string, change UserChange) (u User, loggedOut bool, err error) {
	err = s.withAccounts(ctx, func(tx *gorm.DB) error {
		if err := tx.Take(&u, "id = ?", message.Clean(id)).Error; err != nil {
			return err
		}
		before := u
		assign(&u.Name, change.Name)
		assign(&u.Role, change.Role)
		assign(&u.PasswordHash, change.PasswordHash)
		assign(&u.Capacity, change.Capacity)
		assign(&u.Disabled, change.Disabled)
		if before.activeAdmin() && !u.activeAdmin() {
			var others int64
			if err := activeAdmins(tx).Where("id <> ?", u.ID).Count(&others).Error; err != nil {
				return err
			} else if others == 0 {
				return ErrLastAdmin
			}
		}
		if loggedOut = u.Disabled || u.Role != before.Role || u.PasswordHash != before.PasswordHash; loggedOut {
			if err := tx.Exec("DELETE FROM user_sessions WHERE user_id = ?", u.ID).Error; err != nil {
				return err
			}
		}
		// Whoever was locked out for a forgotten password may use the new one at once.
		if change.PasswordHash != nil {
			if err := forgetAttempts(tx, AccountAttempts(u.Email)); err != nil {
				return err
			}
		}
		u.Name = message.Clean(u.Name)
		return tx.Exec("UPDATE users SET name = ?, role = ?, password_hash = ?, capacity = ?, disabled = ? WHERE id = ?",
			u.Name, u.Role, u.PasswordHash, u.Capacity, u.Disabled, u.ID).Error
	})
	return u, loggedOut, err
}

// DisableIfPasswordless disables a user who has no password, even the last admin, and ends their sessions.
func (s *Store) DisableIfPasswordless(ctx context.Context, email string) error {
	const who = "email = ? AND password_hash = ''"
	return s.withAccounts(ctx, func(tx *gorm.DB) error {
		if err := tx.Exec("DELETE FROM user_sessions WHERE user_id IN (SELECT id FROM users WHERE "+who+")", foldEmail(email)).Error; err != nil {
			return err
		}
		return tx.Exec("UPDATE users SET disabled = true WHERE "+who, foldEmail(email)).Error
	})
}

func (u User) activeAdmin() bool { return u.Role == RoleAdmin && !u.Disabled }

func activeAdmins(db *gorm.DB) *gorm.DB {
	return db.Table("users").Where("role = ? AND NOT disabled", RoleAdmin)
}
