package agenttools_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/agenttools"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/tool"
)

const token = "t0ken-of-the-crm"

// A rig is a toolbox, its catalog of one resource, and an MCP server made with the official SDK.
type rig struct {
	*agenttools.Toolbox
	t        *testing.T
	options  mcp.StreamableHTTPOptions
	http     *httptest.Server
	resource atomic.Pointer[resource.Document]
	server   atomic.Pointer[mcp.Server]
	handler  atomic.Pointer[http.Handler]

	elapsed, requests, sessions, orders atomic.Int64
	// entered is told of each call of "wait", which ends when release is closed.
	entered, release chan struct{}
}

func newRig(t *testing.T, options mcp.StreamableHTTPOptions, settings string) *rig {
	r := &rig{t: t, options: options, entered: make(chan struct{}, 1000), release: make(chan struct{})}
	r.restart()
	r.http = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if r.requests.Add(1); request.Header.Get("Authorization") != "Bearer "+token {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		(*r.handler.Load()).ServeHTTP(w, request)
	}))
	t.Cleanup(r.http.Close)
	r.define("{kind: MCPServer, name: crm, url: BASE, token: " + token + ", " + settings + "}")
	r.Toolbox = r.toolbox("127.0.0.1")
	return r
}

// onEachKindOfServer runs a test with sessions and without, and with answers as events and as JSON.
func onEachKindOfServer(t *testing.T, test func(*testing.T, mcp.StreamableHTTPOptions)) {
	for name, options := range map[string]mcp.StreamableHTTPOptions{"events": {}, "json": {JSONResponse: true}, "stateless": {Stateless: true}} {
		t.Run(name, func(t *testing.T) { test(t, options) })
	}
}

func (r *rig) toolbox(allow ...string) *agenttools.Toolbox {
	runner, start := tool.NewRunner(tool.Options{Allow: allow}), time.Now()
	box := agenttools.New(agenttools.Options{Catalog: r, Runner: runner, Allow: allow, Now: func() time.Time { return start.Add(time.Duration(r.elapsed.Load())) }})
	r.t.Cleanup(func() { box.Close(); runner.Close() })
	return box
}

// define takes YAML in which BASE stands for the server.
func (r *rig) define(yaml string) {
	r.t.Helper()
	documents, err := resource.LoadFS(fstest.MapFS{"a.yaml": {Data: []byte(strings.ReplaceAll(yaml, "BASE", `"`+r.http.URL+`"`))}}, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	r.resource.Store(&documents[0])
}

func (r *rig) Tool(context.Context, string) (*tool.Tool, error) {
	return r.resource.Load().Resource.(*resource.Tool).Compile()
}

func (r *rig) MCPServer(context.Context, string) (*resource.MCPServer, error) {
	return r.resource.Load().Resource.(*resource.MCPServer), nil
}

func (r *rig) serve(handler http.HandlerFunc) { r.handler.Store(new(http.Handler(handler))) }

type text struct {
	Text string `json:"text,omitempty"`
}

func saying(said string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: said}}}
}

// restart puts in place a server that knows no session.
func (r *rig) restart() {
	server := mcp.NewServer(&mcp.Implementation{Name: "crm"}, &mcp.ServerOptions{
		PageSize: 2, InitializedHandler: func(context.Context, *mcp.InitializedRequest) { r.sessions.Add(1) },
	})
	add := func(t *mcp.Tool, run func(http.Header, string) *mcp.CallToolResult) {
		mcp.AddTool(server, t, func(_ context.Context, request *mcp.CallToolRequest, in text) (*mcp.CallToolResult, any, error) {
			return run(request.Extra.Header, in.Text), nil, nil
		})
	}
	add(&mcp.Tool{Name: "echo", Description: "Repeats.", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}, func(_ http.Header, in string) *mcp.CallToolResult { return saying(in) })
	add(&mcp.Tool{Name: "header"}, func(header http.Header, in string) *mcp.CallToolResult { return saying(header.Get(in)) })
	add(&mcp.Tool{Name: "huge"}, func(http.Header, string) *mcp.CallToolResult { return saying(strings.Repeat("a", 300<<10)) })
	add(&mcp.Tool{Name: "fail"}, func(_ http.Header, in string) *mcp.CallToolResult {
		return &mcp.CallToolResult{IsError: true, Content: saying("no customer " + in).Content}
	})
	add(&mcp.Tool{Name: "mixed"}, func(http.Header, string) *mcp.CallToolResult {
		return &mcp.CallToolResult{StructuredContent: map[string]int{"total": 3}, Content: []mcp.Content{
			&mcp.ImageContent{MIMEType: "image/png", Data: []byte("1234")},
			&mcp.ResourceLink{Name: "bill", URI: "https://crm.example/1"},
			&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "crm:note", Text: "a note"}},
		}}
	})
	add(&mcp.Tool{Name: "orders.place"}, func(_ http.Header, in string) *mcp.CallToolResult {
		r.orders.Add(1)
		return saying(in)
	})
	add(&mcp.Tool{Name: "wait"}, func(_ http.Header, in string) *mcp.CallToolResult {
		r.entered <- struct{}{}
		select {
		case <-r.release:
		case <-r.t.Context().Done():
		}
		return saying(in)
	})
	r.server.Store(server)
	r.serve(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &r.options).ServeHTTP)
}

func (r *rig) functions(allow ...string) ([]agentloop.Function, error) {
	return r.Functions(r.t.Context(), agentloop.ToolUse{Server: "crm", Allow: allow})
}

// call does as a turn: it lists, and calls.
func (r *rig) call(name, argument string, sensitive ...string) tool.Result {
	functions, err := r.functions(name)
	if err != nil {
		return tool.Result{Error: "listing: " + err.Error()}
	}
	return functions[0].Run(r.t.Context(), tool.Call{Arguments: map[string]any{"text": argument}, Sensitive: sensitive, IdempotencyKey: "key-1"})
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantAnswer(t *testing.T, got tool.Result, want string) {
	t.Helper()
	if got.Error != "" || got.Body != want {
		t.Errorf("got %q and the error %q, want %q", got.Body, got.Error, want)
	}
}

func wantFailure(t *testing.T, got tool.Result, part string) {
	t.Helper()
	if !strings.Contains(got.Error, part) {
		t.Errorf("got the error %q, want %q", got.Error, part)
	}
}
