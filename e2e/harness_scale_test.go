//go:build unix

package e2e

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/testserver"
)

const countingBot = `
kind: Flow
name: counter
start: reply
variables: {count: 0}
blocks:
  reply:
    actions:
      - set: {count: count + 1}
      - send: "{{ count }} {{ input.text }}"
    input: {}
    next: reply
---
{kind: Channel, name: shop, type: whatsapp, flow: counter, phoneNumberId: "1", wabaId: "2", accessToken: a, appSecret: secret, verifyToken: v, messagesPerSecond: 100000}
`

// A scaleRig is the counter on PostgreSQL, before a Meta that costs next to nothing.
type scaleRig struct {
	b      *testing.B
	db     *sql.DB
	addr   string
	env    []string
	client *http.Client
	// replies counts what Meta was sent, and listeners has a channel for each phone that waits for one.
	replies, serial atomic.Int64
	listeners       sync.Map
	// read counts the replies that have had their statuses.
	read int
}

func newScaleRig(b *testing.B) *scaleRig {
	r := &scaleRig{b: b, addr: testserver.FreeAddr(b), client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1024}}}
	graph := httptest.NewServer(http.HandlerFunc(r.send))
	b.Cleanup(graph.Close)
	database, file := testserver.StartPostgres(b).NewDatabase(b), filepath.Join(b.TempDir(), "counter.yaml")
	r.env = []string{
		"FLOWAI_DATABASE_URL=" + database, "FLOWAI_REDIS_URL=" + testserver.StartRedis(b).URL(), "FLOWAI_SECRET_KEY=" + secretKey,
		"FLOWAI_HTTP_ADDR=" + r.addr, "FLOWAI_META_GRAPH_URL=" + graph.URL, "FLOWAI_DATA_DIR=" + b.TempDir(),
	}
	r.must(os.WriteFile(file, []byte(countingBot), 0o600))
	r.must(r.command("apply", file).Run())
	var err error
	r.db, err = sql.Open("pgx", database)
	r.must(err)
	b.Cleanup(func() { _ = r.db.Close() })
	return r
}

func (r *scaleRig) must(err error) {
	if r.b.Helper(); err != nil {
		r.b.Fatal(err)
	}
}

func (r *scaleRig) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.b.Context(), binary, args...)
	cmd.Env, cmd.SysProcAttr = r.env, dieWithParent()
	return cmd
}

// run starts a process. Stopping it gives its peak memory in MB.
func (r *scaleRig) run(roles string) (stop func() float64) {
	server := r.command("run", "--roles="+roles)
	r.must(server.Start())
	testserver.Eventually(r.b, "flowai to be ready", func() bool {
		response, err := r.client.Get("http://" + r.addr + "/readyz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	return func() float64 {
		peak := memoryOf(r.b, server.Process.Pid, "VmHWM")
		r.must(server.Process.Signal(os.Interrupt))
		r.must(server.Wait())
		return peak
	}
}

// send takes a reply. Only those that somebody waits for get their three statuses.
func (r *scaleRig) send(w http.ResponseWriter, request *http.Request) {
	var sent struct {
		To       string
		Callback string `json:"biz_opaque_callback_data"`
	}
	if json.NewDecoder(request.Body).Decode(&sent) != nil || sent.To == "" {
		http.NotFound(w, request)
		return
	}
	id := fmt.Sprint("wamid.", r.replies.Add(1))
	fmt.Fprintf(w, `{"messages":[{"id":%q}]}`, id)
	if listener, found := r.listeners.Load(strings.TrimPrefix(sent.To, "+")); found {
		listener.(chan struct{}) <- struct{}{}
		go func() {
			for _, status := range []string{"sent", "delivered", "read"} {
				r.post(fmt.Sprintf(`"statuses":[{"id":%q,"status":%q,"timestamp":"%d","biz_opaque_callback_data":%q}]`, id, status, time.Now().Unix(), sent.Callback))
			}
		}()
	}
}

func (r *scaleRig) post(value string) {
	body := `{"object":"whatsapp_business_account","entry":[{"changes":[{"field":"messages","value":{"metadata":{"phone_number_id":"1"},` + value + `}}]}]}`
	request, _ := http.NewRequest(http.MethodPost, "http://"+r.addr+"/webhooks/whatsapp", strings.NewReader(body))
	request.Header.Set("X-Hub-Signature-256", sandbox.Sign("secret", []byte(body)))
	if response, err := r.client.Do(request); err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusOK {
		r.b.Errorf("a webhook was not accepted: %v", err)
	}
}

func scalePhone(customer int) string { return fmt.Sprint(5511900000000 + customer) }

func (r *scaleRig) message(customer int) string {
	return fmt.Sprintf(`{"id":"m%d","from":%q,"timestamp":"%d","type":"text","text":{"body":"ping"}}`, r.serial.Add(1), scalePhone(customer), time.Now().Unix())
}

// flood posts so many messages, from so many customers in turn, without waiting for replies.
func (r *scaleRig) flood(messages, customers int) {
	const perWebhook = 500
	for from := 0; from < messages; from += perWebhook {
		items := make([]string, perWebhook)
		for i := range items {
			items[i] = r.message((from + i) % customers)
		}
		r.post(`"messages":[` + strings.Join(items, ",") + `]`)
	}
}

// awaitRows waits, for as long as their number grows, until there are so many of some rows.
func (r *scaleRig) awaitRows(from string, want int) {
	for n := 0; n < want; {
		testserver.Eventually(r.b, "more rows in "+from, func() bool {
			before := n
			r.must(r.db.QueryRow("SELECT count(*) FROM " + from).Scan(&n))
			return n > before
		})
	}
}

// awaitReplies spares the database while there is still much to do.
func (r *scaleRig) awaitReplies(want int) {
	for n := int64(0); n < int64(want); n = r.replies.Load() {
		testserver.Eventually(r.b, "more replies", func() bool { return r.replies.Load() > n })
	}
}

// memoryOf reads a field of a process's /proc status, in MB.
func memoryOf(b *testing.B, pid int, field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, value, _ := strings.Cut(string(status), field+":")
	var kilobytes float64
	if _, unread := fmt.Sscan(value, &kilobytes); unread != nil {
		b.Fatal(err, unread)
	}
	return kilobytes * 1024 / 1e6
}
