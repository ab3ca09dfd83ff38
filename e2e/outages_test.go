//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/testserver"
)

func TestADatabaseOutageLosesNothing(t *testing.T) {
	// Longer than all of a failing handler's retries, and than the timeout of a query.
	const outageSeconds = 22
	t.Parallel()
	for name, fault := range map[string]struct{ begin, end func(*testserver.Postgres) }{
		"killed": {(*testserver.Postgres).Kill, (*testserver.Postgres).Start},
		"frozen": {(*testserver.Postgres).Freeze, (*testserver.Postgres).Thaw},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, ownPostgres, shortLease, quickResend)
			processes := w.startMany("meta-api", "orchestrator,engine,core")
			gateway, worker := processes[0], processes[1]
			crowd := w.startCrowd()
			crowd.progress(3)

			fault.begin(w.postgresServer)
			crowd.stop()
			for range outageSeconds {
				<-time.After(time.Second)
				crowd.said[0]++
				gateway.accept(crowd.customers[0].webhook(sandbox.Text(fmt.Sprint("m", crowd.said[0]))))
			}
			equal(t, "the gateway is ready", gateway.ready(), true)
			equal(t, "the worker is ready", worker.ready(), false)

			fault.end(w.postgresServer)
			crowd.verify()
			worker.awaitReady()
		})
	}
}

func TestAWebhookIsRefusedWhileRedisIsAway(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]struct{ begin, end func(*testserver.Redis) }{
		"killed": {(*testserver.Redis).Kill, (*testserver.Redis).Start},
		// It may yet run the write that was answered with 503, so the retry is a duplicate.
		"frozen": {(*testserver.Redis).Freeze, (*testserver.Redis).Thaw},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, sqlite)
			p, ana := w.start("all"), w.customer(1)
			ana.say("a")
			ana.expectStored("out", "1 a: read")

			fault.begin(w.redisServer)
			webhook := ana.webhook(sandbox.Text("b"))
			equal(t, "the webhook's status", p.post(webhook), http.StatusServiceUnavailable)
			equal(t, "the process is ready", p.ready(), false)
			equal(t, "/healthz", p.request(http.MethodGet, "/healthz", nil).status, http.StatusOK)

			fault.end(w.redisServer)
			w.eventually("the webhook to be accepted", func() bool { return p.post(webhook) == http.StatusOK })
			w.expectNoDeadLetters()
			ana.expect("1 a", "2 b")
		})
	}
}

func TestAFullRedisRefusesWebhooksAndStillDrains(t *testing.T) {
	w := newWorld(t, sqlite)
	gateway, ana := w.start("meta-api"), w.customer(1)
	ana.say("a", "b")

	w.must(w.redis().ConfigSet(t.Context(), "maxmemory", "1").Err())
	webhook := ana.webhook(sandbox.Text("c"))
	equal(t, "the webhook's status", gateway.post(webhook), http.StatusServiceUnavailable)
	// Only finishing the backlog can make room, so even a new process must be able to.
	w.start("orchestrator,engine,core")
	ana.expect("1 a", "2 b")

	w.must(w.redis().ConfigSet(t.Context(), "maxmemory", "0").Err())
	gateway.accept(webhook)
	ana.expectStored("out", "1 a: read", "2 b: read", "3 c: read")
	w.expectNoDeadLetters()
}

func TestAfterRedisIsWipedHistoryIsWholeAndGoesOn(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		p, ana := w.start("all"), w.customer(1)
		old := ana.webhook(sandbox.Text("a"), sandbox.Text("b"))
		p.accept(old)
		ana.expectStored("out", "1 a: read", "2 b: read")
		w.settle()

		w.must(w.redis().FlushAll(t.Context()).Err())
		p.accept(old)
		ana.say("c", "d")
		// The session went with Redis, so the flow counts afresh. The chat's numbers go on.
		ana.expect("1 a", "2 b", "1 c", "2 d")
		ana.expectStored("in", "a: received", "b: received", "c: received", "d: received")
		ana.expectStored("out", "1 a: read", "2 b: read", "1 c: read", "2 d: read")
		w.expectNoDeadLetters()
		for _, group := range topology.Groups() {
			w.eventually(group.Stream+" to have its group "+group.Name, func() bool {
				return w.redis().XPending(t.Context(), group.Stream, group.Name).Err() == nil
			})
		}
	})
}
