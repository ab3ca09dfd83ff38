//go:build unix

package e2e

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestManyProcessesCanStartAtOnceOnAnEmptyDatabase(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newEmptyWorld(t, db)
		processes := w.startMany(slices.Repeat([]string{"all"}, 6)...)
		// Each can read the channel's secrets only if all agreed on one key.
		w.apply(counterFlow, channel(w.addNumber(shop), "counter"))
		for _, p := range processes {
			w.eventually("every process to know the channel", func() bool { return p.handshake("subscribe", verifyToken).status == http.StatusOK })
		}
		ana := w.customer(1)
		ana.say("a", "b")
		ana.expect("1 a", "2 b")
	})
}

func TestANewFlowReachesEveryEngineAndAWaitingSessionFinishesOnItsOwn(t *testing.T) {
	version := func(name string) string {
		return `{kind: Flow, name: counter, start: ask, blocks: {
  ask: {actions: [{send: "` + name + ` asks"}], input: {}, next: ` + name + `},
  ` + name + `: {actions: [{send: "` + name + ` thanks"}]}}}`
	}
	w := newWorld(t, sqlite, shortLease, quickResend)
	w.apply(version("old"))
	engines, ana := w.startMany("engine", "engine", "meta-api,orchestrator,core")[:2], w.customer(0)
	ana.say("a")
	ana.expect("old asks")

	w.apply(version("new"))
	newcomers := 0
	for _, other := range engines {
		other.freeze()
		w.eventually("the engine that runs to have the new flow", func() bool {
			newcomers++
			w.customer(newcomers).say("a")
			return w.customer(newcomers).await(1)[0].Text == "new asks"
		})
		other.thaw()
	}
	ana.say("b", "c")
	ana.expect("old asks", "old thanks", "new asks")
}

func TestOneTraceRunsThroughEveryHop(t *testing.T) {
	const traceparent = "00-5f3a9c0e7b1d42a68c4e2f6b9d0a1c37-1a2b3c4d5e6f7081-01"
	hops := []string{"stream:incoming", "stream:flow", "stream:outgoing-meta", "stream:status"}
	w := newWorld(t, sqlite)
	// A status from Meta is a new request, with a trace of its own.
	w.meta.OnSend(func(sandbox.Message) sandbox.Fault { return sandbox.Fault{NoStatuses: true} })
	gateway, ana := w.startMany("meta-api", "orchestrator", "engine")[0], w.customer(1)
	for _, stream := range hops {
		w.must(w.redis().XGroupCreate(t.Context(), stream, "observer", "$").Err())
	}
	// traces lists the trace ids on the entries that came since it was last called.
	traces := func() (ids []string) {
		for _, stream := range hops {
			read, err := w.redis().XReadGroup(t.Context(), &redis.XReadGroupArgs{Group: "observer", Consumer: "test", Streams: []string{stream, ">"}, Block: -1}).Result()
			if err != nil {
				t.Fatalf("no entry on %s: %v", stream, err)
			}
			for _, entry := range read[0].Messages {
				value, _ := entry.Values["traceparent"].(string)
				equal(t, "the length of the traceparent on "+stream, len(value), len(traceparent))
				ids = append(ids, strings.Split(value, "-")[1])
			}
		}
		return slices.Compact(ids)
	}

	body := ana.webhook(sandbox.Text("a"))
	gateway.request(http.MethodPost, webhookPath, bytes.NewReader(body), signatureHeader, sandbox.Sign(appSecret, body), "Traceparent", traceparent)
	ana.expectStored("out", "1 a: accepted")
	given := traces()
	equal(t, "the traces of a webhook that brought one", given, strings.Split(traceparent, "-")[1:2])

	ana.say("b")
	ana.expectStored("out", "1 a: accepted", "2 b: accepted")
	if own := traces(); len(own) != 1 || own[0] == given[0] {
		t.Errorf("a webhook that brought no trace has the traces %v", own)
	}
}
