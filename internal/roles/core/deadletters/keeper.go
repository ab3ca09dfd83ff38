// Package deadletters keeps the work that was given up, for an operator to read and replay.
package deadletters

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
)

// Store holds dead letters.
type Store interface {
	SaveDeadLetters(ctx context.Context, letters []store.DeadLetter) error
	DeadLetters(ctx context.Context, afterID string, limit int) ([]store.DeadLetter, error)
	DeadLetter(ctx context.Context, id string) (store.DeadLetter, error)
	MarkReplayed(ctx context.Context, id string) error
}

// Keeper moves dead letters from their stream to SQL.
func Keeper(s Store) choreo.Worker {
	return choreo.Consumer[event.Dead]{
		// Few at a time, since one can hold a whole webhook.
		Stream: topology.Dead, Group: "core-dead", Slots: 16, Timeout: 20 * time.Second,
		Batch: func(ctx context.Context, batch []choreo.Delivery[event.Dead]) ([]choreo.Outcome, error) {
			rows := make([]store.DeadLetter, len(batch))
			for i, d := range batch {
				letter := d.Event
				rows[i] = store.DeadLetter{
					ID: d.ID, Stream: letter.Stream, ConsumerGroup: letter.Group, Cause: letter.Cause,
					Attempts: letter.Attempts, Payload: letter.Payload, Fields: letter.Fields, CreatedAt: letter.At,
				}
			}
			return nil, s.SaveDeadLetters(ctx, rows)
		},
	}
}
