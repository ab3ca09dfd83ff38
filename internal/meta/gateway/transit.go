package gateway

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/choreo"
)

const (
	// maxSilence is how long a slow message holds its chat while Meta says nothing of it.
	maxSilence = 15 * time.Second
	// maxTransit is how long it does so after Meta's first word. A phone that is switched off gets it much later.
	maxTransit = 5 * time.Second

	firstLook, slowestLook = 50 * time.Millisecond, 500 * time.Millisecond
)

// Transit knows of messages between Meta and the customer. Meta keeps no order
// among those: a text overtakes an image that it is still fetching.
type Transit interface {
	// Slow reports whether the chat's next message could overtake this one.
	Slow(d Delivery) bool
	// Ended reports whether the message has arrived or failed. It is asked only after Meta's first word.
	Ended(ctx context.Context, d Delivery) bool
}

// awaitArrival keeps an accepted message at the head of its lane. Only the
// first signal wakes it, and that seldom says "delivered", so from then on it asks.
func (r *run) awaitArrival(ctx context.Context) choreo.Outcome {
	t, now := &r.tries, r.Now()
	wait := maxSilence - now.Sub(t.AcceptedAt)
	if r.d.Signal != "" {
		if t.HeardAt.IsZero() {
			t.HeardAt = now
		}
		waited := now.Sub(t.HeardAt)
		if r.Transit.Ended(ctx, r.d) {
			return choreo.Outcome{}
		}
		wait = min(max(waited, firstLook), slowestLook, maxTransit-waited)
	}
	if wait <= 0 {
		return choreo.Outcome{}
	}
	return choreo.Outcome{Wait: wait, Progress: t.encode()}
}
