//go:build unix

package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/testserver"
)

// A release is the folder with what one release of flowai wrote. docs/formats.md lists them.
type release string

const formatsFolder = "testdata/formats"

func forEachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Parallel()
	folders, err := filepath.Glob(filepath.Join(formatsFolder, "schema-*"))
	if err != nil || len(folders) == 0 {
		t.Fatalf("there are no stored formats: %v", err)
	}
	for _, folder := range folders {
		absolute, _ := filepath.Abs(folder) // flowai runs elsewhere
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, release(absolute)) })
	}
}

func (r release) path(name string) string { return filepath.Join(string(r), name) }

func (r release) unpack(t *testing.T, name string) []byte {
	t.Helper()
	packed, err := os.ReadFile(r.path(name + ".gz"))
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestWhatAReleaseLeftIsOpenedWholeAndCarriedOn(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		onBothDatabases(t, func(t *testing.T, db database) {
			m := newEmptyWorld(t, db, withKey, embeddedRedis).atMidday()
			w, redisFolder := m.world, t.TempDir()
			w.must(os.WriteFile(filepath.Join(redisFolder, "dump.rdb"), r.unpack(t, string(db)+".rdb"), 0o600))
			w.redisServer = testserver.StartRedis(t, "--dir", redisFolder, "--appendonly", "no")
			w.env = append(w.env, "FLOWAI_REDIS_URL="+w.redisServer.URL())
			if db == sqlite {
				w.must(os.WriteFile(filepath.Join(w.dir, "flowai.db"), r.unpack(t, "sqlite.db"), 0o600))
			} else {
				w.exec(string(r.unpack(t, "postgres.sql")))
			}

			before := w.rowCounts()
			contains(t, "applying the release's flows", w.flowai("apply", r.path("flows.yaml")), "unchanged")
			after := w.rowCounts()
			for table, count := range before {
				if after[table] < count {
					t.Errorf("%s had %d rows, and has %d after the migration", table, count, after[table])
				}
			}
			equal(t, "the versions of flows", after["flow_versions"], before["flow_versions"])
			m.carryOn()
		})
	})
}

func (w *world) rowCounts() map[string]int {
	counts := map[string]int{}
	for _, table := range w.tables() {
		counts[table] = w.count(table)
	}
	return counts
}

func TestAReleasesBackupIsRestoredAndCarriedOn(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		m := newEmptyWorld(t, postgres).atMidday()
		m.flowai("restore", r.path("backup.zip"))
		m.carryOn()
		m.expectFileWhole()
	})
}

// A storedEntry is a line of entries.jsonl.
type storedEntry struct {
	Stream string            `json:"stream"`
	Fields map[string]string `json:"fields"`
}

// rewriter reads a stream's payload into today's type, and writes it back.
func rewriter[T any](stream topology.Stream[T], all map[string]func([]byte) ([]byte, error)) {
	all[string(stream)] = func(payload []byte) ([]byte, error) {
		var e T
		if err := json.Unmarshal(payload, &e); err != nil {
			return nil, err
		}
		return json.Marshal(e)
	}
}

func rewriters() map[string]func([]byte) ([]byte, error) {
	all := map[string]func([]byte) ([]byte, error){}
	for _, stream := range []topology.Stream[event.Outgoing]{topology.OutgoingMeta, topology.OutgoingChat, topology.OutgoingIG} {
		rewriter(stream, all)
	}
	rewriter(topology.Incoming, all)
	rewriter(topology.Flow, all)
	rewriter(topology.Helpdesk, all)
	rewriter(topology.Status, all)
	rewriter(topology.WAFlowLogs, all)
	rewriter(topology.Templates, all)
	rewriter(topology.Analytics, all)
	rewriter(topology.ToolExecutions, all)
	rewriter(topology.Agent, all)
	rewriter(topology.LLMUsage, all)
	rewriter(topology.AgentTurns, all)
	rewriter(topology.Summary, all)
	rewriter(topology.IGComments, all)
	rewriter(topology.IGCommentActivations, all)
	rewriter(topology.FlowTurns, all)
	rewriter(topology.Media, all)
	rewriter(topology.Notifications, all)
	rewriter(topology.Dead, all)
	return all
}

// lostFrom names a value of was that is not in is, which may have more.
func lostFrom(was, is any, path string) string {
	switch was := was.(type) {
	case map[string]any:
		fields, _ := is.(map[string]any)
		for name, value := range was {
			if lost := lostFrom(value, fields[name], path+"."+name); lost != "" {
				return lost
			}
		}
	case []any:
		items, _ := is.([]any)
		if len(items) != len(was) {
			return path
		}
		for i, value := range was {
			if lost := lostFrom(value, items[i], path+"[]"); lost != "" {
				return lost
			}
		}
	default:
		if was != is {
			return path
		}
	}
	return ""
}

func TestEveryEntryThatAReleaseWroteIsReadWhole(t *testing.T) {
	rewrite := rewriters()
	equal(t, "the streams that this test knows", slices.Sorted(maps.Keys(rewrite)), streams())
	forEachRelease(t, func(t *testing.T, r release) {
		for line := range strings.Lines(string(r.unpack(t, "entries.jsonl"))) {
			var entry storedEntry
			var was, is any
			if err := json.Unmarshal([]byte(line), &entry); err != nil {
				t.Fatal(err)
			}
			payload := []byte(entry.Fields["payload"])
			rewritten, err := rewrite[entry.Stream](payload)
			if err != nil || json.Unmarshal(payload, &was) != nil || json.Unmarshal(rewritten, &is) != nil {
				t.Fatalf("%s cannot be read (%v): %s", entry.Stream, err, payload)
			}
			if lost := lostFrom(was, is, "payload"); lost != "" {
				t.Errorf("%s loses %s of %s", entry.Stream, lost, payload)
			}
		}
	})
}
