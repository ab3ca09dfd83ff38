package store

import (
	"errors"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
	"gorm.io/gorm"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrNotFound means that no row has the given id or name.
var ErrNotFound = errors.New("not found")

// unavailable is a failure that says nothing against the data.
type unavailable struct{ error }

func (u unavailable) Unwrap() error { return u.error }

// Outage tells a consumer to wait instead of counting an attempt.
func (unavailable) Outage() bool { return true }

// classify blames the data only where the database does. Anything else (no
// connection, a full disk, a deadlock, a revoked grant) would fail every entry
// alike, and giving those up would help nobody.
func classify(err error) error {
	switch {
	case err == nil || blamesData(err):
		return err
	case errors.Is(err, gorm.ErrRecordNotFound):
		return ErrNotFound
	}
	return unavailable{err}
}

func blamesData(err error) bool {
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
		const badValue, brokenConstraint, pastLimit = "22", "23", "54"
		return slices.Contains([]string{badValue, brokenConstraint, pastLimit}, cause.Code[:2])
	}
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && slices.Contains([]int{sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_MISMATCH}, cause.Code()&0xff)
}

// lostRace reports whether another process has added, merged or erased a contact since it was looked up.
func lostRace(err error) bool {
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok && cause.Code == "23503" {
		return true
	}
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && cause.Code() == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY || isDuplicate(err)
}

func isDuplicate(err error) bool {
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
		return cause.Code == "23505"
	}
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && (cause.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE || cause.Code() == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY)
}
