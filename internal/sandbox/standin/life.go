// Package standin is what the simulations of WhatsApp and Instagram have in common.
package standin

import (
	"context"
	"sync"
)

// Life bounds all that a simulation does in the background.
type Life struct {
	// Context ends at End.
	Context context.Context //nolint:containedctx // lives exactly as long as the simulation

	cancel     context.CancelFunc
	ending     sync.Mutex // keeps Go from racing End
	goroutines sync.WaitGroup
}

// NewLife begins one.
func NewLife() *Life {
	ctx, cancel := context.WithCancel(context.Background())
	return &Life{Context: ctx, cancel: cancel}
}

// Go starts work, unless the life has ended.
func (l *Life) Go(work func()) {
	l.ending.Lock()
	defer l.ending.Unlock()
	if l.Context.Err() == nil {
		l.goroutines.Go(work)
	}
}

// Released waits for the gate, if there is one. It is false if the life ended first.
func (l *Life) Released(gate <-chan struct{}) bool {
	if gate == nil {
		return true
	}
	select {
	case <-gate:
		return true
	case <-l.Context.Done():
		return false
	}
}

// End calls the work off, and waits for it. It is harmless twice.
func (l *Life) End() {
	l.ending.Lock()
	l.cancel()
	l.ending.Unlock()
	l.goroutines.Wait()
}
