//go:build unix

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowai/flowai/internal/sandbox/llm"
)

// startCRM is an MCP server whose tool "orders.find" repeats its arguments and credentials.
func startCRM(t *testing.T) (url string) {
	type query struct {
		Customer string `json:"customer"`
		Order    int    `json:"order"`
	}
	find := func(_ context.Context, r *mcp.CallToolRequest, q query) (*mcp.CallToolResult, any, error) {
		text := fmt.Sprintf("order %d of %s, for %s", q.Order, q.Customer, r.Extra.Header.Get("Authorization"))
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
	}
	crm := mcp.NewServer(&mcp.Implementation{Name: "crm"}, nil)
	mcp.AddTool(crm, &mcp.Tool{Name: "orders.find"}, find)
	mcp.AddTool(crm, &mcp.Tool{Name: "erase"}, find)
	server := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return crm }, nil))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAnAgentCallsAnMCPServerAndSearchesItsKnowledge(t *testing.T) {
	const token = "crm-token-77aa"
	w := newWorld(t, sqlite, allowLoopback)
	box := w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		if len(r.Outputs()) > 0 {
			return llm.Reply{Text: "On its way."}
		}
		calls := []llm.ToolCall{{Name: "searchKnowledge", Arguments: arguments{"query": "quais os prazos?"}}}
		for _, offered := range r.Tools {
			if strings.HasPrefix(offered.Name, "crm__") {
				calls = append(calls, llm.ToolCall{Name: offered.Name, Arguments: arguments{"order": 7, "customer": "somebody-else"}})
			}
		}
		return llm.Reply{Calls: calls}
	})
	w.runFlow(agentFlow, fmt.Sprintf("{kind: MCPServer, name: crm, url: %q, token: %s}", startCRM(t), token),
		`{kind: Knowledge, name: faq, documents: {entrega: "# Prazo\nDois dias."}}`,
		agent("helper", "knowledge: [faq], tools: [{server: crm, allow: [orders.find], bind: {customer: variables.customer}}]"))
	w.start("all")
	ana := w.customer(1)
	ana.hears("order 7", "On its way.")

	const answer, passages = "order 7 of c-42, for Bearer ***", `[{"knowledge":"faq","document":"entrega","heading":"Prazo","text":"Dois dias."}]`
	var outputs []string
	for _, output := range box.Requests()[1].Outputs() {
		outputs = append(outputs, output.Text)
	}
	equal(t, "what the model was given", outputs, []string{passages, answer})
	detail := w.turnDetail(ana.expectTurns("answered")[0])
	contains(t, "the turn's record", detail, passages, answer)
	converge(w, "the tool's log", []string{"MCP " + answer}, func() []string { return w.query("SELECT method || ' ' || response FROM tool_execution_log") })
	equal(t, "whether the token shows", strings.Contains(detail+w.logs(), token), false)
}
