// Package store is flowai's record, in PostgreSQL or SQLite, and the only code
// that knows SQL. Writes that come from streams take a batch, and are harmless
// to repeat.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/libtnb/sqlite"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

const (
	// maxConnections is for each of the two pools.
	maxConnections = 6
	connectTimeout = 5 * time.Second
)

// Options configure a Store.
type Options struct {
	inspecting bool

	// URL is postgres://…, postgresql://… or sqlite://PATH.
	URL string
	// Key is the 32 bytes that encrypt secrets.
	Key []byte
	// PreviousKeys only decrypt.
	PreviousKeys [][]byte
	Now          func() time.Time
	// KeepSchema leaves the schema as it is found, even if there is none. Such a store serves only to back up and to restore.
	KeepSchema bool
}

// Store is a connection to the database. It is safe for concurrent use.
type Store struct {
	// writes also serves the look-ups that go with a write. SQLite takes one writer
	// at a time, so there they queue for one connection instead of polling for its lock.
	writes, reads *gorm.DB
	// file is the SQLite database; it is empty with PostgreSQL.
	file                 string
	vault                vault
	clock                func() time.Time
	deskTurn, reportTurn chan struct{}
	auditIDs             *rising
	keepSchema           bool
}

// Open connects and brings the schema up to date, safely beside other processes that do.
func Open(ctx context.Context, opts Options) (*Store, error) {
	vault, err := newVault(opts.Key, opts.PreviousKeys...)
	if err != nil {
		return nil, err
	}
	s := &Store{vault: vault, clock: opts.Now, auditIDs: &rising{}, deskTurn: make(chan struct{}, 1), reportTurn: make(chan struct{}, 1), keepSchema: opts.KeepSchema}
	if opts.inspecting {
		err = s.openToInspect(ctx, opts.URL)
	} else if file, found := strings.CutPrefix(opts.URL, "sqlite://"); found {
		err = s.openSQLite(ctx, file)
	} else {
		err = s.openPostgres(ctx, opts.URL)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func postgresConfig(address string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, errors.New("the database URL cannot be read") // err could quote the password
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	return config, nil
}

func sqliteSource(file, options string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(file)}).EscapedPath() + "?_time_format=sqlite&" + options
}

func (s *Store) openPostgres(ctx context.Context, address string) (err error) {
	config, err := postgresConfig(address)
	if err != nil {
		return err
	}
	// A plan that was cached while a table was empty would go on scanning it as it
	// grows. Writes only ever look rows up by key, so their plans are held to
	// that, and cached. Reads are planned each time.
	byKey := stdlib.OpenDB(*config.Copy(), stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; "+
			"SET jit = off; SET plan_cache_mode = force_generic_plan")
		return err
	}))
	if s.writes, err = connect(ctx, postgres.New(postgres.Config{Conn: byKey}), maxConnections); err != nil {
		return err
	}
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	planned := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		// Compiling a query, or starting workers for it, takes longer than any of ours runs.
		_, err := conn.Exec(ctx, "SET jit = off; SET max_parallel_workers_per_gather = 0")
		return err
	}))
	if s.reads, err = connect(ctx, postgres.New(postgres.Config{Conn: planned}), maxConnections); err != nil {
		return err
	}
	return s.migrate(ctx)
}

func (s *Store) openSQLite(ctx context.Context, file string) (err error) {
	s.file = file
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	// Even the switch to WAL fails, without waiting, if another process is making it.
	unlock, err := lockFile(ctx, file+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	// An entry leaves Redis once its row is committed, so a commit must reach the disk.
	source := sqliteSource(file, "_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)")
	if s.writes, err = connect(ctx, sqlite.Open(source), 1); err != nil {
		return err
	}
	if s.reads, err = connect(ctx, sqlite.Open(source), maxConnections); err != nil {
		return err
	}
	return s.migrate(ctx)
}

func connect(ctx context.Context, dialect gorm.Dialector, connections int) (*gorm.DB, error) {
	// GORM's log would hold what customers wrote.
	db, err := gorm.Open(dialect, &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true, DisableAutomaticPing: true})
	if err != nil {
		return nil, err
	}
	pool, err := db.DB()
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return db, nil
}

// Close disconnects.
func (s *Store) Close() error {
	var errs []error
	for _, db := range []*gorm.DB{s.reads, s.writes} {
		if db != nil {
			pool, _ := db.DB() // connect has seen this succeed
			errs = append(errs, pool.Close())
		}
	}
	return errors.Join(errs...)
}

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error {
	return classify(s.reads.WithContext(ctx).Exec("SELECT 1").Error)
}

func (s *Store) postgres() bool { return s.file == "" }

func (s *Store) now() time.Time { return s.clock().UTC().Truncate(time.Millisecond) }

func (s *Store) transaction(ctx context.Context, work func(tx *gorm.DB) error) error {
	return s.writes.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if s.postgres() {
			// A process that freezes in here must not keep its locks from the one that takes over.
			if err := tx.Exec("SET LOCAL idle_in_transaction_session_timeout = '5s'").Error; err != nil {
				return fmt.Errorf("begin: %w", err)
			}
		}
		return work(tx)
	})
}
