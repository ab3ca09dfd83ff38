package webhooks

import (
	"sync"
	"time"
)

const (
	// maxCalls is one endpoint's share of a process's slots, so that a slow one leaves the rest to others.
	maxCalls = 64
	// resolveInterval is how soon an alert ends whose process, and whose event, are both gone.
	resolveInterval = time.Minute
)

// endpoints is what this process has seen of each webhook. The gate, which all
// processes share, is what holds events back; this only says for how long.
type endpoints struct {
	mu     sync.Mutex
	byName map[string]*endpoint
}

type endpoint struct {
	calls int
	// streak counts the rounds of failure since the last success.
	streak               int
	failedAt, resolvedAt time.Time
}

func (all *endpoints) with(name string, change func(*endpoint)) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byName == nil {
		all.byName = map[string]*endpoint{}
	}
	if all.byName[name] == nil {
		all.byName[name] = &endpoint{}
	}
	change(all.byName[name])
}

// enter reports whether there is room for a call, which must then leave.
func (all *endpoints) enter(name string) (admitted bool) {
	all.with(name, func(e *endpoint) {
		if admitted = e.calls < maxCalls; admitted {
			e.calls++
		}
	})
	return admitted
}

func (all *endpoints) leave(name string) { all.with(name, func(e *endpoint) { e.calls-- }) }

// failed gives the streak, in which calls that were under way together count as one.
func (all *endpoints) failed(name string, began, now time.Time) (streak int) {
	all.with(name, func(e *endpoint) {
		if e.streak == 0 || began.After(e.failedAt) {
			e.streak, e.failedAt = e.streak+1, now
		}
		streak = e.streak
	})
	return streak
}

// succeeded reports whether an alert may need resolving.
func (all *endpoints) succeeded(name string, began time.Time) (resolve bool) {
	all.with(name, func(e *endpoint) {
		if resolve = e.streak > 0 || began.Sub(e.resolvedAt) >= resolveInterval; resolve {
			e.streak, e.resolvedAt = 0, began
		}
	})
	return resolve
}
