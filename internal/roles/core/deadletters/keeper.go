// Package deadletters keeps the work that was given up, for an operator to read, replay or discard.
package deadletters

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
)

const (
	// keeperGroup is the group that moves letters to SQL.
	keeperGroup = "core-dead"
	// fieldPlace is added to a letter's fields, to keep the order in which letters were given up.
	fieldPlace = "place"
)

// Store holds dead letters.
type Store interface {
	SaveDeadLetters(ctx context.Context, letters []store.DeadLetter) error
	FindDeadLetters(ctx context.Context, q store.DeadLetterQuery) ([]store.DeadLetter, error)
	TallyDeadLetters(ctx context.Context, f store.DeadLetterFilter) ([]store.DeadLetterTally, error)
	DeadLetter(ctx context.Context, id string) (store.DeadLetter, error)
	MarkReplayed(ctx context.Context, id string) error
	DeleteDeadLetters(ctx context.Context, ids []string) (int64, error)
}

// Keeper moves dead letters from their stream to SQL.
func Keeper(s Store) choreo.Worker {
	return choreo.Consumer[event.Dead]{
		// Few at a time, since one can hold a whole webhook.
		Stream: topology.Dead, Group: keeperGroup, Slots: 16, Timeout: 20 * time.Second,
		Batch: func(ctx context.Context, batch []choreo.Delivery[event.Dead]) ([]choreo.Outcome, error) {
			rows := make([]store.DeadLetter, len(batch))
			for i, d := range batch {
				letter, fields := d.Event, map[string]string{fieldPlace: d.Place()}
				maps.Copy(fields, letter.Fields)
				rows[i] = store.DeadLetter{
					ID: d.ID, Stream: letter.Stream, ConsumerGroup: letter.Group, Cause: letter.Cause,
					Attempts: letter.Attempts, Payload: letter.Payload, Fields: fields, CreatedAt: letter.At,
				}
			}
			return nil, s.SaveDeadLetters(ctx, rows)
		},
	}
}

const (
	collectInterval = 20 * time.Millisecond
	// collectPatience is how long Collect waits for the next letter to be stored.
	collectPatience = 3 * time.Second
)

// Collect does the keeper's work for a command, so that it finds the letters which wait in Redis while no core runs.
// It returns how many it had to leave: those that cannot be stored, or that a core held when it died.
func Collect(ctx context.Context, s Store, bus *choreo.Bus) (left int64, err error) {
	first, err := keeperStats(ctx, bus)
	if err != nil || first.Unfinished() == 0 {
		return 0, err
	}
	var keeping sync.WaitGroup
	defer keeping.Wait()
	working, stop := context.WithCancel(ctx)
	defer stop()
	keeping.Go(func() { Keeper(s).Run(working, bus) })

	// Letters that come meanwhile are not waited for: they might never stop coming.
	left = first.Unfinished()
	for idle := time.Duration(0); left > 0 && idle < collectPatience; idle += collectInterval {
		time.Sleep(collectInterval)
		now, err := keeperStats(ctx, bus)
		if err != nil {
			return left, err
		}
		if still := min(now.Unfinished(), first.Unfinished()-(now.Handled-first.Handled)); still < left {
			left, idle = max(still, 0), 0
		}
	}
	return left, nil
}

func keeperStats(ctx context.Context, bus *choreo.Bus) (choreo.GroupStats, error) {
	stats, err := bus.Stats(ctx)
	if err != nil {
		return choreo.GroupStats{}, err
	}
	return stats.Groups[slices.IndexFunc(stats.Groups, func(g choreo.GroupStats) bool { return g.Name == keeperGroup })], nil
}
