//go:build unix

package backup_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/backup"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/store/blob"
	"github.com/flowai/flowai/internal/testserver"
)

var key = bytes.Repeat([]byte{1}, 32)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSQLite(t testing.TB) string { return "sqlite://" + filepath.Join(t.TempDir(), "flowai.db") }

func open(t testing.TB, options store.Options, bus choreo.Options) (*store.Store, *choreo.Bus) {
	t.Helper()
	options.Key, bus.Now, bus.Log = key, time.Now, zap.NewNop()
	s := must(store.Open(t.Context(), options))
	t.Cleanup(func() { _ = s.Close() })
	if !bus.Unpaired {
		bus.Installation = must(s.InstallationID(t.Context()))
	}
	b := must(choreo.Open(t.Context(), bus))
	t.Cleanup(func() { _ = b.Close() })
	return s, b
}

// newSource has a secret, an entry and a file.
func newSource(t testing.TB, database, redis string, now func() time.Time) backup.Source {
	t.Helper()
	ctx := t.Context()
	s, bus := open(t, store.Options{URL: database, Now: now}, choreo.Options{URL: redis, Prefix: "old:"})
	source := backup.Source{Installation: must(s.InstallationID(ctx)), Store: s, Bus: bus, Media: blob.NewFolder(t.TempDir(), now), Now: now}
	file := must(s.BeginFile(ctx, "text/plain", "a.txt"))
	must(s.MarkFileStored(ctx, file))
	check(t, errors.Join(source.Media.Put(ctx, file.ID, strings.NewReader("content")), s.PutSecrets(ctx, "token", map[string]string{"a": "hunter2"}),
		bus.Publish(ctx, choreo.To(topology.Summary, "k", event.Summary{}))))
	return source
}

func newTarget(t testing.TB, database, redis, prefix string) backup.Target {
	t.Helper()
	s, bus := open(t, store.Options{URL: database, Now: time.Now, KeepSchema: true}, choreo.Options{URL: redis, Prefix: prefix, Unpaired: true})
	return backup.Target{Store: s, Bus: bus, Media: blob.NewFolder(t.TempDir(), time.Now)}
}

func written(t *testing.T, source backup.Source) []byte {
	var file bytes.Buffer
	must(source.Write(t.Context(), &file))
	return file.Bytes()
}

func verified(ctx context.Context, file []byte) (*backup.Archive, error) {
	archive, err := backup.Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	return archive, archive.Verify(ctx)
}

// repacked is the archive as another program would pack it, after change, which drops a part by giving it no name.
func repacked(file []byte, change func(name, content string) (string, string)) []byte {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, part := range must(zip.NewReader(bytes.NewReader(file), int64(len(file)))).File {
		if name, content := change(part.Name, string(must(io.ReadAll(must(part.Open()))))); name != "" {
			must(io.WriteString(must(writer.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})), content))
		}
	}
	_ = writer.Close()
	return out.Bytes()
}

func TestOnlyAWholeBackupIsAccepted(t *testing.T) {
	t.Parallel()
	file := written(t, newSource(t, newSQLite(t), testserver.StartRedis(t).URL(), time.Now))
	replacing := func(part, old, with string) []byte {
		return repacked(file, func(name, content string) (string, string) {
			if name == part {
				return name, strings.Replace(content, old, with, 1)
			}
			return name, content
		})
	}
	without := func(part string) []byte {
		return repacked(file, func(name, content string) (string, string) { return strings.TrimPrefix(name, part), content })
	}
	var gzipped bytes.Buffer
	compressor := gzip.NewWriter(&gzipped)
	must(compressor.Write(file))
	check(t, compressor.Close())
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"as written":             {file, nil},
		"packed anew":            {replacing("", "", ""), nil},
		"packed with its folder": {repacked(file, func(name, content string) (string, string) { return "backup/" + name, content }), nil},
		"empty":                  {nil, backup.ErrNotABackup},
		"a database":             {[]byte("SQLite format 3\x00"), backup.ErrNotABackup},
		"gzipped":                {gzipped.Bytes(), backup.ErrNotABackup},
		"without its manifest":   {without("manifest.json"), backup.ErrNotABackup},
		"another's manifest":     {replacing("manifest.json", "flowaiBackup", "name"), backup.ErrNotABackup},
		"half":                   {file[:len(file)/2], backup.ErrDamaged},
		"a byte short":           {file[:len(file)-1], backup.ErrDamaged},
		"copied as text":         {bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n")), backup.ErrDamaged},
		"a byte of media":        {bytes.Replace(file, []byte("content"), []byte("c0ntent"), 1), backup.ErrDamaged},
		"without a table":        {without("tables/files.jsonl"), backup.ErrDamaged},
		"without its media":      {without("media.tar"), backup.ErrDamaged},
		"with a row edited":      {replacing("tables/files.jsonl", "a.txt", "b.txt"), backup.ErrDamaged},
		"with a row added":       {replacing("tables/files.jsonl", "\n", "\n[]\n"), backup.ErrDamaged},
		"with a count edited":    {replacing("manifest.json", `"tables/files.jsonl":{"count":1`, `"tables/files.jsonl":{"count":0`), backup.ErrDamaged},
		"a newer format":         {replacing("manifest.json", `"flowaiBackup":1`, `"flowaiBackup":2`), backup.ErrTooNew},
		"a newer schema":         {replacing("manifest.json", `"schema":`, `"schema":99`), backup.ErrTooNew},
	} {
		if _, err := verified(t.Context(), c.file); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}

	archive, other := must(verified(t.Context(), file)), bytes.Repeat([]byte{2}, 32)
	check(t, archive.CheckKeys([][]byte{other, key}))
	if archive.CheckKeys([][]byte{other}) == nil || archive.CheckKeys(nil) == nil {
		t.Error("another key, or none, was accepted")
	}
	if plain := replacing("", "", ""); bytes.Contains(plain, []byte("hunter2")) || bytes.Contains(plain, fmt.Appendf(nil, "%x", key)) {
		t.Error("a secret or the key is in the backup")
	}
}

type fullDisk struct{ blob.Store }

func (fullDisk) Put(context.Context, string, io.Reader) error { return io.ErrShortWrite }

func TestARestoreThatFailedCanBeRunAgainAndNoOtherOverwrites(t *testing.T) {
	t.Parallel()
	ctx, redis, used := t.Context(), testserver.StartRedis(t).URL(), newSQLite(t)
	source := newSource(t, used, redis, time.Now)
	archive := must(verified(ctx, written(t, source)))
	expect := func(target backup.Target, want error) {
		t.Helper()
		if _, err := target.Restore(ctx, archive); !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
	}
	expect(newTarget(t, used, redis, "new:"), backup.ErrDatabaseNotEmpty)
	expect(newTarget(t, newSQLite(t), redis, "old:"), backup.ErrRedisNotEmpty)

	database := newSQLite(t)
	target := newTarget(t, database, redis, "new:")
	failing := target
	failing.Media = fullDisk{}
	expect(failing, io.ErrShortWrite)
	// A supervisor starts flowai meanwhile, which makes a schema and then refuses the Redis.
	started := must(store.Open(ctx, store.Options{URL: database, Key: key, Now: time.Now}))
	defer started.Close()
	options := choreo.Options{URL: redis, Prefix: "new:", Installation: must(started.InstallationID(ctx)), Log: zap.NewNop(), Now: time.Now}
	if _, err := choreo.Open(ctx, options); !errors.Is(err, choreo.ErrWrongInstallation) {
		t.Fatalf("a start after a failed restore gave %v", err)
	}
	expect(target, nil)

	// As if it had been killed between its two last steps.
	looked := must(target.Store.BeginRestoration(ctx))
	looked.Close()
	check(t, target.Bus.SetOwner(ctx, looked.RestoredBy))
	expect(target, nil)
	entries := 0
	check(t, target.Bus.DumpEntries(ctx, func(choreo.SavedEntry) error { entries++; return nil }))
	if owner := must(target.Bus.Owner(ctx)); owner != source.Installation || entries != 1 || must(target.Store.Secrets(ctx, "token"))["a"] != "hunter2" {
		t.Errorf("the Redis is %s's, and has %d entries", owner, entries)
	}
	expect(target, backup.ErrDatabaseNotEmpty)
}

func TestABackupSaysWhatItLacksAndOneThatFailsLeavesNoFile(t *testing.T) {
	t.Parallel()
	ctx, folder, database := t.Context(), t.TempDir(), newSQLite(t)
	source, shelf := newSource(t, database, testserver.StartRedis(t).URL(), time.Now), must(blob.NewShelf(folder, time.Now))
	source.Media = blob.NewFolder(t.TempDir(), time.Now)
	if warnings := must(source.Shelve(ctx, shelf, "a.zip")).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "media store does not have") {
		t.Errorf("the warnings are %q", warnings)
	}
	source.Store = must(store.Open(ctx, store.Options{URL: database, Key: make([]byte, 32), Now: time.Now}))
	defer source.Store.Close()
	if _, err := source.Shelve(ctx, shelf, "a.zip"); !errors.Is(err, store.ErrWrongKey) {
		t.Errorf("with another key: %v", err)
	}
	must(verified(ctx, must(os.ReadFile(shelf.Place("a.zip")))))
	if names, mode := must(shelf.Names(ctx)), must(os.Stat(shelf.Place("a.zip"))).Mode(); len(names) != 1 || mode != 0o600 {
		t.Errorf("the folder has %q, with the mode %s", names, mode)
	}
}
