package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"
)

// Snapshot is the whole database as of one instant. It keeps no writer waiting.
type Snapshot struct {
	Schema int64
	Tables []Table
	// Others names the tables that flowai did not make. It has none of them.
	Others []string

	store *Store
	tx    *gorm.DB
}

// Snapshot takes one, which must be closed.
func (s *Store) Snapshot(ctx context.Context) (*Snapshot, error) {
	options := &sql.TxOptions{ReadOnly: true}
	if s.postgres() {
		options.Isolation = sql.LevelRepeatableRead
	}
	snapshot := &Snapshot{store: s, tx: s.reads.WithContext(ctx).Begin(options)}
	if snapshot.tx.Error != nil {
		return nil, snapshot.tx.Error
	}
	if err := snapshot.describe(); err != nil {
		snapshot.Close()
		return nil, err
	}
	return snapshot, nil
}

// unhurried lifts, for one transaction, the limits that a server may set on PostgreSQL's.
const unhurried = "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"

func (s *Snapshot) describe() (err error) {
	if s.store.postgres() {
		// A migration that queued for our tables would have every write queue behind it. This way it waits before it begins.
		var free bool
		if err := errors.Join(s.tx.Exec(unhurried).Error, s.tx.Raw("SELECT pg_try_advisory_xact_lock_shared(?)", int64(migrationLock)).Scan(&free).Error); err != nil {
			return err
		} else if !free {
			return errors.New("the database is being migrated or restored; try again when that is done")
		}
	}
	c := catalog{s.tx, s.store.postgres()}
	if s.Schema, err = c.version(); err != nil {
		return err
	}
	if _, s.Others, err = c.tableNames(); err != nil {
		return err
	}
	s.Tables, err = c.tables()
	return err
}

// Close ends it, and is harmless twice.
func (s *Snapshot) Close() { s.tx.Rollback() }

func (s *Snapshot) has(table string) bool {
	return slices.ContainsFunc(s.Tables, func(t Table) bool { return t.Name == table })
}

// Rows passes each row of one of Tables. The slice is used again for the next.
func (s *Snapshot) Rows(t Table, each func(row []any) error) error {
	selected, row, places := make([]string, len(t.Columns)), make([]any, len(t.Columns)), make([]any, len(t.Columns))
	for i, c := range t.Columns {
		if selected[i], places[i] = quoted(c.Name), &row[i]; c.words {
			selected[i] = "array_to_string(tsvector_to_array(" + selected[i] + "), ' ')"
		}
	}
	rows, err := s.tx.Raw("SELECT " + strings.Join(selected, ", ") + " FROM " + quoted(t.Name)).Rows()
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := rows.Scan(places...); err != nil {
			return err
		}
		for i, c := range t.Columns {
			if row[i], err = asKind(c.Kind, row[i]); err != nil {
				return fmt.Errorf("%s.%s %w", t.Name, c.Name, err)
			}
		}
		if err := each(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

// asKind is for SQLite, which has no booleans and lets any column hold anything.
func asKind(kind Kind, value any) (any, error) {
	fits := false
	switch v := value.(type) {
	case nil:
		fits = true
	case string:
		if fits = kind == KindText; kind == KindBytes {
			return []byte(v), nil
		}
	case []byte:
		if kind == KindText {
			return string(v), nil
		} else if kind == KindBytes && v == nil {
			return []byte{}, nil
		}
		fits = kind == KindBytes
	case int64:
		if fits = kind == KindInteger; kind == KindBoolean {
			return v != 0, nil
		}
	case time.Time:
		value, fits = v.UTC(), kind == KindTime
	case float64:
		fits = kind == KindReal
	case bool:
		fits = kind == KindBoolean
	}
	if !fits {
		return nil, fmt.Errorf("holds a value that is not of its type, %s", kind)
	}
	return value, nil
}

// CountKeys adds its encrypted values.
func (s *Snapshot) CountKeys(use KeyUse) error {
	for _, c := range sealedColumns() {
		if s.has(c.table) {
			if err := s.store.countKeys(s.tx, c, use); err != nil {
				return err
			}
		}
	}
	return nil
}

// StoredFiles passes the id of each file that has its bytes in the blob store.
func (s *Snapshot) StoredFiles(each func(id string)) error {
	if !s.has("files") {
		return nil
	}
	var id string
	return eachRow(s.tx.Raw("SELECT id FROM files WHERE status = ?", FileStored), []any{&id}, func() { each(id) })
}

// HasSchema reports whether any migration has run. Only a store with KeepSchema can lack them all.
func (s *Store) HasSchema(ctx context.Context) (bool, error) {
	version, err := catalog{s.reads.WithContext(ctx), s.postgres()}.version()
	return version > 0, err
}
