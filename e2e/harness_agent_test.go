//go:build unix

package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/flowai/flowai/internal/sandbox/llm"
)

const modelKey = "sk-model-key-5b1e"

// agentFlow gives every conversation to the agent "helper", and says how that ended.
const agentFlow = `
kind: Flow
name: bot
start: ai
variables: {email: "", customer: c-42}
blocks:
  ai: {type: agent, agent: helper, next: bye, onError: sorry}
  bye:
    actions: [{send: "{{ input.by }} ended: {{ input.outcome }} {{ email }}."}]
  sorry:
    actions: [{send: "sorry: {{ error.message }}"}]`

// pickAgent is agentFlow for several agents: a first message that names one goes to it, and any other to the first.
func pickAgent(names ...string) string {
	var blocks, conditions string
	for _, name := range names {
		blocks += fmt.Sprintf("\n  %s: {type: agent, agent: %[1]s, next: bye, onError: sorry}", name)
		conditions += fmt.Sprintf(`{when: 'input.text == "%s"', next: %[1]s},`, name)
	}
	return strings.Replace(agentFlow, "{type: agent, agent: helper, next: bye, onError: sorry}", fmt.Sprintf("{outputConditions: [%s], next: %s}%s", conditions, names[0], blocks), 1)
}

// agent is a resource that answers at once. more is further fields, in flow style.
func agent(name, more string) string {
	if !strings.Contains(more, "quiet:") {
		more = "quiet: 1ms, " + more
	}
	return fmt.Sprintf("{kind: Agent, name: %s, model: gpt-5-mini, instructions: You are %[1]s., %s}", name, more)
}

// withModel gives the processes that start from now on a default provider, which must find no fault in their requests.
func (w *world) withModel(script llm.Script) *llm.Sandbox {
	box, url := startModel(w.t, script)
	w.env = append(w.env, "FLOWAI_LLM_BASE_URL="+url, "FLOWAI_LLM_API_KEY="+modelKey)
	return box
}

func startModel(t testing.TB, script llm.Script) (box *llm.Sandbox, url string) {
	box = llm.New(llm.Options{Key: modelKey})
	box.OnRequest(script)
	server := httptest.NewServer(box)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
		if refused := box.Refused(); len(refused) > 0 {
			t.Errorf("the provider refused: %q", refused)
		}
	})
	return box, server.URL + llm.Prefix
}

// isSummary tells the desk's requests from an agent's, which always offer a tool.
func isSummary(r llm.Request) bool { return len(r.Tools) == 0 }

// A latch holds a script until the test opens it.
type latch struct{ reached, opened chan struct{} }

func newLatch() latch { return latch{make(chan struct{}, 100), make(chan struct{})} }

func (l latch) hold(ctx context.Context) {
	l.reached <- struct{}{}
	select {
	case <-l.opened:
	case <-ctx.Done():
	}
}

func (l latch) await(w *world) {
	w.t.Helper()
	w.eventually("the held step to begin", func() bool { return len(l.reached) > 0 })
	<-l.reached
}

func (l latch) open() { close(l.opened) }

// awaitMail waits until a number of events are in the customer's mailbox, the one with the turn included.
func (c customer) awaitMail(n int64) {
	c.w.t.Helper()
	key := "mailbox:" + c.chat().SessionID
	c.w.eventually("the mail", func() bool { return c.w.redis().LLen(c.w.t.Context(), key).Val() == n })
}

type apiAgentTurn struct {
	ID, Outcome, Reason string
	AgentChain          []string
	CostMicros          int
}

// expectTurns waits for the outcomes of the customer's turns, oldest first, and returns those turns.
func (c customer) expectTurns(outcomes ...string) (turns []apiAgentTurn) {
	c.w.t.Helper()
	converge(c.w, "the agent's turns", outcomes, func() (got []string) {
		turns = list[apiAgentTurn](c.w, "/agent-turns?chatId="+c.chat().ID)
		slices.Reverse(turns)
		for _, turn := range turns {
			got = append(got, turn.Outcome)
		}
		return got
	})
	return turns
}

func (w *world) turnDetail(turn apiAgentTurn) string {
	w.t.Helper()
	return w.api(http.MethodGet, "/agent-turns/"+turn.ID).body
}

// A system is a business's own, which notes its calls. A call to /slow is held.
type system struct {
	url   string
	slow  latch
	mutex sync.Mutex
	seen  []string
}

func startSystem(t *testing.T) *system {
	s := &system{slow: newLatch()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		s.seen = append(s.seen, r.URL.RequestURI())
		s.mutex.Unlock()
		if r.URL.Path == "/slow" {
			s.slow.hold(r.Context())
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"status": "shipped"}`)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.url = server.URL
	return s
}

func (s *system) calls() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.seen)
}

// tool is a resource that posts an order and its customer to the path of its name.
func (s *system) tool(name string) string {
	return fmt.Sprintf(`{kind: Tool, name: %s, method: POST, url: "%s/%[1]s", timeout: 60s, query: {order: "{{ order }}", customer: "{{ customer }}"},
  parameters: {order: {type: integer, required: true}, customer: {}}}`, name, s.url)
}
