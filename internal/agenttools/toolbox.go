// Package agenttools gives agents a business's own systems: its HTTP Tools,
// the tools of its MCP servers, and its Knowledge.
package agenttools

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/knowledge"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/tool"
)

// Catalog finds resources by name.
type Catalog interface {
	Tool(ctx context.Context, name string) (*tool.Tool, error)
	MCPServer(ctx context.Context, name string) (*resource.MCPServer, error)
}

// Runner calls HTTP Tools.
type Runner interface {
	Run(ctx context.Context, t *tool.Tool, call tool.Call) tool.Result
}

// Passages searches Knowledge.
type Passages interface {
	FindPassages(ctx context.Context, among []string, query string, limit int) ([]knowledge.Found, error)
}

// Options configures a Toolbox.
type Options struct {
	Catalog  Catalog
	Runner   Runner
	Passages Passages
	// Allow lists the hosts, addresses and networks at which an MCP server may be though they are not public.
	Allow []string
	Now   func() time.Time
}

// Toolbox implements [agentloop.Toolbox]. A process needs one, which all its turns share.
type Toolbox struct {
	options Options
	servers *servers
}

// New returns a Toolbox. It connects to nothing until it is used.
func New(o Options) *Toolbox { return &Toolbox{options: o, servers: newServers(o)} }

// Close ends the sessions with MCP servers, once the calls in them have ended.
func (b *Toolbox) Close() { b.servers.close() }

// Functions implements [agentloop.Toolbox].
func (b *Toolbox) Functions(ctx context.Context, use agentloop.ToolUse) ([]agentloop.Function, error) {
	if use.Server == "" {
		return b.httpFunction(ctx, use.Tool)
	}
	functions, err := b.servers.functions(ctx, use)
	// With a misspelt binding, or a parameter that the server has renamed, the model would choose what it must not.
	for _, name := range slices.Sorted(maps.Keys(use.Bind)) {
		if len(functions) > 0 && !slices.ContainsFunc(functions, func(f agentloop.Function) bool { return hasParameter(f, name) }) {
			return nil, fmt.Errorf("bind names %q, which is a parameter of none of the allowed tools", name)
		}
	}
	return functions, err
}

func hasParameter(f agentloop.Function, name string) bool {
	var schema struct{ Properties map[string]json.RawMessage }
	return json.Unmarshal(f.Parameters, &schema) == nil && schema.Properties[name] != nil
}

func (b *Toolbox) httpFunction(ctx context.Context, name string) ([]agentloop.Function, error) {
	t, err := b.options.Catalog.Tool(ctx, name)
	if err != nil {
		return nil, err
	}
	return []agentloop.Function{{
		Tool:     llm.Tool{Name: functionName(name), Description: t.Description(), Parameters: t.Schema()},
		ReadOnly: t.ReadOnly(),
		Run: func(ctx context.Context, call tool.Call) tool.Result {
			call.Name = name
			return b.options.Runner.Run(ctx, t, call)
		},
	}}, nil
}

// Search implements [agentloop.Toolbox].
func (b *Toolbox) Search(ctx context.Context, among []string, query string) (passages []agentloop.Passage, err error) {
	found, err := b.options.Passages.FindPassages(ctx, among, query, knowledge.PassagesPerSearch)
	for _, f := range found {
		passages = append(passages, agentloop.Passage{Knowledge: f.Knowledge, Document: f.Document, Heading: f.Heading, Text: f.Text})
	}
	return passages, err
}
