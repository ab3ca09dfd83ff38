//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/sandbox/llm"
)

// withQuotingMeta makes Meta refuse every send that holds a word, and quote the whole request as its reason.
func (w *igWorld) withQuotingMeta(word string) {
	var meta *url.URL
	for _, setting := range w.env {
		if address, found := strings.CutPrefix(setting, "FLOWAI_META_GRAPH_URL="); found {
			meta, _ = url.Parse(address)
		}
	}
	proxy := httputil.NewSingleHostReverseProxy(meta)
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Body = io.NopCloser(strings.NewReader(string(body))); !strings.Contains(string(body), word) {
			proxy.ServeHTTP(out, r)
			return
		}
		out.WriteHeader(http.StatusBadRequest)
		_ = json.NewEncoder(out).Encode(map[string]any{"error": map[string]any{"code": 100, "message": "Invalid parameter in " + string(body)}})
	}))
	w.t.Cleanup(server.Close)
	w.env = append(w.env, "FLOWAI_META_GRAPH_URL="+server.URL, "FLOWAI_INSTAGRAM_GRAPH_URL="+server.URL+"/instagram")
}

// Failures are what gets logged, so this has many kinds, in which every service quotes what it was sent.
func TestLogsSpansAndMetricsHoldNothingPrivateAndLinesHaveTheirIDs(t *testing.T) {
	const private, phones = "my-private-matter", "551197000"
	w := newWorld(t, postgres, allowLoopback, "FLOWAI_METRICS_TOKEN="+metricsToken).withInstagram()
	w.withQuotingMeta("refuse")
	spans, crm, account := w.withCollector(), newReceiver(t), w.addAccount(gram, instagramLogin)
	crm.failing.Store(true)
	erp := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.RawQuery, "break") {
			http.Error(out, r.URL.String(), http.StatusUnprocessableEntity)
		}
	}))
	t.Cleanup(erp.Close)
	w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		return llm.Reply{Failure: &llm.Failure{Status: http.StatusBadRequest, Code: "invalid_prompt", Message: "cannot take: " + r.LastUserText()}}
	})
	w.runFlow(tracedFlow, agent("helper", ""), queue("support", "rule: manual", "Bia"), igChannel(account, "bot"), webchatChannel(site, "bot"),
		crm.webhook("crm", "events: [message.received]"), fmt.Sprintf(`{kind: Tool, name: orders, url: "%s/{{ order }}?key={{ secrets.key }}&who={{ customer }}",
  parameters: {order: {type: integer, required: true}, customer: {required: true}}, secrets: {key: %s}}`, erp.URL, erpSecret))
	p, guest := w.start("all"), w.visitor(site)

	w.customer(1).hears(private, "got "+private)
	w.customer(2).say("refuse " + private)
	w.customer(3).say("break " + private)
	w.customer(4).say("ai " + private)
	w.attendant("Bia", 1).presence("online").reply(w.customer(5).asks("help "+private, "waiting"), "about "+private)
	w.follower(1).say(private, "refuse "+private)
	guest.say(private)
	guest.expect("got " + private)
	p.accept([]byte("garbage " + private))
	p.request(http.MethodGet, "/"+private+"?token="+private, nil)
	w.must(w.redis().XAdd(t.Context(), &redis.XAddArgs{Stream: "stream:incoming", Values: []string{
		"key", "1001:" + phones + "0009", "id", "x", "v", "1", "traceparent", "00-" + callersTrace + "-" + callersParent + "-01", "payload", `{"name": ` + phones + `0009}`,
	}}).Err())
	// The value says whether the line is about a session.
	lines := map[string]bool{
		"Meta refused a message": true, "a flow failed, and its session is frozen": true, "an agent fell back": true,
		"an entry became a dead letter": false, "a webhook failed and will be tried again": false,
	}
	for message := range lines {
		w.awaitLog(message)
	}
	w.awaitLog("the agent gave up")
	w.customer(2).expectStored("out", "got refuse "+private+": failed")
	w.follower(1).expectStored("out", "got "+private+": accepted", "got refuse "+private+": failed")
	metrics := p.scrape()
	p.stop()

	// The words are still there for whoever may read the conversation.
	contains(t, "SQL", w.dumpSQL(), "Invalid parameter in", "cannot take: ai "+private)
	for place, found := range map[string]struct{ text, known string }{
		"the logs": {p.log(), "status 400 (invalid_prompt)"}, "the spans": {string(spans.raw), "tool orders"}, "the metrics": {metrics, `name="orders"`},
	} {
		contains(t, place, found.text, found.known)
		for _, secret := range []string{
			private, phones, "Customer ", w.follower(1).who.ID, w.shopNumber().AccessToken, account.AccessToken, appSecret, igAppSecret, verifyToken, secretKey,
			w.apiKey(), modelKey, erpSecret, "url-token", guest.token, collectorKey, metricsToken,
		} {
			if at := strings.Index(found.text, secret); at >= 0 {
				t.Errorf("%q is in %s: %q", secret, place, found.text[max(0, at-200):at+len(secret)])
			}
		}
	}

	exported := map[string]bool{}
	for _, s := range spans.all() {
		exported["00-"+s.trace+"-"+s.id+"-01"] = true
	}
	for text := range strings.Lines(p.log()) {
		var line struct {
			Msg, Traceparent, Session string
			TraceID                   string `json:"trace_id"`
		}
		_ = json.Unmarshal([]byte(text), &line) // the set-up link is not JSON
		if inSession, listed := lines[line.Msg]; listed && (!exported[line.Traceparent] || line.TraceID != line.Traceparent[3:35] || inSession != (line.Session != "")) {
			t.Errorf("this line does not lead to its span and session: %s", text)
		}
	}
}
