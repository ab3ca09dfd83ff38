package agenttools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/tool"
)

const (
	// A list is good for listLifetime. Up to listGrace, it still serves while another turn waits for the next.
	listLifetime = 30 * time.Second
	listGrace    = time.Minute
	// maxListTime is less than a turn waits, so that the turn learns the cause.
	maxListTime = 8 * time.Second

	maxPages            = 100
	maxTools            = 1000
	maxSchemaBytes      = 32 << 10
	maxDescriptionBytes = 4 << 10
)

// listing is a server's tools by name, or why it gave none.
type listing struct {
	tools map[string]offer
	err   error
	at    time.Time
}

// offer is a tool as a model is shown it, or why it cannot be.
type offer struct {
	llm.Tool
	readOnly bool
	err      error
}

func (all *servers) functions(ctx context.Context, use agentloop.ToolUse) (functions []agentloop.Function, err error) {
	s, err := all.get(ctx, use.Server)
	if err != nil {
		return nil, err
	}
	listed := s.list(ctx)
	if listed.err != nil {
		return nil, errors.New(tool.Excerpt(describe(listed.err), s.secrets))
	}
	var faults []error
	for _, name := range use.Allow {
		switch o, offered := listed.tools[name]; {
		case !offered:
			faults = append(faults, fmt.Errorf("the server has no tool %q", name))
		case o.err != nil:
			faults = append(faults, o.err)
		default:
			functions = append(functions, agentloop.Function{Tool: o.Tool, ReadOnly: o.readOnly, Run: func(ctx context.Context, call tool.Call) tool.Result {
				return all.run(ctx, use.Server, name, call)
			}})
		}
	}
	return functions, errors.Join(faults...)
}

// list remembers a failure too, so that of all the turns that need a dead server one in each cooldown waits for it.
func (s *server) list(ctx context.Context) listing {
	s.mu.Lock()
	last, done := s.listed, s.relisting
	age, lifetime := s.all.now().Sub(last.at), listLifetime
	if last.err != nil {
		lifetime = cooldown
	}
	if age < lifetime || done != nil && age < listGrace {
		s.mu.Unlock()
		return last
	}
	starts := done == nil
	if starts {
		done = make(chan struct{})
		s.relisting = done
	}
	s.mu.Unlock()
	if starts {
		s.all.background(s.relist)
	}
	select {
	case <-done:
	case <-ctx.Done():
		return listing{err: ctx.Err()}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.listed
}

func (s *server) relist() {
	ctx, cancel := withTimeout(s.all.life, min(s.timeout, maxListTime))
	defer cancel()
	session, _ := s.current()
	tools, err := s.fetchTools(ctx)
	if err != nil && session != nil {
		// The server may have been replaced by one that would refuse this session for ever.
		s.drop(session)
		tools, err = s.fetchTools(ctx)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.relisting)
	s.listed, s.relisting = listing{tools, err, s.all.now()}, nil
}

func (s *server) fetchTools(ctx context.Context) (map[string]offer, error) {
	tools, cursor := map[string]offer{}, ""
	for range maxPages {
		var page *mcp.ListToolsResult
		if err := s.within(ctx, &exchange{limit: tool.MaxResponseBytes}, func(ctx context.Context, session *mcp.ClientSession) (err error) {
			page, err = session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
			return err
		}); err != nil {
			return nil, err
		}
		for _, t := range page.Tools {
			if t != nil {
				tools[t.Name] = s.offerOf(t)
			}
		}
		if cursor = page.NextCursor; len(tools) > maxTools {
			break
		} else if cursor == "" {
			return tools, nil
		}
	}
	return nil, fmt.Errorf("the server lists more than %d tools or %d pages", maxTools, maxPages)
}

func (s *server) offerOf(t *mcp.Tool) offer {
	// Providers refuse a whole request over one schema that lacks either of these.
	schema := map[string]any{"type": "object", "properties": map[string]any{}}
	given, _ := t.InputSchema.(map[string]any)
	maps.Copy(schema, given)
	parameters, _ := json.Marshal(schema) // it has been JSON
	if schema["type"] != "object" || len(parameters) > maxSchemaBytes {
		return offer{err: fmt.Errorf("the schema of %q must be that of an object, in at most %d bytes", t.Name, maxSchemaBytes)}
	}
	description := tool.WithoutEchoes(cmp.Or(t.Description, t.Title), s.secrets)
	description = strings.ToValidUTF8(description[:min(len(description), maxDescriptionBytes)], "")
	return offer{
		// Two servers may each have a tool of one name.
		Tool:     llm.Tool{Name: functionName(s.resource.Name + "__" + t.Name), Description: strings.Clone(description), Parameters: parameters},
		readOnly: t.Annotations != nil && t.Annotations.ReadOnlyHint,
	}
}
