package store

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"
	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// A batch is rows that a statement reads as the table "batch". They travel as
// one JSON parameter, so the statement is the same for any number of them and
// nothing that users wrote is ever part of its text.
type batch struct {
	// columns are "name type" in PostgreSQL's terms.
	columns []string
	rows    [][]any
}

func newBatch(columns ...string) *batch { return &batch{columns: columns} }

// add appends a row. A nil value, or a zero time, is NULL.
func (b *batch) add(values ...any) {
	for i, value := range values {
		switch value := value.(type) {
		case string:
			values[i] = message.Clean(value)
		case time.Time:
			values[i] = nil
			if !value.IsZero() {
				// As the SQLite driver writes times, so that they compare as text.
				values[i] = value.UTC().Format("2006-01-02 15:04:05.999-07:00")
			}
		}
	}
	b.rows = append(b.rows, values)
}

// orNull makes the zero value NULL.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

// run executes a statement over the batch, unless that is empty. If into is
// not nil, it points to a slice for the rows that the statement returns.
func (b *batch) run(db *gorm.DB, into any, statement string) error {
	if len(b.rows) == 0 {
		return nil
	}
	encoded, err := json.Marshal(b.rows)
	if err != nil {
		return err
	}
	column, source := "value->>%[1]d AS %[2]s", "json_each(?)"
	if db.Name() == "postgres" {
		column, source = "CAST(value->>%[1]d AS %[3]s) AS %[2]s", "jsonb_array_elements(CAST(? AS jsonb))"
	}
	selected := make([]string, len(b.columns))
	for i, definition := range b.columns {
		name, kind, _ := strings.Cut(definition, " ")
		selected[i] = fmt.Sprintf(column, i, name, kind)
	}
	statement = "WITH batch AS (SELECT " + strings.Join(selected, ", ") + " FROM " + source + ") " + statement
	if into == nil {
		return db.Exec(statement, string(encoded)).Error
	}
	return db.Raw(statement, string(encoded)).Scan(into).Error
}

// sortedKeys gives all processes one order in which to lock rows, so that they seldom deadlock.
func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// insert adds the rows to a table with the same columns, ignoring those that it has.
func (b *batch) insert(db *gorm.DB, table string) error {
	names := make([]string, len(b.columns))
	for i, definition := range b.columns {
		names[i], _, _ = strings.Cut(definition, " ")
	}
	return b.run(db, nil, "INSERT INTO "+table+" ("+strings.Join(names, ", ")+") SELECT * FROM batch WHERE true ON CONFLICT DO NOTHING")
}
