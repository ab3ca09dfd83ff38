// Package agenttools gives agents a business's own systems: its HTTP Tools,
// the tools of its MCP servers, and its Knowledge.
package agenttools

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/choreo"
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
type Passages any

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
}

// New returns a Toolbox. It connects to nothing until it is used.
func New(o Options) *Toolbox { return &Toolbox{options: o} }

// Close ends the sessions with MCP servers.
func (b *Toolbox) Close() {}

// Functions implements [agentloop.Toolbox].
func (b *Toolbox) Functions(ctx context.Context, use agentloop.ToolUse) ([]agentloop.Function, error) {
	t, err := b.options.Catalog.Tool(ctx, use.Tool)
	if err != nil {
		return nil, err
	}
	return []agentloop.Function{{
		Tool:     llm.Tool{Name: functionName(use.Tool), Description: t.Description(), Parameters: t.Schema()},
		ReadOnly: t.ReadOnly(),
		Run: func(ctx context.Context, call tool.Call) tool.Result {
			call.Traceparent = choreo.Traceparent(ctx)
			return b.options.Runner.Run(ctx, t, call)
		},
	}}, nil
}

// Search implements [agentloop.Toolbox].
func (b *Toolbox) Search(context.Context, []string, string) ([]agentloop.Passage, error) {
	return nil, nil
}
