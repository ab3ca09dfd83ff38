package agenttools

import (
	"context"
	"errors"
	"net/http"
	"reflect"
	"sync"
	"time"

	"github.com/flowai/flowai/internal/tool"
)

var errClosed = errors.New("flowai is shutting down")

// servers holds what a process knows of each MCP server that it has used.
type servers struct {
	catalog   Catalog
	transport *http.Transport
	now       func() time.Time
	// life is the context of work that many turns wait for, and so none of them may cancel.
	life context.Context
	end  context.CancelFunc

	mu      sync.Mutex
	byName  map[string]*server
	working sync.WaitGroup
}

func newServers(o Options) *servers {
	all := &servers{catalog: o.Catalog, transport: tool.NewTransport(o.Allow), now: o.Now, byName: map[string]*server{}}
	all.life, all.end = context.WithCancel(context.Background())
	return all
}

// get returns a server as its resource now stands. A changed one starts afresh.
func (all *servers) get(ctx context.Context, name string) (*server, error) {
	current, err := all.catalog.MCPServer(ctx, name)
	if err != nil {
		return nil, err
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	old := all.byName[name]
	switch {
	case all.life.Err() != nil:
		return nil, errClosed
	case old != nil && reflect.DeepEqual(old.resource, current):
		return old, nil
	}
	s, err := newServer(all, current)
	if err != nil {
		return nil, err
	}
	if all.byName[name] = s; old != nil {
		all.working.Go(old.retire)
	}
	return s, nil
}

// background starts work that close waits for, if it has not begun to.
func (all *servers) background(work func()) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.life.Err() != nil {
		go work()
		return
	}
	all.working.Go(work)
}

func (all *servers) close() {
	all.mu.Lock()
	all.end()
	for _, s := range all.byName {
		all.working.Go(s.retire)
	}
	clear(all.byName)
	all.mu.Unlock()
	all.working.Wait()
	all.transport.CloseIdleConnections()
}
