//go:build unix

package e2e

import (
	"archive/zip"
	"bytes"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/testserver"
)

// backUp runs `flowai backup`, and returns the file.
func (w *world) backUp() string {
	w.t.Helper()
	return strings.TrimSpace(w.flowai("backup", w.t.TempDir()))
}

// fails runs a command that must fail, and returns all that it printed.
func (w *world) fails(args ...string) string {
	w.t.Helper()
	output, err := w.command(args...).CombinedOutput()
	if err == nil {
		w.t.Fatalf("flowai %s succeeded: %s", strings.Join(args, " "), output)
	}
	return string(output)
}

// relocate gives the world an empty data folder, database and Redis. Its Meta and its customers stay.
func (w *world) relocate(db database, settings ...string) {
	w.t.Helper()
	w.dir, w.database, w.databaseURL, w.redisServer, w.sqlPool, w.redisClient = w.t.TempDir(), db, "", nil, nil, nil
	if db == postgres {
		w.databaseURL = sharedPostgres().NewDatabase(w.t)
	}
	if !slices.Contains(settings, embeddedRedis) {
		w.redisServer = testserver.StartRedis(w.t)
		w.env = append(w.env, "FLOWAI_REDIS_URL="+w.redisServer.URL())
	}
	w.env = append(append(w.env, "FLOWAI_DATA_DIR="+w.dir, "FLOWAI_DATABASE_URL="+w.databaseURL), settings...)
}

// unzip gives the parts of a backup by name.
func (w *world) unzip(file string) map[string][]byte {
	w.t.Helper()
	archive, err := zip.OpenReader(filepath.Clean(file))
	w.must(err)
	defer archive.Close()
	parts := map[string][]byte{}
	for _, entry := range archive.File {
		part, err := entry.Open()
		w.must(err)
		parts[entry.Name], err = io.ReadAll(part)
		w.must(err)
	}
	return parts
}

func zipOf(parts map[string][]byte) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		part, _ := archive.Create(name) // to memory
		_, _ = part.Write(content)
	}
	_ = archive.Close()
	return file.Bytes()
}

// expectNumbersApart fails the test if two messages of a chat have one number.
func (w *world) expectNumbersApart() {
	w.t.Helper()
	equal(w.t, "the numbers that are in use twice", w.query("SELECT chat_id, seq FROM messages GROUP BY chat_id, seq HAVING count(*) > 1"), nil)
}
