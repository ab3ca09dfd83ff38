// Package records keeps what flows leave behind: their turns, their events and the runs of their tools.
package records

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
)

const pruneInterval = 10 * time.Minute

// Store holds the records.
type Store interface {
	SaveTurns(ctx context.Context, records []store.Record[event.FlowTurn]) error
	SaveOccurrences(ctx context.Context, records []store.Record[event.Analytics]) error
	SaveToolRuns(ctx context.Context, records []store.Record[event.ToolExecution]) error
	PruneRecords(ctx context.Context, before time.Time) error
}

// Keepers move records from their streams to SQL.
func Keepers(s Store) []choreo.Worker {
	return []choreo.Worker{
		Keeper(topology.FlowTurns, "core-flow-turns", s.SaveTurns),
		Keeper(topology.Analytics, "core-analytics", s.SaveOccurrences),
		Keeper(topology.ToolExecutions, "core-tool-executions", s.SaveToolRuns),
	}
}

// Keeper saves the events of one group in batches.
func Keeper[T any](stream topology.Stream[T], group string, save func(context.Context, []store.Record[T]) error) choreo.Worker {
	return choreo.Consumer[T]{
		Stream: stream, Group: group, Timeout: 20 * time.Second, Linger: 250 * time.Millisecond,
		Batch: func(ctx context.Context, batch []choreo.Delivery[T]) ([]choreo.Outcome, error) {
			records := make([]store.Record[T], len(batch))
			for i, d := range batch {
				records[i] = store.Record[T]{ID: d.ID, Event: d.Event}
			}
			return nil, save(ctx, records)
		},
	}
}

// Prune deletes turns and tool runs as they pass the retention, until ctx ends.
func Prune(ctx context.Context, s Store, retention time.Duration, now func() time.Time, log *zap.Logger) {
	ticker := time.NewTicker(pruneInterval)
	defer ticker.Stop()
	for {
		if err := s.PruneRecords(ctx, now().Add(-retention)); err != nil && ctx.Err() == nil {
			log.Warn("cannot delete old records; will try again", zap.Error(err))
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
