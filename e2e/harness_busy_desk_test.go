//go:build unix

package e2e

import (
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/testserver"
)

// A busyDesk is a core process over testdata/busy_desk.sql.
type busyDesk struct {
	b    *testing.B
	db   *sql.DB
	addr string
	// cookies are by role. The attendant serves support and returns; legal is restricted.
	cookies map[string]string
}

func newBusyDesk(b *testing.B) *busyDesk {
	d := &busyDesk{b: b, addr: testserver.FreeAddr(b), cookies: map[string]string{}}
	database := testserver.StartPostgres(b).NewDatabase(b)
	env := []string{
		"FLOWAI_DATABASE_URL=" + database, "FLOWAI_REDIS_URL=" + testserver.StartRedis(b).URL(), "FLOWAI_SECRET_KEY=" + secretKey,
		"FLOWAI_HTTP_ADDR=" + d.addr, "FLOWAI_META_GRAPH_URL=http://" + testserver.FreeAddr(b),
	}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(b.Context(), binary, args...)
		cmd.Env, cmd.SysProcAttr = env, dieWithParent()
		return cmd
	}
	var err error
	d.db, err = sql.Open("pgx", database)
	d.must(err)
	b.Cleanup(func() { _ = d.db.Close() })

	file := filepath.Join(b.TempDir(), "desk.yaml")
	d.must(os.WriteFile(file, []byte(strings.Join([]string{
		counterFlow, channel(sandbox.Number{Channel: shop, PhoneNumberID: "1", WabaID: "2", AccessToken: "a", AppSecret: appSecret}, "counter"),
		queue("support", "rule: manual", "support0"), queue("returns", "rule: manual", "support0"),
		queue("sales", "rule: manual"), queue("billing", "rule: manual"), queue("legal", "rule: manual, restricted: true"),
	}, "\n---\n")), 0o600))
	d.must(command("apply", file).Run())
	key, err := command("apikey", "create", "bench").Output()
	d.must(err)
	server := command("run", "--roles", "core")
	d.must(server.Start())
	b.Cleanup(func() { _ = server.Wait() })
	testserver.Eventually(b, "core to be ready", (&process{addr: d.addr}).ready)

	for role, name := range map[string]string{"admin": "support1", "attendant": "support0"} {
		credentials := fmt.Sprintf(`"email": %q, "password": "a long enough password"`, emailOf(name))
		d.call(b, http.MethodPost, "/users", fmt.Sprintf(`{"name": %q, "role": %q, %s}`, name, role, credentials), "Authorization", "Bearer "+strings.TrimSpace(string(key)))
		d.cookies[role], _, _ = strings.Cut(d.call(b, http.MethodPost, "/auth/login", "{"+credentials+"}").header.Get("Set-Cookie"), ";")
	}
	d.load()
	return d
}

// load leaves the search index to the running process, as an upgrade would.
func (d *busyDesk) load() {
	script, err := os.ReadFile("testdata/busy_desk.sql")
	d.must(err)
	_, err = d.db.Exec(string(script))
	d.must(err)
	began := time.Now()
	for len(d.column("SELECT seq FROM search_backlog ORDER BY seq LIMIT 1")) > 0 {
		time.Sleep(time.Second)
	}
	indexing := time.Since(began).Round(time.Second)
	// Autovacuum would have done this long before a year had passed.
	_, err = d.db.Exec("VACUUM ANALYZE")
	d.must(err)
	fmt.Printf("%s; indexed in %v\n", d.column(`SELECT format('%s messages (%s), %s tickets, a search index of %s',
		(SELECT count(*) FROM messages), pg_size_pretty(pg_total_relation_size('messages')),
		(SELECT count(*) FROM tickets), pg_size_pretty(pg_total_relation_size('message_words')))`)[0], indexing)
}

func (d *busyDesk) must(err error) {
	if d.b.Helper(); err != nil {
		d.b.Fatal(err)
	}
}

func (d *busyDesk) column(query string) (values []string) {
	rows, err := d.db.Query(query)
	d.must(err)
	defer rows.Close()
	for rows.Next() {
		var value string
		d.must(rows.Scan(&value))
		values = append(values, value)
	}
	d.must(rows.Err())
	return values
}

// call must succeed. It keeps its connection, as a browser does.
func (d *busyDesk) call(b *testing.B, method, path, body string, headers ...string) answer {
	request, err := http.NewRequestWithContext(b.Context(), method, "http://"+d.addr+"/api/v1"+path, strings.NewReader(body))
	if err != nil {
		b.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusMultipleChoices {
		b.Fatalf("%s %s: HTTP %d, %v: %s", method, path, response.StatusCode, err, text)
	}
	return answer{response.StatusCode, response.Header, string(text)}
}
