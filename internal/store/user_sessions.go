package store

import (
	"context"
	"crypto/rand"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

const (
	// SessionLifetime is how long a log-in lasts, however much it is used.
	SessionLifetime = 30 * 24 * time.Hour
	// sessionIdleness is how long one lasts unused.
	sessionIdleness = 7 * 24 * time.Hour
	// sessionGrain spares most requests a write.
	sessionGrain = 5 * time.Minute
)

// UserSession is one log-in. Only a hash of its cookie's token is kept.
type UserSession struct {
	ID, UserID, Hash             string
	Address, UserAgent           string
	CreatedAt, SeenAt, ExpiresAt time.Time
}

// StartSession logs a user in, and returns the token. It answers ErrNotFound if
// they are disabled, or their password is no longer the one that u has.
func (s *Store) StartSession(ctx context.Context, u User, address, userAgent string) (token string, err error) {
	token, now := rand.Text(), s.now()
	return token, s.withAccounts(ctx, func(tx *gorm.DB) error {
		if err := tx.Take(&User{}, "id = ? AND password_hash = ? AND NOT disabled", u.ID, u.PasswordHash).Error; err != nil {
			return err
		}
		return tx.Create(&UserSession{
			ID: ids.New(now), UserID: u.ID, Hash: hashOf(token), Address: message.Clean(address), UserAgent: message.Clean(userAgent),
			CreatedAt: now, SeenAt: now, ExpiresAt: now.Add(sessionIdleness),
		}).Error
	})
}

// LoggedIn is a user, with the session that a request has presented.
type LoggedIn struct {
	User
	SessionID                       string
	SessionCreatedAt, SessionSeenAt time.Time
}

// UserByToken finds who a cookie belongs to, and keeps its session from expiring as unused.
func (s *Store) UserByToken(ctx context.Context, token string) (u LoggedIn, err error) {
	now := s.now()
	err = s.reads.WithContext(ctx).Table("users").Joins("JOIN user_sessions s ON s.user_id = users.id").
		Select("users.*, s.id AS session_id, s.created_at AS session_created_at, s.seen_at AS session_seen_at").
		Take(&u, "s.hash = ? AND s.expires_at > ? AND NOT users.disabled", hashOf(token), now).Error
	if err == nil && now.Sub(u.SessionSeenAt) > sessionGrain {
		left := min(sessionIdleness, u.SessionCreatedAt.Add(SessionLifetime).Sub(now))
		// If this fails, the next request tries again.
		_ = s.writes.WithContext(ctx).Exec("UPDATE user_sessions SET seen_at = ?, expires_at = ? WHERE id = ?", now, now.Add(left), u.SessionID).Error
	}
	return u, classify(err)
}

// UserSessions lists a user's live sessions, newest first, before the one with the given id if that is not empty.
func (s *Store) UserSessions(ctx context.Context, userID, beforeID string, limit int) (sessions []UserSession, err error) {
	db := s.reads.WithContext(ctx).Where("user_id = ? AND expires_at > ?", userID, s.now()).Order("id DESC").Limit(limit)
	if beforeID != "" {
		db = db.Where("id < ?", message.Clean(beforeID))
	}
	err = db.Find(&sessions).Error
	return sessions, classify(err)
}

// EndSession ends one of a user's sessions.
func (s *Store) EndSession(ctx context.Context, userID, id string) error {
	result := s.writes.WithContext(ctx).Exec("DELETE FROM user_sessions WHERE user_id = ? AND id = ?", userID, message.Clean(id))
	if result.Error == nil && result.RowsAffected == 0 {
		return ErrNotFound
	}
	return classify(result.Error)
}

// EndSessions ends all of a user's sessions.
func (s *Store) EndSessions(ctx context.Context, userID string) error {
	return classify(s.writes.WithContext(ctx).Exec("DELETE FROM user_sessions WHERE user_id = ?", userID).Error)
}

// LiveCredentials returns those of the ids that are of a live session or of a key.
func (s *Store) LiveCredentials(ctx context.Context, among []string) (live []string, err error) {
	err = s.reads.WithContext(ctx).Raw("SELECT id FROM user_sessions WHERE id IN ? AND expires_at > ? UNION ALL SELECT id FROM api_keys WHERE id IN ?",
		among, s.now(), among).Scan(&live).Error
	return live, classify(err)
}

// PruneAccess deletes the sessions, links and counts of attempts that have expired, and the audit log from before a time.
func (s *Store) PruneAccess(ctx context.Context, auditBefore time.Time) error {
	db := s.writes.WithContext(ctx)
	for _, table := range []string{"user_sessions", "setup_links", "login_attempts"} {
		if err := db.Exec("DELETE FROM "+table+" WHERE expires_at <= ?", s.now()).Error; err != nil {
			return classify(err)
		}
	}
	return classify(db.Exec("DELETE FROM audit_log WHERE created_at < ?", auditBefore.UTC()).Error)
}
