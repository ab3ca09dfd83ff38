package catalog

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/hours"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/tool"
)

// Tool returns a tool, ready to call.
func (c *Catalog) Tool(ctx context.Context, name string) (*tool.Tool, error) {
	return compiled(ctx, c, resource.KindTool, name, func(s *snapshot) map[string]func() (*tool.Tool, error) { return s.tools })
}

func compiled[T any](ctx context.Context, c *Catalog, kind, name string, among func(*snapshot) map[string]func() (*T, error)) (*T, error) {
	compile, err := find(ctx, c, func(s *snapshot) (func() (*T, error), bool) {
		compile, ok := among(s)[name]
		return compile, ok
	})
	if err != nil {
		return nil, fmt.Errorf("%s %q: %w", kind, name, err)
	}
	return compile()
}

func compileHoursOnce(r *resource.Hours) func() (*hours.Hours, error) {
	return sync.OnceValues(func() (*hours.Hours, error) {
		compiled, problems := hours.Compile(r.Definition)
		if len(problems) > 0 {
			return nil, fmt.Errorf("hours %q do not compile: %s", r.Name, problems[0].Message)
		}
		return compiled, nil
	})
}

// Library is the catalog as the interpreter sees it during one call. profile reads the contact's.
func (c *Catalog) Library(ctx context.Context, profile func() (flow.Profile, error)) flow.Library {
	return library{ctx, c, profile}
}

type library struct {
	ctx     context.Context
	catalog *Catalog
	profile func() (flow.Profile, error)
}

func (l library) Flow(name string, version int) (f *flow.Flow, _ int, err error) {
	if version == 0 {
		version, err = l.catalog.LatestVersion(l.ctx, name)
	}
	if err == nil {
		f, err = l.catalog.Flow(l.ctx, name, version)
	}
	return f, version, blameFlow(err)
}

func (l library) Hours(name string) (*hours.Hours, error) {
	h, err := compiled(l.ctx, l.catalog, resource.KindHours, name, func(s *snapshot) map[string]func() (*hours.Hours, error) { return s.hours })
	return h, blameFlow(err)
}

func (l library) Profile() (flow.Profile, error) { return l.profile() }

// blameFlow tells something that does not exist from a store that does not answer.
func blameFlow(err error) error {
	if errors.Is(err, ErrUnknown) || errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("%w: %w", flow.ErrMissing, err)
	}
	return err
}
