//go:build unix

package store_test

import (
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/testserver"
)

func TestAScratchSchemaLeavesItsDatabaseAsItWas(t *testing.T) {
	t.Parallel()
	ctx, url := t.Context(), testserver.StartPostgres(t).NewDatabase(t)
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	// The second finds the first's tables, which are no sign of real use.
	var scratches []*store.Scratch
	for range 2 {
		scratch, err := store.NewScratch(ctx, url)
		check(err)
		s, err := store.Open(ctx, store.Options{URL: scratch.URL, Key: make([]byte, 32), Now: time.Now})
		check(err)
		check(s.Close())
		scratches = append(scratches, scratch)
	}
	for _, scratch := range scratches {
		check(scratch.Drop(ctx))
	}
	conn, err := pgx.Connect(ctx, url)
	check(err)
	defer conn.Close(ctx)
	var tables int
	check(conn.QueryRow(ctx, "SELECT count(*) FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')").Scan(&tables))
	if tables != 0 {
		t.Errorf("%d tables are left", tables)
	}
}
