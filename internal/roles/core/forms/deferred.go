package forms

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/store"
)

// runDeferred checkpoints after each action, so that a crash repeats only the
// one under way. SQL has the same count, for a request that Meta repeats.
func (f Forms) runDeferred(ctx context.Context, d delivery) error {
	exchange := d.Event
	var actions []event.FormAction
	encoded, err := f.Store.Unseal(exchange.ID, exchange.Sealed)
	if err := cmp.Or(err, json.Unmarshal(encoded, &actions)); err != nil {
		return choreo.Permanent(fmt.Errorf("unreadable deferred actions: %w", err))
	}
	row, err := f.newest(ctx, d, store.FormLogQuery{ID: exchange.ID})
	if err != nil {
		return err
	}
	checkpointed, _ := strconv.Atoi(string(d.Progress)) // empty at first
	for done := max(checkpointed, row.DeferredDone); ; done++ {
		if err := f.noteDone(ctx, exchange.ID, done); err != nil || done >= len(actions) {
			return err
		}
		emit, err := f.run(ctx, exchange.ID, done, actions[done])
		outcome := choreo.Outcome{Emit: emit, Progress: []byte(strconv.Itoa(done + 1))}
		if err != nil {
			outcome.Progress = []byte(strconv.Itoa(done))
			err = fmt.Errorf("deferred action %d of FormEndpoint %q: %w", done+1, exchange.Endpoint, err)
		}
		if err := errors.Join(d.Checkpoint(outcome), err); err != nil {
			return err
		}
	}
}

func (f Forms) noteDone(ctx context.Context, id string, done int) error {
	if done == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	return f.Store.NoteDeferred(ctx, id, done)
}

// run does one action. What it returns is to be emitted even with an error.
func (f Forms) run(ctx context.Context, exchangeID string, i int, action event.FormAction) ([]choreo.Output, error) {
	id := ids.Derive(exchangeID, fmt.Sprint("deferred/", i))
	switch {
	case action.Record != nil:
		return []choreo.Output{choreo.To(topology.Analytics, exchangeID, *action.Record)}, nil
	case action.Event != nil:
		return nil, f.Bus.Notify(ctx, id, action.Event.Key, choreo.MailTo(topology.Flow, *action.Event))
	case action.Tool != nil:
		result, run, err := f.Caller.Call(ctx, *action.Tool, id)
		// A call that a shutdown cut off has not failed: whoever takes over makes it again.
		if err != nil || result.Error != "" && ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		}
		if run.TurnID = exchangeID; result.Error != "" {
			// The tool's own retries are all that its author holds to be safe. A person can replay the dead letter.
			err = choreo.Permanent(fmt.Errorf("tool %s: %s", run.Tool, result.Error))
		}
		return []choreo.Output{choreo.To(topology.ToolExecutions, exchangeID, run)}, err
	}
	return nil, choreo.Permanent(errors.New("this release does not know the action"))
}
