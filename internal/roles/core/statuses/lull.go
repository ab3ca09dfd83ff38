package statuses

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const (
	lullInterval = 10 * time.Second
	// afterglow covers the statuses of what is said as a ticket closes.
	afterglow = 5 * time.Minute
)

// Lull knows, without asking SQL, that no ticket is open. Every change to a
// ticket is broadcast to the consoles, so a lull lasts for as long as that topic is silent.
type Lull struct {
	// Listen follows that topic, as choreo.Bus.Listen does.
	Listen         func(ctx context.Context, subscribed func(), heard func(string))
	AnyTicketSince func(ctx context.Context, since time.Time) (bool, error)
	Now            func() time.Time

	// stirs counts the reasons to doubt a lull, and quietAt is their number when one was last confirmed.
	stirs, quietAt atomic.Int64
}

// Holds is false while there is any doubt.
func (l *Lull) Holds() bool {
	quietAt := l.quietAt.Load()
	return quietAt > 0 && quietAt == l.stirs.Load()
}

// Run keeps watch until ctx ends.
func (l *Lull) Run(ctx context.Context) {
	var listening sync.WaitGroup
	defer listening.Wait()
	subscribed := make(chan struct{}, 1)
	listening.Go(func() {
		l.Listen(ctx, func() {
			l.stirs.Add(1)
			select {
			case subscribed <- struct{}{}:
			default:
			}
		}, func(string) { l.stirs.Add(1) })
	})
	ticker := time.NewTicker(lullInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-subscribed:
		case <-ticker.C:
		}
		if !l.Holds() {
			l.confirm(ctx)
		}
	}
}

func (l *Lull) confirm(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lullInterval)
	defer cancel()
	stirs := l.stirs.Load()
	if busy, err := l.AnyTicketSince(ctx, l.Now().Add(-afterglow)); err == nil && !busy {
		l.quietAt.Store(stirs)
	}
}
