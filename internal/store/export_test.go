package store

import (
	"context"
	"database/sql"

	"github.com/pressly/goose/v3"
)

// MigrateTo gives an empty database the schema of an earlier release.
func MigrateTo(ctx context.Context, db *sql.DB, postgres bool, version int64) error {
	dialect, types := dialectOf(postgres)
	migrations, err := loadMigrations(types)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, nil, goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true))
	if err == nil {
		_, err = provider.UpTo(ctx, version)
	}
	return err
}

// HeldTables names the tables that export and erasure cover, and says of each whether a merge moves its rows.
func HeldTables() map[string]bool {
	tables := map[string]bool{}
	for _, h := range holdings() {
		tables[h.table] = tables[h.table] || h.moves
	}
	return tables
}

// SealedColumns names, as table.column, those that a rotation of the key covers.
func SealedColumns() (names []string) {
	for _, c := range sealedColumns() {
		names = append(names, c.table+"."+c.column)
	}
	return names
}
