package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
	"gorm.io/gorm"
)

const factRestore = "restored_by"

// Restoration is the one transaction that fills a database from a backup, schema and all.
// Until Commit nothing shows of it, however the process ends.
type Restoration struct {
	// Installation is the id that the database has now, and RestoredBy the mark of the restore that filled it. Either may be empty.
	Installation, RestoredBy string
	// Occupied says what the database holds that a restore would destroy. It is empty if there is nothing.
	Occupied string

	store *Store
	conn  *sql.Conn
	tx    *sql.Tx
	catalog
}

// BeginRestoration looks at the database, and changes nothing yet. The store must have been opened with KeepSchema.
func (s *Store) BeginRestoration(ctx context.Context) (*Restoration, error) {
	pool, err := s.reads.DB() // its planner is free to scan
	if err != nil {
		return nil, err
	}
	r := &Restoration{store: s}
	if r.conn, err = pool.Conn(ctx); err != nil {
		return nil, err
	}
	if r.tx, err = r.conn.BeginTx(ctx, nil); err != nil {
		return nil, errors.Join(err, r.conn.Close())
	}
	r.catalog = catalog{s.reads.Session(&gorm.Session{Context: ctx}), s.postgres()}
	r.db.Statement.ConnPool = r.tx
	if err := r.inspect(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// ownDoing selects, by table, the rows that flowai writes by merely being started.
func ownDoing(table string) string {
	switch table {
	case "installation", "setup_links", "login_attempts", "leases", "alerts", "alert_notices":
		return "TRUE"
	case "vault_entries":
		return "name LIKE 'signing/%'"
	}
	return "FALSE"
}

func (r *Restoration) inspect() error {
	if r.postgres {
		var free bool
		if err := errors.Join(r.db.Exec(unhurried).Error, r.db.Raw("SELECT pg_try_advisory_xact_lock(?)", int64(migrationLock)).Scan(&free).Error); err != nil {
			return err
		} else if !free {
			return errors.New("the database is being migrated, backed up or restored by another process")
		}
	}
	version, err := r.version()
	if err != nil {
		return err
	}
	ours, others, err := r.tableNames()
	if err != nil {
		return err
	}
	if version == 0 || !slices.Contains(ours, "installation") {
		ours, others = nil, append(others, ours...)
	} else {
		var failed error
		r.Installation, err = fact(r.db, factID)
		if r.RestoredBy, failed = fact(r.db, factRestore); err != nil || failed != nil {
			return errors.Join(err, failed)
		}
	}
	if len(others) > 0 {
		r.Occupied = "the table " + others[0]
		return nil
	}
	for _, table := range ours {
		var found []int
		if err := r.db.Raw("SELECT 1 FROM " + quoted(table) + " WHERE NOT (" + ownDoing(table) + ") LIMIT 1").Scan(&found).Error; err != nil {
			return err
		} else if len(found) > 0 {
			r.Occupied = "rows in " + table
			break
		}
	}
	return nil
}

// Rows gives a table's rows to each, with the columns in the order of t. The slice may be used again for the next.
type Rows func(t Table, each func(row []any) error) error

// Load makes the schema of the given version, fills its tables, and migrates it on to this release's.
func (r *Restoration) Load(ctx context.Context, schema int64, saved []Table, rows Rows) error {
	if r.Occupied != "" {
		return errors.New("the database has " + r.Occupied)
	}
	if err := r.dropUnusedSchema(ctx); err != nil {
		return err
	}
	if err := r.migrate(ctx, 0, schema); err != nil {
		return err
	}
	tables, err := r.tables()
	if err != nil {
		return err
	}
	// What the triggers would write is in the backup already, and an index is made faster whole than row by row.
	putBack, err := r.setAsideTriggersAndIndexes(ctx)
	if err != nil {
		return err
	}
	if len(tables) != len(saved) {
		return fmt.Errorf("the backup has %d tables, and version %d of the schema has %d", len(saved), schema, len(tables))
	}
	for _, table := range tables {
		i := slices.IndexFunc(saved, func(t Table) bool { return t.Name == table.Name })
		if i < 0 || !slices.Equal(outline(table), outline(saved[i])) {
			return fmt.Errorf("the backup's table %s is not as version %d of the schema has it", table.Name, schema)
		}
		if err := r.fill(ctx, saved[i], rows); err != nil {
			return fmt.Errorf("fill %s: %w", table.Name, err)
		}
	}
	if err := r.execAll(ctx, putBack); err != nil {
		return err
	}
	return r.migrate(ctx, schema, LatestSchema())
}

func outline(t Table) (columns []string) {
	for _, c := range t.Columns {
		columns = append(columns, c.Name+" "+string(c.Kind))
	}
	slices.Sort(columns)
	return columns
}

func (r *Restoration) execAll(ctx context.Context, statements []string) error {
	for _, statement := range statements {
		if _, err := r.tx.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// statements runs queries whose rows are statements. Each is a pair: for PostgreSQL, and for SQLite.
func (r *Restoration) statements(queries ...[2]string) (all []string, err error) {
	for _, query := range queries {
		some, err := r.pick(query[0], query[1])
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

const (
	// inSchema narrows PostgreSQL's pg_class, as c, to where flowai's tables are.
	inSchema     = "c.relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
	userTriggers = "pg_trigger JOIN pg_class c ON c.oid = tgrelid WHERE NOT tgisinternal AND " + inSchema
	freeIndexes  = "pg_index JOIN pg_class c ON c.oid = indrelid WHERE NOT EXISTS (SELECT 1 FROM pg_constraint WHERE conindid = indexrelid) AND " + inSchema
	// SQLite's own indexes, for constraints, have no sql.
	sqliteExtras = "sqlite_master WHERE type IN ('index', 'trigger') AND sql IS NOT NULL"
	sqliteFTS    = "pragma_table_list WHERE schema = 'main' AND type = 'virtual'"
)

// dropUnusedSchema removes what a flowai that was started, and never used, has made.
func (r *Restoration) dropUnusedSchema(ctx context.Context) error {
	tables, err := r.tables()
	if err != nil {
		return err
	}
	drops, err := r.statements(
		[2]string{"SELECT DISTINCT 'DROP FUNCTION ' || CAST(tgfoid AS regprocedure) || ' CASCADE' FROM " + userTriggers, "SELECT 'DROP TABLE ' || name FROM " + sqliteFTS})
	if err != nil {
		return err
	}
	for _, table := range slices.Backward(tables) {
		drops = append(drops, "DROP TABLE "+quoted(table.Name))
	}
	return r.execAll(ctx, append(drops, "DROP TABLE IF EXISTS "+goose.DefaultTablename))
}

// migrate is goose's work without goose's transactions, which would each commit.
func (r *Restoration) migrate(ctx context.Context, from, to int64) error {
	dialect, _ := dialectOf(r.postgres)
	versions, err := database.NewStore(dialect, goose.DefaultTablename)
	if err != nil {
		return err
	}
	if from == 0 {
		if err := errors.Join(versions.CreateVersionTable(ctx, r.tx), versions.Insert(ctx, r.tx, database.InsertRequest{})); err != nil {
			return err
		}
	}
	migrations, err := renderedMigrations(r.postgres)
	for _, m := range migrations {
		if m.version <= from || m.version > to {
			continue
		}
		if _, err := r.tx.ExecContext(ctx, m.statements); err != nil {
			return fmt.Errorf("migrate to version %d: %w", m.version, err)
		}
		if err := versions.Insert(ctx, r.tx, database.InsertRequest{Version: m.version}); err != nil {
			return err
		}
	}
	return err
}

// setAsideTriggersAndIndexes returns what brings them back, with all else that follows from the rows.
func (r *Restoration) setAsideTriggersAndIndexes(ctx context.Context) (putBack []string, err error) {
	putBack, err = r.statements(
		[2]string{"SELECT pg_get_indexdef(indexrelid) FROM " + freeIndexes, "SELECT sql FROM " + sqliteExtras + " ORDER BY rowid"},
		[2]string{"SELECT pg_get_triggerdef(pg_trigger.oid) FROM " + userTriggers, "SELECT 'INSERT INTO ' || name || ' (' || name || ') VALUES (''rebuild'')' FROM " + sqliteFTS},
		[2]string{`SELECT format('SELECT setval(pg_get_serial_sequence(%L, %L), max(%I)) FROM %I', relname, attname, attname, relname)
			FROM pg_attribute JOIN pg_class c ON c.oid = attrelid WHERE attidentity <> '' AND relkind = 'r' AND ` + inSchema},
	)
	if err != nil {
		return nil, err
	}
	drops, err := r.statements(
		[2]string{"SELECT 'DROP INDEX ' || CAST(indexrelid AS regclass) FROM " + freeIndexes, "SELECT 'DROP ' || type || ' ' || name FROM " + sqliteExtras},
		[2]string{"SELECT format('DROP TRIGGER %I ON %I', tgname, relname) FROM " + userTriggers},
	)
	if err != nil {
		return nil, err
	}
	return putBack, r.execAll(ctx, drops)
}

func (r *Restoration) fill(ctx context.Context, t Table, rows Rows) error {
	// A migration may have put rows there, which the backup has too.
	if _, err := r.tx.ExecContext(ctx, "DELETE FROM "+quoted(t.Name)); err != nil { //nolint:gosec // a quoted name from our own schema
		return err
	}
	if r.postgres {
		return copyRows(ctx, r.conn, t, rows)
	}
	insert, err := r.tx.PrepareContext(ctx, "INSERT INTO "+quoted(t.Name)+" ("+t.columnList()+") VALUES (?"+strings.Repeat(", ?", len(t.Columns)-1)+")") //nolint:gosec // quoted names from our own schema
	if err != nil {
		return err
	}
	defer insert.Close()
	// The driver watches a context with a goroutine for each statement. The transaction still ends with ctx.
	unwatched := context.WithoutCancel(ctx)
	return rows(t, func(row []any) error {
		_, err := insert.ExecContext(unwatched, row...)
		return err
	})
}

// Commit makes it all count, and leaves a mark by which the same restore will know its work.
func (r *Restoration) Commit(mark string) error {
	// The holders of these leases ran elsewhere.
	if err := r.db.Exec("DELETE FROM leases").Error; err != nil {
		return err
	}
	if err := r.db.Exec("INSERT INTO installation (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value", factRestore, mark).Error; err != nil {
		return err
	}
	return r.tx.Commit()
}

// Close undoes all that has not been committed.
func (r *Restoration) Close() {
	_ = r.tx.Rollback()
	_ = r.conn.Close()
}
