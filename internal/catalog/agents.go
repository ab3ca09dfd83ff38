package catalog

import (
	"context"
	"fmt"
	"slices"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/resource"
)

// The caller must not change what these return.

// Agent returns an agent, ready to run.
func (c *Catalog) Agent(ctx context.Context, name string) (*agentloop.Agent, error) {
	return compiled(ctx, c, resource.KindAgent, name, func(s *snapshot) map[string]func() (*agentloop.Agent, error) { return s.agents })
}

// Provider finds a provider by name.
func (c *Catalog) Provider(ctx context.Context, name string) (*resource.Provider, error) {
	return named[*resource.Provider](ctx, c, resource.KindProvider, name)
}

// MCPServer finds a server by name.
func (c *Catalog) MCPServer(ctx context.Context, name string) (*resource.MCPServer, error) {
	return named[*resource.MCPServer](ctx, c, resource.KindMCPServer, name)
}

// Knowledge finds a set of documents by name.
func (c *Catalog) Knowledge(ctx context.Context, name string) (*resource.Knowledge, error) {
	return named[*resource.Knowledge](ctx, c, resource.KindKnowledge, name)
}

// Prices lists the prices that the business has set.
func (c *Catalog) Prices() []*resource.ModelPrice { return c.current.Load().prices }

func named[T resource.Resource](ctx context.Context, c *Catalog, kind, name string) (T, error) {
	found, err := find(ctx, c, func(s *snapshot) (T, bool) {
		r, ok := s.byRef[resource.Ref{Kind: kind, Name: name}].(T)
		return r, ok
	})
	if err != nil {
		return found, fmt.Errorf("%s %q: %w", kind, name, err)
	}
	return found, nil
}

// Names lists the resources of a kind.
func (c *Catalog) Names(kind string) (names []string) {
	for ref := range c.current.Load().byRef {
		if ref.Kind == kind {
			names = append(names, ref.Name)
		}
	}
	slices.Sort(names)
	return names
}
