package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"text/template"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
)

// Each migration is one template for both databases. A released one is never edited.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// columnTypes are the types that the two databases spell differently.
type columnTypes struct {
	ID, Time, Bytes string
	// Postgres is for the statements that only one of them has.
	Postgres bool
}

func dialectOf(postgres bool) (goose.Dialect, columnTypes) {
	if postgres {
		return goose.DialectPostgres, columnTypes{ID: `TEXT COLLATE "C"`, Time: "TIMESTAMPTZ", Bytes: "BYTEA", Postgres: true}
	}
	return goose.DialectSQLite3, columnTypes{ID: "TEXT", Time: "DATETIME", Bytes: "BLOB"}
}

// migrationLock is PostgreSQL's advisory lock for migrations: "flowai" in ASCII.
const migrationLock = 0x666c6f776169

func (s *Store) migrate(ctx context.Context) error {
	pool, err := s.reads.DB() // its planner is free to scan
	if err != nil {
		return err
	}
	dialect, types := dialectOf(s.postgres())
	migrations, err := loadMigrations(types)
	if err != nil {
		return err
	}

	// Most starts have nothing to do, and must not wait behind a lock for that.
	var version int
	_ = pool.QueryRowContext(ctx, "SELECT max(version_id) FROM goose_db_version").Scan(&version) // no table yet: 0
	latest := int(migrations[len(migrations)-1].Version)
	if version > latest {
		return fmt.Errorf("its schema is at version %d and this flowai knows only %d: run a newer flowai", version, latest)
	}
	if version == latest || s.keepSchema {
		return nil
	}
	if s.postgres() {
		// The lock goes with this transaction, however the process ends.
		lock, err := pool.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = lock.Rollback() }()
		if _, err := lock.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err != nil {
			return err
		}
	}
	provider, err := goose.NewProvider(dialect, pool, nil, goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	return nil
}

func loadMigrations(types columnTypes) ([]*goose.Migration, error) {
	names, err := fs.Glob(migrationFiles, "migrations/*.sql")
	if err != nil {
		return nil, err
	}
	var migrations []*goose.Migration
	for _, name := range names {
		version, err := goose.NumericComponent(name)
		if err != nil {
			return nil, err
		}
		up := func(ctx context.Context, tx *sql.Tx) error {
			statements, err := renderMigration(name, types)
			if err == nil {
				_, err = tx.ExecContext(ctx, statements)
			}
			return err
		}
		migrations = append(migrations, goose.NewGoMigration(version, &goose.GoFunc{RunTx: up}, nil))
	}
	return migrations, nil
}

func renderMigration(name string, types columnTypes) (string, error) {
	source, err := template.ParseFS(migrationFiles, name)
	if err != nil {
		return "", err
	}
	var statements strings.Builder
	err = source.Execute(&statements, types)
	return statements.String(), err
}

func lockFile(ctx context.Context, path string) (unlock func(), err error) {
	lock := flock.New(path)
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}
