package store

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
)

// Kind is a type of column in terms that both databases have. A backup stores it.
type Kind string

// The kinds, with the Go type of a value that is not nil.
const (
	KindText    Kind = "text"    // string
	KindInteger Kind = "integer" // int64
	KindReal    Kind = "real"    // float64
	KindBoolean Kind = "boolean" // bool
	KindTime    Kind = "time"    // time.Time
	KindBytes   Kind = "bytes"   // []byte
)

// Table describes one of flowai's, in the same way on both databases.
type Table struct {
	Name    string   `json:"name"`
	Columns []Column `json:"columns"`
}

// Column is one of a table's.
type Column struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// words marks PostgreSQL's tsvector, whose text is its words with spaces between them.
	words bool
}

func (t Table) columnList() string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = quoted(c.Name)
	}
	return strings.Join(names, ", ")
}

func quoted(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func kindOf(declared string) (kind Kind, known bool) {
	kind, known = map[string]Kind{
		"text": KindText, "tsvector": KindText, "integer": KindInteger, "bigint": KindInteger, "smallint": KindInteger,
		"real": KindReal, "double precision": KindReal, "boolean": KindBoolean,
		"datetime": KindTime, "timestamp with time zone": KindTime, "blob": KindBytes, "bytea": KindBytes,
	}[strings.ToLower(declared)]
	return kind, known
}

// A migration is a file's statements, for one of the databases.
type migration struct {
	version    int64
	statements string
}

func renderedMigrations(postgres bool) (all []migration, err error) {
	_, types := dialectOf(postgres)
	names, err := fs.Glob(migrationFiles, "migrations/*.sql")
	for _, name := range names {
		var m migration
		if m.version, err = goose.NumericComponent(name); err != nil {
			return nil, err
		}
		if m.statements, err = renderMigration(name, types); err != nil {
			return nil, err
		}
		all = append(all, m)
	}
	return all, err
}

// LatestSchema is the version of the schema that this release migrates to.
func LatestSchema() int64 {
	migrations, _ := loadMigrations(columnTypes{}) // they are built in, and every test reads them
	return migrations[len(migrations)-1].Version
}

// A catalog is what a database says of itself.
type catalog struct {
	db       *gorm.DB
	postgres bool
}

// pick runs the query for this database, and lists its one column.
func (c catalog) pick(onPostgres, onSQLite string, args ...any) (values []string, err error) {
	query := onSQLite
	if c.postgres {
		query = onPostgres
	}
	if query != "" {
		err = c.db.Raw(query, args...).Scan(&values).Error
	}
	return values, err
}

// tableNames parts the tables that migrations make from those that somebody else has made. Neither has goose's, or an FTS5 index.
func (c catalog) tableNames() (ours, others []string, err error) {
	migrations, err := renderedMigrations(c.postgres)
	if err != nil {
		return nil, nil, err
	}
	made, naming := map[string]bool{}, regexp.MustCompile(`(?i)(?:CREATE TABLE(?: IF NOT EXISTS)?|RENAME TO) (\w+)`)
	for _, m := range migrations {
		for _, match := range naming.FindAllStringSubmatch(m.statements, -1) {
			made[match[1]] = true
		}
	}
	names, err := c.pick(`SELECT CAST(tablename AS text) FROM pg_tables WHERE schemaname = current_schema()`,
		`SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite_%'`)
	for _, name := range slices.Sorted(slices.Values(names)) {
		if made[name] {
			ours = append(ours, name)
		} else if name != goose.DefaultTablename {
			others = append(others, name)
		}
	}
	return ours, others, err
}

// version is 0 if no migration has run.
func (c catalog) version() (version int64, err error) {
	found, err := c.pick(`SELECT 'found' FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?`,
		`SELECT 'found' FROM sqlite_master WHERE name = ?`, goose.DefaultTablename)
	if err == nil && len(found) > 0 {
		err = c.db.Raw("SELECT COALESCE(max(version_id), 0) FROM " + goose.DefaultTablename).Scan(&version).Error
	}
	return version, err
}

// tables describes flowai's, each after those that it refers to.
func (c catalog) tables() (tables []Table, err error) {
	names, _, err := c.tableNames()
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	var visit func(names []string) error
	visit = func(names []string) error {
		for _, name := range names {
			if seen[name] {
				continue
			}
			seen[name] = true
			parents, err := c.pick(`SELECT CAST(CAST(confrelid AS regclass) AS text) FROM pg_constraint WHERE contype = 'f' AND conrelid = to_regclass(?) ORDER BY 1`,
				`SELECT "table" FROM pragma_foreign_key_list(?) ORDER BY 1`, name)
			if err == nil {
				err = visit(parents)
			}
			if err != nil {
				return err
			}
			table, err := c.table(name)
			if tables = append(tables, table); err != nil {
				return err
			}
		}
		return nil
	}
	err = visit(names)
	return tables, err
}

func (c catalog) table(name string) (Table, error) {
	table := Table{Name: name}
	columns, err := c.pick(`SELECT attname || ' ' || format_type(atttypid, NULL) FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
		`SELECT name || ' ' || type FROM pragma_table_info(?) ORDER BY cid`, name)
	for _, column := range columns {
		column, declared, _ := strings.Cut(column, " ")
		kind, known := kindOf(declared)
		switch {
		case !known:
			return table, fmt.Errorf("%s.%s is of the type %s, which a backup cannot hold", name, column, declared)
		case column == "number" && strings.HasSuffix(name, "_words"): // only SQLite has it, and makes it up
		default:
			table.Columns = append(table.Columns, Column{Name: column, Kind: kind, words: declared == "tsvector"})
		}
	}
	return table, err
}
