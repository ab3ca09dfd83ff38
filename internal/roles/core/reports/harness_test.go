package reports_test

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap/zaptest"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/reports"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/testserver"
)

var now = time.Date(2027, 3, 15, 12, 0, 0, 0, time.UTC)

// databases make an empty one of each kind.
func databases(t testing.TB) map[string]func(testing.TB) string {
	return map[string]func(testing.TB) string{
		"postgres": testserver.StartPostgres(t).NewDatabase,
		"sqlite":   func(t testing.TB) string { return "sqlite://" + filepath.Join(t.TempDir(), "flowai.db") },
	}
}

// A replica is the feature, as one core process has it.
type replica struct {
	t       testing.TB
	reports reports.Reports
	server  *echo.Echo
	db      *sql.DB
}

func must(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	if t.Helper(); !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\ngot  %v\nwant %v", what, got, want)
	}
}

func newReplica(t testing.TB, database, resources string) replica {
	clock := func() time.Time { return now }
	s, err := store.Open(t.Context(), store.Options{URL: database, Key: bytes.Repeat([]byte{1}, 32), Now: clock})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	documents, err := resource.LoadFS(fstest.MapFS{"bot.yaml": {Data: []byte(resources)}}, nil)
	must(t, err)
	_, err = s.Apply(t.Context(), documents, false)
	must(t, err)
	loaded, err := catalog.Load(t.Context(), s)
	must(t, err)

	log := zaptest.NewLogger(t)
	r := replica{t: t, reports: reports.Reports{Store: s, Catalog: loaded, Timezone: "America/Sao_Paulo", Log: log, Now: clock}, server: echo.New()}
	r.reports.Register(rest.New(r.server, gate{loaded}, "test", log))
	driver, source := "pgx", database
	if file, found := strings.CutPrefix(database, "sqlite://"); found {
		driver, source = "sqlite", file+"?_pragma=busy_timeout(60000)"
	}
	r.db, err = sql.Open(driver, source)
	must(t, err)
	t.Cleanup(func() { must(t, r.db.Close()) })
	return r
}

// gate takes a request for that of a key with the role in its header, and in no queue.
type gate struct{ *catalog.Catalog }

func (gate) CheckOrigin(*http.Request) error         { return nil }
func (gate) Audit(context.Context, store.AuditEntry) {}
func (g gate) Identify(_ context.Context, r *http.Request) (rest.Caller, error) {
	return rest.KeyCaller(store.APIKey{Role: r.Header.Get("Role")}, g.Queues()), nil
}

func (r replica) ask(role, path string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequestWithContext(r.t.Context(), http.MethodGet, "/api/v1/reports"+path, nil), httptest.NewRecorder()
	request.Header.Set("Role", role)
	r.server.ServeHTTP(answer, request)
	return answer
}

func (r replica) text(role, path string) string {
	r.t.Helper()
	answer := r.ask(role, path)
	if answer.Code != http.StatusOK {
		r.t.Fatalf("%s: HTTP %d: %s", path, answer.Code, answer.Body)
	}
	return answer.Body.String()
}

func get[T any](r replica, role, path string) (value T) {
	r.t.Helper()
	must(r.t, json.Unmarshal([]byte(r.text(role, path)), &value))
	return value
}

func (r replica) exec(statement string) {
	r.t.Helper()
	_, err := r.db.Exec(statement)
	must(r.t, err)
}

func (r replica) count() {
	r.t.Helper()
	_, err := r.reports.Store.CountBacklog(r.t.Context(), nil)
	must(r.t, err)
}
