//go:build unix

package e2e

import (
	"bytes"
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/testserver"
)

type database string

const (
	sqlite   database = "sqlite"
	postgres database = "postgres"
	// ownPostgres is a server that the test may kill or freeze, as postgresServer.
	ownPostgres database = "own postgres"
)

// Settings for newWorld. Without them, no lease runs out and nothing is resent
// within a test, however loaded the machine.
const (
	shortLease    = "FLOWAI_CHOREO_LEASE=1s"
	quickResend   = "FLOWAI_META_RESEND_AFTER=2s"
	embeddedRedis = "FLOWAI_REDIS_URL="
)

const secretKey = "5ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e70123"

// A world is one installation of flowai, with its servers and its Meta, for one test.
type world struct {
	t        *testing.T
	dir      string
	env      []string
	database database

	redisServer    *testserver.Redis // nil if it is embedded
	postgresServer *testserver.Postgres
	databaseURL    string
	meta           *sandbox.Sandbox
	metaAddr       string
	// stopMeta makes Meta refuse connections, until startMeta.
	stopMeta func()

	// These are opened when first needed.
	sqlPool     *sql.DB
	redisClient *redis.Client
	key         string

	mu        sync.Mutex // the sandbox reads what follows
	numbers   []sandbox.Number
	processes []*process
}

// newWorld makes the test parallel, and gives it an installation in which the
// channel "shop" runs the flow "counter". No process runs yet. Each setting is NAME=value.
func newWorld(t *testing.T, db database, settings ...string) *world {
	t.Helper()
	w := newEmptyWorld(t, db, settings...)
	w.apply(counterFlow, channel(w.addNumber(shop), "counter"))
	return w
}

// newEmptyWorld is newWorld with a database that flowai has never touched.
func newEmptyWorld(t *testing.T, db database, settings ...string) *world {
	t.Helper()
	t.Parallel()
	w := &world{t: t, dir: t.TempDir(), database: db, metaAddr: testserver.FreeAddr(t)}
	w.env = []string{
		"PATH=" + os.Getenv("PATH"), "FLOWAI_DATA_DIR=" + w.dir, "FLOWAI_META_GRAPH_URL=http://" + w.metaAddr,
		"FLOWAI_INSTAGRAM_GRAPH_URL=http://" + w.metaAddr + "/instagram",
		"FLOWAI_CHOREO_LEASE=10m", "FLOWAI_META_RESEND_AFTER=10m", "FLOWAI_LOG_LEVEL=debug", "FLOWAI_ALERT_INTERVAL=1h",
	}
	if !slices.Contains(settings, embeddedRedis) {
		w.redisServer = testserver.StartRedis(t)
		w.env = append(w.env, "FLOWAI_REDIS_URL="+w.redisServer.URL())
	}
	switch db {
	case postgres:
		w.databaseURL = sharedPostgres().NewDatabase(t)
	case ownPostgres:
		w.postgresServer, w.database = testserver.StartPostgres(t), postgres
		w.databaseURL = w.postgresServer.NewDatabase(t)
	}
	if w.database == postgres {
		w.env = append(w.env, "FLOWAI_DATABASE_URL="+w.databaseURL, "FLOWAI_SECRET_KEY="+secretKey)
	}
	w.env = append(w.env, settings...)
	w.meta = sandbox.New(sandbox.Options{Numbers: w.knownNumbers, Webhooks: w.webhooks})
	w.startMeta()
	t.Cleanup(w.meta.Close)
	return w
}

// onBothDatabases runs a test about storage once on each.
func onBothDatabases(t *testing.T, test func(t *testing.T, db database)) {
	t.Parallel()
	for _, db := range []database{sqlite, postgres} {
		t.Run(string(db), func(t *testing.T) { test(t, db) })
	}
}

func (w *world) command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = w.dir, w.env, dieWithParent()
	return cmd
}

// flowai runs a command that must succeed, and returns its standard output.
func (w *world) flowai(args ...string) string {
	w.t.Helper()
	var stderr bytes.Buffer
	cmd := w.command(args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		w.t.Fatalf("flowai %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(output)
}

// apply loads YAML documents.
func (w *world) apply(documents ...string) {
	w.t.Helper()
	file := filepath.Join(w.t.TempDir(), "resources.yaml")
	w.must(os.WriteFile(file, []byte(strings.Join(documents, "\n---\n")), 0o600))
	w.flowai("apply", file)
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// eventually waits for cond. what completes the sentence "timed out waiting for …".
func (w *world) eventually(what string, cond func() bool) {
	w.t.Helper()
	testserver.Eventually(w.t, what, cond)
}

// equal ends the test unless got is want.
func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// contains ends the test unless text holds every part.
func contains(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%s lacks %q: %s", what, part, text)
		}
	}
}
