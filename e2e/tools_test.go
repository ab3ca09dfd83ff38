//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

const (
	allowLoopback = "FLOWAI_TOOL_ALLOW=127.0.0.1"
	erpSecret     = "erp-secret-91f3"
)

// erpFlow makes two calls in one turn: "check", and then the customer's text.
const erpFlow = `
kind: Flow
name: erp
start: order
variables: {checked: null, booked: null}
blocks:
  order:
    actions:
      - tool: {name: erp, with: {step: '"check"'}, save: checked}
      - send: one moment
      - tool: {name: erp, with: {step: input.text}, save: booked}
      - send: "{{ checked.step }} and {{ booked.step }} done"
    onError: sorry
  sorry:
    actions: [{send: "sorry: {{ error.message }}"}]`

// An erp is a business's own system. It echoes its credentials, and holds the
// step "slow" until it is released.
type erp struct {
	release func()
	mu      sync.Mutex
	keys    map[string][]string // the Idempotency-Key of each request, by step
}

// newERPWorld is a world in which the shop runs erpFlow.
func newERPWorld(t *testing.T, db database, settings ...string) (*world, *erp) {
	t.Helper()
	w, released := newEmptyWorld(t, db, settings...), make(chan struct{})
	e := &erp{release: sync.OnceFunc(func() { close(released) }), keys: map[string][]string{}}
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		step := strings.TrimPrefix(r.URL.Path, "/")
		e.mu.Lock()
		e.keys[step] = append(e.keys[step], r.Header.Get("Idempotency-Key"))
		e.mu.Unlock()
		if step == "slow" {
			<-released
		}
		if r.URL.Query().Get("key") != erpSecret {
			out.WriteHeader(http.StatusForbidden)
		}
		_ = json.NewEncoder(out).Encode(map[string]string{"step": step, "echo": r.URL.RawQuery})
	}))
	t.Cleanup(server.Close)
	t.Cleanup(e.release)
	w.apply(erpFlow, channel(w.addNumber(shop), "erp"), fmt.Sprintf(`{kind: Tool, name: erp, method: POST, timeout: 60s,
  url: "%s/{{ step }}?key={{ secrets.key }}", parameters: {step: {required: true}}, secrets: {key: %s}}`, server.URL, erpSecret))
	return w, e
}

func (e *erp) calls(step string) []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.keys[step]
}

func TestASlowToolHoldsOnlyItsOwnConversation(t *testing.T) {
	w, erp := newERPWorld(t, sqlite, allowLoopback)
	w.start("all")
	// More conversations than any pool of workers would have.
	const waiting = 100
	for n := range waiting {
		w.customer(n).say("slow")
	}
	for n := range waiting {
		w.customer(n).expect("one moment")
	}
	w.eventually("every slow call", func() bool { return len(erp.calls("slow")) == waiting })

	other := w.customer(waiting)
	other.say("quick")
	other.expect("one moment", "check and quick done")

	w.customer(0).say("next")
	erp.release()
	w.customer(0).expect("one moment", "check and slow done", "one moment", "check and next done")
	w.expectNoDeadLetters()
}

func TestACrashRepeatsOnlyTheCallUnderWay(t *testing.T) {
	w, erp := newERPWorld(t, sqlite, allowLoopback, shortLease)
	p, ana := w.start("all"), w.customer(1)
	ana.say("slow")
	ana.expectStored("out", "one moment: read")
	w.eventually("the slow call", func() bool { return len(erp.calls("slow")) == 1 })
	p.kill()
	erp.release()
	w.start("all")

	ana.await(2)
	w.expectNoDeadLetters()
	ana.expect("one moment", "check and slow done")
	checks, slow := erp.calls("check"), erp.calls("slow")
	equal(t, "the calls that had ended", len(checks), 1)
	equal(t, "the keys of the interrupted call", slow, []string{slow[0], slow[0]})
	if slow[0] == "" || slow[0] == checks[0] {
		t.Errorf("two different calls have the keys %q and %q", checks[0], slow[0])
	}
	equal(t, "the logged calls", w.count("tool_execution_log"), 2)
}

func TestToolCallsAreLoggedWithoutSecrets(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w, _ := newERPWorld(t, db, allowLoopback)
		w.start("all")
		ana := w.customer(1)
		ana.say("quick")
		ana.expect("one moment", "check and quick done")
		w.expectNoDeadLetters()

		equal(t, "the logged calls", w.count("tool_execution_log"), 2)
		contains(t, "the tool log", strings.Join(w.query("SELECT * FROM tool_execution_log"), "\n"), "/quick?key=***", `"echo":"key=***"`)
		for place, text := range map[string]string{"SQL": w.dumpSQL(), "Redis": w.dumpRedis(), "the logs": w.logs(), "the export": w.flowai("export")} {
			if strings.Contains(text, erpSecret) {
				t.Errorf("the tool's secret is in %s", place)
			}
		}
	})
}

func TestAToolOnLoopbackIsRefusedByName(t *testing.T) {
	w, erp := newERPWorld(t, sqlite)
	w.start("all")
	ana := w.customer(1)
	ana.say("quick")
	contains(t, "the reply", ana.await(1)[0].Text, "sorry", "FLOWAI_TOOL_ALLOW")
	w.expectNoDeadLetters()
	contains(t, "the tool log", strings.Join(w.query("SELECT * FROM tool_execution_log"), "\n"), "FLOWAI_TOOL_ALLOW")
	equal(t, "the calls", erp.calls("check"), nil)
}
