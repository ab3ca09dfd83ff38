//go:build unix

package doctor

import (
	"context"
	"database/sql"
	"fmt"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/spf13/pflag"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/channels"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/testserver"
)

const shop = `
{kind: Channel, name: shop, type: whatsapp, flow: hi, phoneNumberId: "1", wabaId: "2", accessToken: hunter2, appSecret: a, verifyToken: v}
---
{kind: Flow, name: hi, start: hi, blocks: {hi: {actions: [{send: hi}]}}}`

// A patient is an installation in good health, which a test then harms.
type patient struct {
	Options
	t      *testing.T
	store  *store.Store
	bus    *choreo.Bus
	server *testserver.Redis
	redis  *redis.Client
	meta   *sandbox.Sandbox
	number sandbox.Number
}

// newPatient takes settings as NAME=value.
func newPatient(t *testing.T, settings ...string) *patient {
	t.Helper()
	p := &patient{t: t, server: testserver.StartRedis(t), number: sandbox.Number{PhoneNumberID: "1", WabaID: "2", AccessToken: "hunter2"}}
	p.meta = sandbox.New(sandbox.Options{Numbers: func() []sandbox.Number { return []sandbox.Number{p.number} }})
	graph := httptest.NewServer(p.meta)
	t.Cleanup(func() { p.meta.Close(); graph.Close() })

	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	config.AddFlags(flags)
	cfg, err := config.Load(flags, append([]string{
		"FLOWAI_DATA_DIR=" + t.TempDir(), "FLOWAI_REDIS_URL=" + p.server.URL(), "FLOWAI_META_GRAPH_URL=" + graph.URL,
		"FLOWAI_ALERT_WEBHOOK_URL=" + graph.URL, "FLOWAI_HEARTBEAT_URL=" + graph.URL,
	}, settings...), nil)
	p.must(err)
	p.Options = Options{Config: cfg, Version: "v2", Timeout: time.Minute, Cause: error.Error, Now: time.Now, ReadAsChannel: func(*store.Store) channels.Reader {
		return func(ctx context.Context, c *resource.Channel, path string, answer any) error {
			return meta.NewGraph(p.Config.MetaGraphURL).Get(ctx, path, c.AccessToken.Reveal(), answer)
		}
	}}

	key, err := cfg.Key()
	p.must(err)
	p.store, err = store.Open(t.Context(), store.Options{URL: cfg.DatabaseURL, Key: key, Now: time.Now})
	p.must(err)
	t.Cleanup(func() { _ = p.store.Close() })
	documents, err := resource.LoadFile("shop.yaml", strings.NewReader(shop), nil)
	p.must(err)
	_, err = p.store.Apply(t.Context(), documents, false)
	p.must(err)
	p.must(p.store.MarkProduction(t.Context()))
	p.must(p.store.NoteBackup(t.Context(), time.Now()))
	id, err := p.store.InstallationID(t.Context())
	p.must(err)
	p.bus, err = choreo.Open(t.Context(), choreo.Options{URL: cfg.RedisURL, Installation: id, Lease: time.Hour, Log: zap.NewNop(), Now: time.Now})
	p.must(err)
	t.Cleanup(func() { _ = p.bus.Close() })
	p.redis = redis.NewClient(&redis.Options{Addr: strings.TrimPrefix(p.server.URL(), "redis://"), ReadTimeout: time.Minute})
	t.Cleanup(func() { _ = p.redis.Close() })
	return p
}

func (p *patient) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// attend puts a process in the register.
func (p *patient) attend(host, version string, roles ...string) {
	ctx, cancel := context.WithCancel(context.Background())
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		p.bus.Attend(ctx, choreo.Process{Host: host, Version: version, Roles: roles})
	}()
	p.t.Cleanup(func() { cancel(); <-gone })
	testserver.Eventually(p.t, "the process to register", func() bool {
		all, _ := p.bus.Processes(ctx)
		return slices.ContainsFunc(all, func(found choreo.Process) bool { return slices.Equal(found.Roles, roles) })
	})
}

func (p *patient) tell(command string) {
	p.t.Helper()
	var args []any
	for word := range strings.FieldsSeq(command) {
		args = append(args, word)
	}
	p.must(p.redis.Do(p.t.Context(), args...).Err())
}

func (p *patient) file() string { return filepath.Join(p.Config.DataDir, "flowai.db") }

func (p *patient) exec(statement string) {
	p.t.Helper()
	driver, source := "sqlite", p.file()
	if strings.HasPrefix(p.Config.DatabaseURL, "postgres") {
		driver, source = "pgx", p.Config.DatabaseURL
	}
	db, err := sql.Open(driver, source)
	p.must(err)
	defer db.Close()
	_, err = db.Exec(statement)
	p.must(err)
}

// expect examines the patient. Each pattern must match a finding, written as "LEVEL CHECK: SUMMARY → REMEDY".
func (p *patient) expect(patterns ...string) Report {
	p.t.Helper()
	report := Examine(p.t.Context(), p.Options)
	var all string
	for _, f := range report {
		all += fmt.Sprintf("%s %s: %s → %s\n", f.Level, f.Check, f.Summary, f.Remedy)
		if (f.Remedy != "") != (f.Level == Warning || f.Level == Failure) {
			p.t.Errorf("a remedy is missing, or out of place: %+v", f)
		}
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)^" + pattern).MatchString(all) {
			p.t.Fatalf("no finding matches %s:\n%s", pattern, all)
		}
	}
	if strings.Contains(all, "hunter2") {
		p.t.Errorf("a secret shows:\n%s", all)
	}
	return report
}
