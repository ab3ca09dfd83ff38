//go:build unix && record

package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

var releasedBinary = flag.String("release", "", "the absolute path of the flowai whose formats are to be stored (default: this checkout's)")

// TestRecordFormats adds a release to testdata/formats. It needs pg_dump, and must run alone.
func TestRecordFormats(t *testing.T) {
	today := binary
	if *releasedBinary != "" {
		binary = *releasedBinary
	}
	for _, db := range []database{sqlite, postgres} {
		t.Run(string(db), func(t *testing.T) {
			m := newEmptyWorld(t, db, withKey).atMidday()
			w := m.world
			var entries []byte
			stopTaping := w.tapeEntries()
			m.leaveOff(func() { entries = stopTaping() })
			r := release(filepath.Join(formatsFolder, "schema-"+w.query("SELECT max(version_id) FROM goose_db_version")[0]))
			w.must(os.MkdirAll(string(r), 0o755))

			if db == postgres {
				r.pack(w, "postgres.sql", w.pgDump())
			} else {
				r.pack(w, "entries.jsonl", entries)
				flows := regexp.MustCompile(`(?m)^---\n`).Split(w.flowai("export"), -1)
				flows = slices.DeleteFunc(flows, func(document string) bool { return !regexp.MustCompile(`(?m)^kind: Flow$`).MatchString(document) })
				w.must(os.WriteFile(r.path("flows.yaml"), []byte(flows[0]), 0o644))
				copied := filepath.Join(t.TempDir(), "copy.db")
				w.exec("VACUUM INTO '" + copied + "'")
				r.pack(w, "sqlite.db", w.read(copied))
				// A release from before backups is backed up by today's, which leaves its schema alone.
				backup := w.command("backup", "-")
				if !regexp.MustCompile(`(?m)^  backup `).MatchString(w.flowai("--help")) {
					backup.Path = today
				}
				archive, err := backup.Output()
				w.must(err)
				w.must(os.WriteFile(r.path("backup.zip"), archive, 0o644))
			}
			r.pack(w, string(db)+".rdb", w.timelessRDB())
		})
	}
}

func (w *world) read(file string) []byte {
	content, err := os.ReadFile(file)
	w.must(err)
	return content
}

func (r release) pack(w *world, name string, content []byte) {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write(content) // to memory
	w.must(writer.Close())
	w.must(os.WriteFile(r.path(name+".gz"), packed.Bytes(), 0o644))
}

// pgDump gives statements that any client can run: none is psql's own, and none outlasts them.
func (w *world) pgDump() []byte {
	dump, err := exec.Command("pg_dump", "--inserts", "--no-owner", "--no-privileges", w.databaseURL).Output()
	w.must(err)
	return regexp.MustCompile(`(?m)^(\\(un)?restrict |-- Dumped |SET \w+_timeout |SELECT pg_catalog.set_config\().*\n`).ReplaceAll(dump, nil)
}

// timelessRDB is Redis's own dump, in which nothing will have expired by the time that it is read.
func (w *world) timelessRDB() []byte {
	ctx := w.t.Context()
	for _, key := range w.redis().Keys(ctx, "*").Val() {
		w.must(w.redis().Persist(ctx, key).Err())
	}
	w.must(w.redis().Save(ctx).Err())
	return w.read(filepath.Join(w.redis().ConfigGet(ctx, "dir").Val()["dir"], "dump.rdb"))
}

// tapeEntries reads every stream as a group of its own, until stop, which gives a line for each entry.
func (w *world) tapeEntries() (stop func() []byte) {
	ctx, client, names := w.t.Context(), w.redis(), streams()
	for _, stream := range names {
		w.must(client.XGroupCreateMkStream(ctx, stream, "tape", "0").Err())
	}
	var lines bytes.Buffer
	var taping sync.WaitGroup
	seen, done := map[string]bool{}, make(chan struct{})
	taping.Go(func() {
		for {
			select {
			case <-done:
				return
			default:
			}
			from := append(slices.Clone(names), slices.Repeat([]string{">"}, len(names))...)
			for _, stream := range client.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "tape", Consumer: "tape", Streams: from, NoAck: true, Block: 100 * time.Millisecond}).Val() {
				for _, entry := range stream.Messages {
					seen[stream.Stream] = true
					_ = json.NewEncoder(&lines).Encode(map[string]any{"stream": stream.Stream, "fields": entry.Values}) // text, to memory
				}
			}
		}
	})
	return func() []byte {
		close(done)
		taping.Wait()
		for _, stream := range names {
			w.must(client.XGroupDestroy(ctx, stream, "tape").Err())
		}
		equal(w.t, "the streams that had an entry", slices.Sorted(maps.Keys(seen)), names)
		return lines.Bytes()
	}
}
