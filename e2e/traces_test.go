//go:build unix

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

const tracedFlow = `
kind: Flow
name: bot
start: route
blocks:
  route:
    outputConditions: [{when: 'input.text startsWith "ai"', next: ai}, {when: 'input.text startsWith "help"', next: person}]
    next: order
  order:
    actions:
      - tool: {name: orders, with: {order: 7, customer: input.text}}
      - recordEvent: {name: ordered}
      - send: "got {{ input.text }}"
  ai: {type: agent, agent: helper}
  person: {type: humanAttendance, queue: support}`

const (
	callersTrace  = "5f3a9c0e7b1d42a68c4e2f6b9d0a1c37"
	callersParent = "1a2b3c4d5e6f7081"
)

func noStatuses(sandbox.Message) sandbox.Fault { return sandbox.Fault{NoStatuses: true} }

// under puts each path below a parent.
func under(parent string, paths ...string) []string {
	below := make([]string, len(paths))
	for i, path := range paths {
		below[i] = parent + " > " + path
	}
	return below
}

// sending is the spans of a reply on WhatsApp.
func sending() []string {
	return []string{"outgoing-meta persist", "outgoing-meta send > send shop", "outgoing-meta send > status status"}
}

func TestOneTraceRunsFromWebhookToSendAcrossProcesses(t *testing.T) {
	w, shop := newWorld(t, sqlite, allowLoopback, "OTEL_SERVICE_NAME=bot", "FLOWAI_LLM_SUMMARIES=false"), startSystem(t)
	spans := w.withCollector()
	w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		if len(r.Outputs()) == 0 {
			return llm.Calling("stock", arguments{"order": 7})
		}
		return llm.Reply{Text: "in stock"}
	})
	w.runFlow(tracedFlow, shop.tool("orders"), shop.tool("stock"), agent("helper", "tools: [{tool: stock}]"), queue("support", "rule: manual", "Bia"))
	w.meta.OnSend(noStatuses)
	processes := w.startMany("meta-api", "orchestrator", "engine,agent", "core")
	const arrival = "POST /webhooks/whatsapp > incoming orchestrator"

	// Both wait for the orchestrator, which so takes them in one batch.
	processes[1].stop()
	ana, bob := w.customer(1), w.customer(2)
	body := ana.webhook(sandbox.Text("a"))
	processes[0].request(http.MethodPost, webhookPath, bytes.NewReader(body), signatureHeader, sandbox.Sign(appSecret, body),
		"Traceparent", "00-"+callersTrace+"-"+callersParent+"-00")
	bob.say("b")
	processes[1].restart()
	ana.expect("got a")
	bob.expect("got b")
	spans.expectPaths("tool orders", under(arrival, append(under("flow engine", append(sending(),
		"tool orders", "tool-executions core-tool-executions", "analytics core-analytics", "flow-turns core-flow-turns")...), "status status")...)...)

	sessions, roles := map[string][]string{}, map[string]string{}
	for _, s := range spans.all() {
		roles[s.name] = s.attributes["service.name"] + " " + s.attributes["flowai.roles"]
		if session := s.attributes["session.id"]; session != "" && !slices.Contains(sessions[s.trace], session) {
			sessions[s.trace] = append(sessions[s.trace], session)
		}
		if s.trace == callersTrace && s.name == "POST "+webhookPath {
			equal(t, "the parent of a signed webhook", s.parent, callersParent)
		}
	}
	equal(t, "the number of traces", len(sessions), 2)
	equal(t, "the sessions in the caller's trace", sessions[callersTrace], []string{ana.chat().SessionID})
	equal(t, "who did what", []string{roles["send shop"], roles["incoming orchestrator"], roles["tool orders"], roles["analytics core-analytics"]},
		[]string{"bot meta-api", "bot orchestrator", "bot engine,agent", "bot core"})

	w.customer(3).hears("ai", "in stock")
	spans.expectPaths("model gpt-5-mini", under(arrival, append(under("flow engine", append(under("agent agent", append(sending(),
		"model gpt-5-mini", "llm-usage core-llm-usage", "tool stock", "tool-executions core-tool-executions", "agent-turns core-agent-turns", "helpdesk core")...),
		"flow-turns core-flow-turns")...), "status status")...)...)

	// A reply of the desk reaches its stream through the outbox.
	bia, dan := w.attendant("Bia", 1).presence("online"), w.customer(4)
	bia.reply(dan.asks("help", "waiting"), "a person here")
	dan.expect("a person here")
	const reply = "POST /api/v1/tickets/:id/messages"
	spans.expectPaths(reply, under(reply, sending()...)...)

	// A campaign's message has no request behind it.
	w.addPromo()
	w.draft(byName, customerList(10, 11)).do("start")
	w.customer(10).expect(greeting("Cliente 10"))
	spans.expectPaths("publish", under("publish", sending()...)...)
}

func TestInstagramAndTheWebChatAreTracedAndAStrangersTraceIsIgnored(t *testing.T) {
	w := newIGWorld(t, sqlite, instagramLogin)
	w.apply(webchatChannel(site, "counter"))
	spans := w.withCollector()
	// Only the flush at shutdown exports anything.
	w.env = append(w.env, "OTEL_BSP_SCHEDULE_DELAY=3600000")
	p, forced := w.start("all"), []string{"Traceparent", "00-" + callersTrace + "-" + callersParent + "-01"}

	w.follower(1).say("a")
	guest := w.visitor(site)
	equal(t, "the status", guest.request(http.MethodPost, "/messages", strings.NewReader(`{"clientId": "12345678", "text": "a"}`), forced...).status, http.StatusAccepted)
	equal(t, "an unsigned webhook", p.request(http.MethodPost, webhookPath, strings.NewReader("{}"), forced...).status, http.StatusUnauthorized)
	equal(t, "a call without a key", p.request(http.MethodPost, "/api/v1/notices", strings.NewReader("{}"), forced...).status, http.StatusUnauthorized)
	w.follower(1).expect("1 a")
	guest.expect("1 a")
	w.settle()
	p.stop()

	contains(t, "Instagram's trace", strings.Join(spans.paths("send "+gram), "\n"), "POST /webhooks/instagram > incoming orchestrator > flow engine > outgoing-ig send > send "+gram)
	contains(t, "the web chat's trace", strings.Join(spans.paths("outgoing-chat webchat"), "\n"),
		"POST /webchat/:channel/messages > incoming orchestrator > flow engine > outgoing-chat webchat > status status")
	for _, s := range spans.all() {
		if s.trace == callersTrace || s.parent == "" && !slices.Contains([]string{"POST /webhooks/instagram", "POST /webchat/:channel/messages", "publish"}, s.name) {
			t.Errorf("a stranger or a probe made the span %+v", s)
		}
	}
}

func TestACollectorThatNeverAnswersHoldsNeitherMessagesNorAShutdown(t *testing.T) {
	asked := newLatch()
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { asked.hold(r.Context()) }))
	t.Cleanup(func() { asked.open(); silent.Close() })
	w := newWorld(t, sqlite, "OTEL_EXPORTER_OTLP_ENDPOINT="+silent.URL, "OTEL_BSP_SCHEDULE_DELAY=1", "OTEL_BSP_MAX_QUEUE_SIZE=4",
		"OTEL_BSP_EXPORT_TIMEOUT=3600000", "OTEL_EXPORTER_OTLP_TIMEOUT=3600000")
	p, ana := w.start("all"), w.customer(1)
	ana.hears("a", "1 a")
	asked.await(w)
	for i := range 5 {
		ana.hears("b", fmt.Sprint(i+2, " b"))
	}
	p.stop()
	contains(t, "the log", p.log(), "spans were not exported")
}
