package catalog

import (
	"context"
	"fmt"
	"sync"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

// flows compiles each version when it is first needed. Old versions go with
// their snapshot, so only those that sessions still use come back.
type flows struct {
	source   Source
	latest   map[string]int
	compiled sync.Map // versionKey to func() (*flow.Flow, error)
}

type versionKey struct {
	name    string
	version int
}

func newFlows(source Source) *flows { return &flows{source: source, latest: map[string]int{}} }

func (f *flows) publish(r *resource.Flow, version int) {
	f.latest[r.Name] = version
	f.compiled.Store(versionKey{r.Name, version}, compileOnce(r, version))
}

func compileOnce(r *resource.Flow, version int) func() (*flow.Flow, error) {
	return sync.OnceValues(func() (*flow.Flow, error) {
		compiled, problems := flow.Compile(r.Definition)
		if len(problems) > 0 {
			return nil, fmt.Errorf("version %d of flow %q does not compile: %s", version, r.Name, problems[0].Message)
		}
		return compiled, nil
	})
}

// LatestVersion is the version of a flow on which new sessions start.
func (c *Catalog) LatestVersion(ctx context.Context, name string) (int, error) {
	version, err := find(ctx, c, func(s *snapshot) (int, bool) {
		version, ok := s.flows.latest[name]
		return version, ok
	})
	if err != nil {
		return 0, fmt.Errorf("flow %q: %w", name, err)
	}
	return version, nil
}

// Flow returns a version of a flow, ready to run.
func (c *Catalog) Flow(ctx context.Context, name string, version int) (*flow.Flow, error) {
	f, key := c.current.Load().flows, versionKey{name, version}
	compile, ok := f.compiled.Load(key)
	if !ok {
		r, err := f.source.FlowVersion(ctx, name, version)
		if err != nil {
			return nil, fmt.Errorf("version %d of flow %q: %w", version, name, err)
		}
		compile, _ = f.compiled.LoadOrStore(key, compileOnce(r, version))
	}
	return compile.(func() (*flow.Flow, error))()
}
