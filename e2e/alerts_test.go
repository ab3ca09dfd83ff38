//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/testserver"
)

// An operator has a mailbox, a chat room and a monitor of heartbeats.
type operator struct {
	mailbox *testserver.SMTP
	beats   atomic.Int64
	url     string

	mu   sync.Mutex
	room []string
}

func newOperator(t *testing.T) *operator {
	o := &operator{mailbox: testserver.StartSMTP(t, testserver.NoTLS)}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var notice struct{ Text string }
		if r.Method == http.MethodGet {
			o.beats.Add(1)
		} else if json.NewDecoder(r.Body).Decode(&notice) == nil {
			o.mu.Lock()
			defer o.mu.Unlock()
			o.room = append(o.room, notice.Text)
		}
	}))
	t.Cleanup(server.Close)
	o.url = server.URL + "/url-secret"
	return o
}

func (o *operator) settings(more ...string) []string {
	return append(more, "FLOWAI_ALERT_INTERVAL=50ms", "FLOWAI_ALERT_WEBHOOK_URL="+o.url, "FLOWAI_HEARTBEAT_URL="+o.url,
		"FLOWAI_ALERT_SMTP_URL=smtp://"+o.mailbox.Addr+"?tls=off", "FLOWAI_ALERT_EMAIL_FROM=flowai@example.com", "FLOWAI_ALERT_EMAIL_TO=ana@example.com")
}

var alertTitle = regexp.MustCompile(`(?m)^(ALERT|RESOLVED) [^,]+`)

func titlesIn(notices ...string) []string {
	return slices.Sorted(slices.Values(alertTitle.FindAllString(strings.Join(notices, "\n"), -1)))
}

func (o *operator) mailed() []string {
	var bodies []string
	for _, letter := range o.mailbox.Letters() {
		bodies = append(bodies, letter.Body)
	}
	return titlesIn(bodies...)
}

func (o *operator) posted() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return titlesIn(o.room...)
}

// expect waits until both ways have brought exactly these titles, in all.
func (o *operator) expect(w *world, titles ...string) {
	w.t.Helper()
	slices.Sort(titles)
	converge(w, "the alerts by e-mail", titles, o.mailed)
	converge(w, "the alerts by webhook", titles, o.posted)
}

func (o *operator) awaitBeat(w *world) {
	w.t.Helper()
	before := o.beats.Load()
	w.eventually("a heartbeat", func() bool { return o.beats.Load() > before })
}

func TestEachTroubleIsToldOnceAsItBeginsAndEnds(t *testing.T) {
	o := newOperator(t)
	w := newEmptyWorld(t, postgres, o.settings(allowLoopback)...)
	var erpDown atomic.Bool
	erp := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, _ *http.Request) {
		if erpDown.Load() {
			answer.WriteHeader(http.StatusUnauthorized)
		}
	}))
	t.Cleanup(erp.Close)
	erpDown.Store(true)
	w.addNumber(shop)
	w.numbers[0].TokenExpires = time.Now().Add(72 * time.Hour).Unix()
	outlet := w.addNumber("outlet")
	w.apply(channel(w.shopNumber(), "ask"), fmt.Sprintf(`{kind: Tool, name: erp, url: %q}`, erp.URL),
		`{kind: Flow, name: ask, start: ask, blocks: {ask: {actions: [{tool: {name: erp}}, {send: done}], onError: sorry}, sorry: {actions: [{send: sorry}]}}}`)
	w.start("all")
	w.start("core")

	ana := w.customer(1)
	ana.say("1", "2", "3", "4", "5")
	ana.await(5)
	w.customerOf("outlet", sandbox.Customer{Phone: "5511970000002"}).say("to a number without a channel")
	w.failSends("sorry", sandbox.Fault{Code: 190})
	ana.say("6")
	begun := []string{"ALERT dead-letters", "ALERT paused/shop", "ALERT token/shop", "ALERT tool/erp"}
	o.expect(w, begun...)

	erpDown.Store(false)
	w.mu.Lock()
	w.numbers[0].TokenExpires = 0
	w.mu.Unlock()
	ana.say("7", "8", "9")
	ana.await(9)
	w.apply(channel(w.replaceToken(shop), "ask"), channel(outlet, "ask"))
	w.replay(w.deadLetters(1)[0])
	o.expect(w, append(begun, "RESOLVED dead-letters", "RESOLVED paused/shop", "RESOLVED token/shop", "RESOLVED tool/erp")...)
	w.expectOpenAlerts()
	if logs := w.logs(); strings.Contains(logs, "url-secret") || strings.Contains(logs, "access-token-of") {
		t.Error("a log holds a secret")
	}
}

func TestAlertsGetOutWhileTheDatabaseOrRedisIsDown(t *testing.T) {
	o := newOperator(t)
	w := newWorld(t, ownPostgres, o.settings()...)
	w.start("all")
	w.start("core")
	var told []string
	// Once both ways have told of a trouble, the heartbeat has had time to go on, and must not have.
	outage := func(key string, begin, end func()) {
		t.Helper()
		o.awaitBeat(w)
		begin()
		told = append(told, "ALERT "+key)
		o.expect(w, told...)
		beats := o.beats.Load()
		time.Sleep(400 * time.Millisecond)
		equal(t, "the heartbeats during "+key, o.beats.Load(), beats)
		end()
		told = append(told, "RESOLVED "+key)
		o.expect(w, told...)
	}
	outage("database", w.postgresServer.Kill, w.postgresServer.Start)
	outage("redis", w.redisServer.Kill, w.redisServer.Start)

	w.must(w.redis().ConfigSet(t.Context(), "maxmemory", "100kb").Err())
	told = append(told, "ALERT redis", "ALERT redis-memory")
	o.expect(w, told...)
	contains(t, "the alert", w.expectOpenAlerts("redis", "redis-memory")[0].Message, "OOM")
}

func TestAMissingRoleAndLagStopTheHeartbeatAndOutlastTheMailServer(t *testing.T) {
	o := newOperator(t)
	w := newWorld(t, sqlite, o.settings("FLOWAI_ALERT_LAG=1s")...)
	o.mailbox.Refusing.Store(true)
	w.start("meta-api,orchestrator,core")
	w.expectOpenAlerts("destination/email", "role/engine")
	equal(t, "the heartbeats", o.beats.Load(), 0)
	contains(t, "a test alert", w.api(http.MethodPost, "/alerts/test").body, `{"destination":"email","error":"`, "451", `{"destination":"webhook"}`)

	o.mailbox.Refusing.Store(false)
	converge(w, "the alerts by e-mail", []string{"ALERT role/engine"}, o.mailed)
	equal(t, "a test alert", w.flowai("alerts", "test"), "email: sent\nwebhook: sent\n")

	// A frozen process is still in the register, for a lease.
	engine := w.start("engine")
	w.expectOpenAlerts()
	o.awaitBeat(w)
	engine.freeze()
	// Its last read may still take the first message, which is then no lag until the lease is over.
	w.customer(1).say("one")
	w.eventually("the first message to reach the engine's stream", func() bool { return w.redis().XLen(t.Context(), "stream:flow").Val() == 1 })
	w.customer(2).say("two")
	w.eventually("news of the lag", func() bool { return slices.Contains(o.mailed(), "ALERT lag/flow/engine") })
	engine.thaw()
	w.eventually("news of its end", func() bool { return slices.Contains(o.mailed(), "RESOLVED lag/flow/engine") })
}
