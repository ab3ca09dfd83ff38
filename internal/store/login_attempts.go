package store

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// Attempts names a count of tries at logging in. It is a hash, since people type passwords into the wrong box.
type Attempts string

// AccountAttempts is the count of an e-mail address, whether or not a user has it.
func AccountAttempts(email string) Attempts { return Attempts(hashOf("account " + foldEmail(email))) }

// NetworkAttempts is the count of a network address.
func NetworkAttempts(network string) Attempts { return Attempts(hashOf("network " + network)) }

// CountAttempt adds one, and returns the count and when it starts again: a window after the first.
func (s *Store) CountAttempt(ctx context.Context, of Attempts, window time.Duration) (count int, until time.Time, err error) {
	var row struct {
		Attempts  int
		ExpiresAt time.Time
	}
	now := s.now()
	err = s.transaction(ctx, func(tx *gorm.DB) error {
		if err := tx.Exec(`
			INSERT INTO login_attempts (hash, attempts, expires_at) VALUES (?, 1, ?)
			ON CONFLICT (hash) DO UPDATE SET
				attempts = CASE WHEN login_attempts.expires_at > ? THEN login_attempts.attempts + 1 ELSE 1 END,
				expires_at = CASE WHEN login_attempts.expires_at > ? THEN login_attempts.expires_at ELSE excluded.expires_at END`,
			string(of), now.Add(window), now, now).Error; err != nil {
			return err
		}
		return tx.Raw("SELECT attempts, expires_at FROM login_attempts WHERE hash = ?", string(of)).Scan(&row).Error
	})
	return row.Attempts, row.ExpiresAt, classify(err)
}

// RefundAttempt takes back one that has succeeded.
func (s *Store) RefundAttempt(ctx context.Context, of Attempts) error {
	return classify(s.writes.WithContext(ctx).Exec("UPDATE login_attempts SET attempts = attempts - 1 WHERE hash = ? AND attempts > 0", string(of)).Error)
}

// ForgetAttempts starts a count again.
func (s *Store) ForgetAttempts(ctx context.Context, of Attempts) error {
	return classify(forgetAttempts(s.writes.WithContext(ctx), of))
}

func forgetAttempts(db *gorm.DB, of Attempts) error {
	return db.Exec("DELETE FROM login_attempts WHERE hash = ?", string(of)).Error
}
