package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/testserver"
)

func (d database) openAsItIs(t *testing.T) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), store.Options{URL: string(d), Key: bytes.Repeat([]byte{1}, 32), Now: func() time.Time { return noon }, KeepSchema: true})
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func snapshotOf(t *testing.T, s *store.Store) *store.Snapshot {
	t.Helper()
	snapshot, err := s.Snapshot(t.Context())
	check(t, err)
	t.Cleanup(snapshot.Close)
	return snapshot
}

// awkwardRow has, in each column, a value that is easily spoiled. A text is one word, as some are indexed as words.
func awkwardRow(table store.Table) (row []any) {
	for _, c := range table.Columns {
		value := map[store.Kind]any{
			store.KindText: "pão🥖\"\t\\N\r\n", store.KindInteger: int64(1<<31 - 1), store.KindReal: 0.1, store.KindBoolean: true,
			store.KindTime: noon.Add(120 * time.Millisecond), store.KindBytes: []byte("\x00\xff\\x"),
		}[c.Kind]
		switch {
		case c.Name == "words":
			value = "0h0pao 42 pão"
		case c.Name == "duration_ms":
			value = int64(1<<53 + 1)
		case c.Name == "payload" && c.Kind == store.KindBytes:
			value = []byte{}
		case c.Name == "error":
			value = nil
		}
		row = append(row, value)
	}
	return row
}

// A table that a later migration adds is covered here by itself, and fails if a backup would leave it out or spoil it.
func TestEveryTableOfBothDatabasesGoesThroughABackupUnchanged(t *testing.T) {
	t.Parallel()
	postgres := testserver.StartPostgres(t)
	newSQLite := func() database { return database("sqlite://" + filepath.Join(t.TempDir(), "flowai.db")) }
	described := snapshotOf(t, newSQLite().open(t))
	equal(t, "the tables that a backup leaves out", strings.Join(described.Others, " "), "")
	var encrypted []string
	for _, table := range described.Tables {
		for _, c := range table.Columns {
			if c.Kind == store.KindBytes {
				encrypted = append(encrypted, table.Name+"."+c.Name)
			}
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(encrypted)), slices.Sorted(slices.Values(store.SealedColumns()))); diff != "" {
		t.Errorf("a rotation of the key must know every column of bytes:\n%s", diff)
	}

	for _, d := range []database{newSQLite(), database(postgres.NewDatabase(t))} {
		// Every table has one row with the same values, which thus also satisfy the foreign keys.
		load := func(rows store.Rows) error {
			r, err := d.openAsItIs(t).BeginRestoration(t.Context())
			check(t, err)
			defer r.Close()
			if err := r.Load(t.Context(), described.Schema, described.Tables, rows); err != nil {
				return err
			}
			return r.Commit("mark")
		}
		_, err := d.open(t).SigningKey(t.Context(), "as a start would")
		check(t, err)
		errBroken := errors.New("broken")
		if err := load(func(table store.Table, each func([]any) error) error {
			if table.Name == "tickets" {
				return errBroken
			}
			return each(awkwardRow(table))
		}); !errors.Is(err, errBroken) {
			t.Fatalf("a load that breaks off gave %v", err)
		}
		check(t, load(func(table store.Table, each func([]any) error) error { return each(awkwardRow(table)) }))

		snapshot := snapshotOf(t, d.open(t))
		equal(t, "the tables that a backup leaves out", strings.Join(snapshot.Others, " "), "")
		equal(t, "the tables", fmt.Sprint(len(snapshot.Tables)), fmt.Sprint(len(described.Tables)))
		for _, table := range snapshot.Tables {
			var got [][]any
			check(t, snapshot.Rows(table, func(row []any) error {
				got = append(got, slices.Clone(row))
				return nil
			}))
			// Commit writes to these two. That the backlogs have no more shows that no trigger has fired.
			if diff := cmp.Diff([][]any{awkwardRow(table)}, got); diff != "" && table.Name != "installation" && table.Name != "leases" {
				t.Errorf("%s in %.8s (-want +got):\n%s", table.Name, d, diff)
			}
		}
		snapshot.Close()

		// The triggers are back, and what numbers rows goes on from the highest.
		d.value(t, "INSERT INTO contacts (id, name, created_at) VALUES ('new', 'Ana', '2027-01-01 00:00:00+00:00') RETURNING id")
		equal(t, "the next number", d.value(t, "SELECT seq FROM search_backlog WHERE contact_id = 'new'"), fmt.Sprint(1<<31))
		indexes := "SELECT count(*) FROM sqlite_master"
		fresh := newSQLite()
		if !strings.HasPrefix(string(d), "sqlite") {
			indexes, fresh = "SELECT (SELECT count(*) FROM pg_index) || ' ' || (SELECT count(*) FROM pg_trigger)", database(postgres.NewDatabase(t))
		}
		fresh.open(t)
		equal(t, "the indexes and triggers", d.value(t, indexes), fresh.value(t, indexes))
	}
}

func aSnapshotKeepsItsInstantAndStopsNoWriter(t *testing.T, d database) {
	s := d.open(t)
	receive(t, s, arrival(phone("5511900000001"), "before"))
	snapshot := snapshotOf(t, s)
	receive(t, s, arrival(phone("5511900000002"), "after"))
	for _, table := range snapshot.Tables {
		rows := 0
		check(t, snapshot.Rows(table, func([]any) error { rows++; return nil }))
		if table.Name == "messages" || table.Name == "chats" {
			equal(t, "the rows of "+table.Name, rows, 1)
		}
	}
}

func aDatabaseWithAnybodysDataIsOccupied(t *testing.T, d database) {
	occupied := func() string {
		r, err := d.openAsItIs(t).BeginRestoration(t.Context())
		check(t, err)
		defer r.Close()
		return r.Occupied
	}
	equal(t, "an empty one", occupied(), "")
	check(t, d.open(t).PutSecrets(t.Context(), "token", map[string]string{"a": "b"}))
	equal(t, "one with a secret", occupied(), "rows in vault_entries")
	db := d.connect(t)
	defer db.Close()
	_, err := db.Exec("CREATE TABLE analysts (share NUMERIC)")
	check(t, err)
	equal(t, "one with another's table", occupied(), "the table analysts")
	equal(t, "what a backup leaves out", strings.Join(snapshotOf(t, d.open(t)).Others, " "), "analysts")
}
