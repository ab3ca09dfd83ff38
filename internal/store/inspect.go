package store

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/libtnb/sqlite"
	"gorm.io/driver/postgres"

	"github.com/flowai/flowai/internal/resource"
)

// Inspect connects only to read. It creates and migrates nothing, so the schema may be of any version, or absent.
func Inspect(ctx context.Context, opts Options) (*Store, error) {
	opts.inspecting = true
	return Open(ctx, opts)
}

func (s *Store) openToInspect(ctx context.Context, address string) (err error) {
	if file, found := strings.CutPrefix(address, "sqlite://"); found {
		if _, err := os.Stat(file); err != nil {
			return err
		}
		// With mode=ro, SQLite would leave the files of its log behind.
		source := sqliteSource(file, "mode=rw&_pragma=busy_timeout(5000)&_pragma=query_only(1)")
		s.file = file
		s.reads, err = connect(ctx, sqlite.Open(source), maxConnections)
		return err
	}
	config, err := postgresConfig(address)
	if err != nil {
		return err
	}
	const connections = 2 // the server may be short of them
	s.reads, err = connect(ctx, postgres.New(postgres.Config{Conn: stdlib.OpenDB(*config)}), connections)
	return err
}

// Server is what the database says of itself.
type Server struct {
	// Version names the product too.
	Version string
	// Schema is 0 in a database that flowai has never used. KnownSchema is this release's.
	Schema, KnownSchema int
	// Installation is empty until a command has used the database.
	Installation string

	// Postgres has its settings that flowai depends on. It is nil with SQLite.
	Postgres map[string]string
	// FreeConnections is how many more PostgreSQL would take.
	FreeConnections int
}

// ConnectionsPerProcess is the most that one opens.
const ConnectionsPerProcess = 2 * maxConnections

// Server reads that.
func (s *Store) Server(ctx context.Context) (server Server, err error) {
	db := s.reads.WithContext(ctx)
	read := func(into any, query string) {
		if err == nil {
			err = db.Raw(query).Scan(into).Error
		}
	}
	var used bool
	if s.postgres() {
		var settings []struct{ Name, Setting string }
		read(&server.Version, "SELECT 'PostgreSQL ' || split_part(current_setting('server_version'), ' ', 1)")
		read(&used, "SELECT to_regclass('goose_db_version') IS NOT NULL")
		read(&settings, "SELECT name, setting FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit', 'full_page_writes', 'transaction_read_only')")
		read(&server.FreeConnections, `SELECT current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int
			- (SELECT sum(numbackends) FROM pg_stat_database)::int`)
		server.Postgres = map[string]string{}
		for _, setting := range settings {
			server.Postgres[setting.Name] = setting.Setting
		}
	} else {
		read(&server.Version, "SELECT 'SQLite ' || sqlite_version()")
		read(&used, "SELECT count(*) > 0 FROM sqlite_master WHERE name = 'goose_db_version'")
	}
	if used {
		read(&server.Schema, "SELECT COALESCE(max(version_id), 0) FROM goose_db_version")
	}
	if err == nil && server.Schema > 0 {
		server.Installation, err = fact(db, factID)
	}
	if err != nil {
		return Server{}, err
	}
	migrations, err := loadMigrations(columnTypes{})
	if err != nil {
		return Server{}, err
	}
	server.KnownSchema = int(migrations[len(migrations)-1].Version)
	return server, nil
}

// Time reads PostgreSQL's clock.
func (s *Store) Time(ctx context.Context) (now time.Time, err error) {
	err = s.reads.WithContext(ctx).Raw("SELECT clock_timestamp()").Scan(&now).Error
	return now, err
}

// Damage reads the whole of a SQLite file, and describes the first fault in it, if any.
func (s *Store) Damage(ctx context.Context) (string, error) {
	var verdict string
	if err := s.reads.WithContext(ctx).Raw("PRAGMA quick_check(1)").Scan(&verdict).Error; ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return err.Error(), nil // some damage stops the check itself
	}
	return strings.TrimPrefix(verdict, "ok"), nil
}

// TryKey counts the secrets of resources and of flowai's own that the key opens, and those that it does not.
func (s *Store) TryKey(ctx context.Context) (opened, closed int, err error) {
	db := s.reads.WithContext(ctx)
	var resources []resourceRow
	var entries []vaultEntry
	if err := errors.Join(db.Select("kind, name, secrets").Find(&resources, "secrets IS NOT NULL").Error, db.Find(&entries).Error); err != nil {
		return 0, 0, err
	}
	for _, row := range resources {
		entries = append(entries, vaultEntry{Name: resource.Ref{Kind: row.Kind, Name: row.Name}.String(), Sealed: row.Secrets})
	}
	for _, entry := range entries {
		if _, err := s.vault.open(entry.Name, entry.Sealed); err != nil {
			closed++
		} else if len(entry.Sealed) > 0 {
			opened++
		}
	}
	return opened, closed, nil
}
