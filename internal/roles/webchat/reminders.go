package webchat

import (
	"context"
	"sync"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/realtime"
)

const (
	reminderTick    = 250 * time.Millisecond
	longestReminder = 10 * time.Second
	maxReminders    = 50_000
)

// reminders are for visitors whose history was incomplete when they read it. A
// reply that was emitted just before a socket opened, and stored just after the
// reading, would be in neither. So they are told to read again, until it is whole.
type reminders struct {
	mu sync.Mutex
	of map[string]reminder // by visitor
}

type reminder struct {
	cursor int64
	// tries counts the readings that did not move the cursor.
	tries int
	due   time.Time
	given bool
}

// note cancels no reminder on a complete page, which may be another tab's.
func (r *reminders) note(v visitor, p page, now time.Time) {
	if !p.incomplete {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	last, known := r.of[v.ID]
	if known && !last.given || !known && len(r.of) >= maxReminders {
		return
	}
	next := reminder{cursor: p.Cursor}
	if known && last.cursor == p.Cursor {
		next.tries = last.tries + 1
	}
	next.due = now.Add(choreo.Backoff(reminderTick, longestReminder, next.tries))
	if r.of == nil {
		r.of = map[string]reminder{}
	}
	r.of[v.ID] = next
}

// take returns the visitors who are due, and forgets those who did not come back.
func (r *reminders) take(now time.Time) (visitors []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, one := range r.of {
		switch {
		case one.given && now.Sub(one.due) > longestReminder:
			delete(r.of, id)
		case !one.given && !now.Before(one.due):
			one.given = true
			r.of[id], visitors = one, append(visitors, id)
		}
	}
	return visitors
}

// remind goes through Redis, since a visitor's socket may be at another gateway.
func (g *Gateway) remind(ctx context.Context) {
	ticker := time.NewTicker(reminderTick)
	defer ticker.Stop()
	var due []string
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// Those that Redis did not take are tried again before any others.
		if len(due) == 0 {
			due = g.reminders.take(g.Now())
		}
		if len(due) > 0 && g.hub.Emit(ctx, due, realtime.Ready, nil) == nil {
			due = nil
		}
	}
}
