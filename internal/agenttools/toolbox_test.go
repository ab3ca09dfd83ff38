package agenttools_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/goleak"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/telemetry"
	"github.com/flowai/flowai/internal/testserver"
	"github.com/flowai/flowai/internal/tool"
)

const trace = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"

// The SDK's server keeps the sessions that a restart has orphaned.
func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("github.com/modelcontextprotocol/go-sdk/mcp.(*streamableServerConn).Read"))
}

func TestAnHTTPToolIsOneFunction(t *testing.T) {
	r := newRig(t, mcp.StreamableHTTPOptions{}, "")
	r.serve(func(w http.ResponseWriter, request *http.Request) {
		fmt.Fprint(w, request.URL.RawQuery, " ", request.Header.Get("Traceparent"))
	})
	names := map[string]bool{}
	for _, name := range []string{"orders_get", "orders.get", strings.Repeat("a", 62) + ".1", strings.Repeat("a", 62) + ".2"} {
		for method, readOnly := range map[string]bool{"GET": true, "POST": false} {
			r.define(`{kind: Tool, name: t, description: Finds., method: ` + method + `, url: BASE, query: {id: "{{ id }}"}, headers: {Authorization: Bearer ` + token +
				`}, parameters: {id: {required: true, description: Its id}, tags: {type: array, default: []}}}`)
			functions, err := r.Functions(t.Context(), agentloop.ToolUse{Tool: name})
			if err != nil {
				t.Fatal(err)
			}
			f := functions[0]
			names[f.Name] = true
			equal(t, f.Name+" is fit", regexp.MustCompile(`^[\w-]{1,64}$`).MatchString(f.Name), true)
			equal(t, "read-only", f.ReadOnly, readOnly)
			equal(t, "shown", f.Description+string(f.Parameters), `Finds.{"additionalProperties":false,"properties":{"id":{"type":"string","description":"Its id"},`+
				`"tags":{"type":"array","default":[],"items":{}}},"required":["id"],"type":"object"}`)
			wantAnswer(t, f.Run(telemetry.WithTraceparent(t.Context(), trace), tool.Call{Arguments: map[string]any{"id": "7"}}), "id=7 "+trace)
		}
	}
	equal(t, "distinct names, of which a fit one is kept", fmt.Sprint(len(names), names["orders_get"]), "4 true")
}

func TestOnlyAllowedToolsAreOfferedFromAListThatIsKeptBriefly(t *testing.T) {
	onEachKindOfServer(t, func(t *testing.T, options mcp.StreamableHTTPOptions) {
		r := newRig(t, options, "")
		functions, err := r.functions("wait", "gone", "echo") // from the last page and the first
		equal(t, "the error", fmt.Sprint(err), `the server has no tool "gone"`)
		if len(functions) != 2 {
			t.Fatal(functions)
		}
		wait, echo := functions[0], functions[1]
		equal(t, "the functions", fmt.Sprintln(wait.Name, wait.ReadOnly, echo.Name, echo.ReadOnly, echo.Description), "crm__wait false crm__echo true Repeats.\n")

		r.server.Load().RemoveTools("echo")
		before := r.requests.Load()
		wantFailure(t, r.call("echo", "a"), `the server refused: unknown tool "echo"`)
		equal(t, "requests, while the list is kept", r.requests.Load()-before, 1)
		r.elapsed.Add(int64(31 * time.Second))
		wantFailure(t, r.call("echo", "a"), `listing: the server has no tool "echo"`)

		for bound, want := range map[string]int{"text": 1, "txet": 0} {
			functions, err = r.Functions(t.Context(), agentloop.ToolUse{Server: "crm", Allow: []string{"wait"}, Bind: flow.Values{bound: "contact.id"}})
			equal(t, "with "+bound+" bound", fmt.Sprint(len(functions), err == nil), fmt.Sprint(want, want == 1))
		}
	})
}

func TestAnswersReachTheModelAsTextAndTheRecordMasked(t *testing.T) {
	onEachKindOfServer(t, func(t *testing.T, options mcp.StreamableHTTPOptions) {
		r := newRig(t, options, `headers: {X-Key: "k {{ secrets.key }}", X-Shop: centro}, secrets: {key: 's3cret&"more"'}`)
		wantAnswer(t, r.call("mixed", ""), "[image/png of 4 bytes, which is not shown]\n[link: bill, https://crm.example/1]\na note\n"+`{"total":3}`)
		for header, want := range map[string]string{"X-Shop": "centro", "X-Key": "k ***", "Authorization": "Bearer ***", "Idempotency-Key": "key-1"} {
			got := r.call("header", header)
			wantAnswer(t, got, want)
			equal(t, "the record of "+header, got.Record.Response, want)
		}
		functions, _ := r.functions("header")
		wantAnswer(t, functions[0].Run(telemetry.WithTraceparent(t.Context(), trace), tool.Call{Arguments: map[string]any{"text": "Traceparent"}}), trace)

		got := r.call("fail", "1<2", "1<2")
		equal(t, "the failure", fmt.Sprint(got.Error, ": ", got.Body), "the tool reported an error: no customer 1<2")
		equal(t, "its record", got.Record, tool.Record{
			Method: "MCP", URL: r.http.URL, Request: `{"arguments":{"text":"***"},"name":"fail"}`, Response: "no customer ***", Attempts: 1,
		})
	})
}

func TestAServerIsReachedOnlyThroughTheGuardAndAtItsOwnAddress(t *testing.T) {
	r := newRig(t, mcp.StreamableHTTPOptions{}, "")
	_, err := r.toolbox().Functions(t.Context(), agentloop.ToolUse{Server: "crm", Allow: []string{"echo"}})
	wantFailure(t, tool.Result{Error: fmt.Sprint(err)}, "is not a public address: to let tools call it, list it in FLOWAI_TOOL_ALLOW")
	equal(t, "requests", r.requests.Load(), 0)

	r.serve(http.RedirectHandler("/mcp/?key="+token, http.StatusTemporaryRedirect).ServeHTTP)
	wantFailure(t, r.call("echo", "a"), "a redirect is not followed, so set url to /mcp/?key=*** if")
}

func TestAChangedResourceTakesEffectAtOnce(t *testing.T) {
	r := newRig(t, mcp.StreamableHTTPOptions{}, "")
	functions, _ := r.functions("echo")
	for _, step := range []struct {
		token, failure string
		sessions       int64
	}{{token, "", 1}, {"wrong", "the server answered 401 Unauthorized", 1}, {token, "", 2}} {
		r.define("{kind: MCPServer, name: crm, url: BASE, token: " + step.token + "}")
		equal(t, "the error", functions[0].Run(t.Context(), tool.Call{}).Error, step.failure)
		equal(t, "sessions", r.sessions.Load(), step.sessions)
	}
	r.Close()
	// The server answers a DELETE before it has forgotten the session.
	testserver.Eventually(t, "the sessions to close", func() bool { return len(slices.Collect(r.server.Load().Sessions())) == 0 })
}
