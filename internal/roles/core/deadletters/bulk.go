package deadletters

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// PerCall is the most letters that one call replays or discards.
const PerCall = 500

// DeadLetterChoice names the letters to act on: by id, or all that a filter selects.
type DeadLetterChoice struct {
	IDs []string `json:"ids,omitempty" maxItems:"500"`
	All bool     `json:"all,omitempty" doc:"In place of ids: every letter that the filters select, up to 500 to a call."`
	Filter
	UpTo   string `json:"upTo,omitempty" doc:"The id of the newest letter to include. By default, the newest at the first call."`
	Cursor string `json:"cursor,omitempty" doc:"The previous call's next."`
}

// DeadLetterResult is what became of chosen letters.
type DeadLetterResult struct {
	Done    int64               `json:"done" doc:"A letter that had been replayed before counts, and is not replayed again."`
	Refused []DeadLetterRefusal `json:"refused"`
	Next    *string             `json:"next" doc:"The cursor with which to call again, or null when all are done."`
}

// DeadLetterRefusal is a letter that was left as it is.
type DeadLetterRefusal struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Detail describes the result for the audit log.
func (r DeadLetterResult) Detail() string { return fmt.Sprint("letters ", r.Done) }

// Replay puts letters back, oldest first, so that those of a conversation keep their order.
func (l Letters) Replay(ctx context.Context, choice DeadLetterChoice) (DeadLetterResult, error) {
	chosen, result, err := l.choose(ctx, choice)
	for i, id := range chosen {
		switch err := l.replayOne(ctx, id); {
		case err == nil:
			result.Done++
		case errors.Is(err, choreo.ErrNotReplayable):
			result.Refused = append(result.Refused, DeadLetterRefusal{id, err.Error()})
		case errors.Is(err, store.ErrNotFound):
			result.Refused = append(result.Refused, missing(id))
		case result.Done == 0:
			return result, err
		default: // what has been done must reach the caller, and the audit log
			for _, id := range chosen[i:] {
				result.Refused = append(result.Refused, DeadLetterRefusal{id, "the replay was cut short; try again"})
			}
			return result, nil
		}
	}
	return result, err
}

func (l Letters) replayOne(ctx context.Context, id string) error {
	row, err := l.Store.DeadLetter(ctx, id)
	if err != nil || row.ReplayedAt != nil {
		return err
	}
	// Redis first: it ignores a repetition, so a call that fails halfway can be made again.
	if err := l.Bus.Replay(ctx, row.ID, event.Dead{Stream: row.Stream, Group: row.ConsumerGroup, Payload: row.Payload, Fields: row.Fields}); err != nil {
		return err
	}
	return l.Store.MarkReplayed(ctx, row.ID)
}

// Discard deletes letters for good.
func (l Letters) Discard(ctx context.Context, choice DeadLetterChoice) (DeadLetterResult, error) {
	chosen, result, err := l.choose(ctx, choice)
	if len(chosen) > 0 {
		result.Done, err = l.Store.DeleteDeadLetters(ctx, chosen)
	}
	return result, err
}

// choose lists this call's letters, oldest first, and begins its result.
func (l Letters) choose(ctx context.Context, choice DeadLetterChoice) (chosen []string, result DeadLetterResult, err error) {
	result.Refused = []DeadLetterRefusal{}
	q, err := l.query(ctx, choice)
	if err != nil {
		return nil, result, err
	}
	rows, err := l.Store.FindDeadLetters(ctx, q)
	if err != nil {
		return nil, result, err
	}
	if len(rows) > PerCall {
		rows = wholeMilliseconds(rows)
		result.Next = new(rows[len(rows)-1].ID + " " + q.UpToID)
	}
	slices.SortStableFunc(rows, func(a, b store.DeadLetter) int { return strings.Compare(a.Fields[fieldPlace], b.Fields[fieldPlace]) })
	for _, row := range rows {
		chosen = append(chosen, row.ID)
	}
	for _, id := range choice.IDs {
		if !slices.Contains(chosen, id) {
			result.Refused = append(result.Refused, missing(id))
		}
	}
	return chosen, result, nil
}

// wholeMilliseconds ends a page that has one row too many before the millisecond of that row, within which ids are in no order.
func wholeMilliseconds(rows []store.DeadLetter) []store.DeadLetter {
	last := ids.Time(rows[PerCall].ID)
	first := slices.IndexFunc(rows, func(row store.DeadLetter) bool { return ids.Time(row.ID).Equal(last) })
	return rows[:cmp.Or(first, PerCall)]
}

func (l Letters) query(ctx context.Context, choice DeadLetterChoice) (q store.DeadLetterQuery, err error) {
	q = store.DeadLetterQuery{OldestFirst: true, Limit: PerCall + 1, Brief: true}
	switch {
	case choice.All == (len(choice.IDs) > 0):
		return q, rest.Invalid("give either ids or all")
	case !choice.All && (choice.Filter != Filter{} || choice.UpTo+choice.Cursor != ""):
		return q, rest.Invalid("filters, upTo and cursor go with all, and not with ids")
	case !choice.All:
		q.IDs = choice.IDs
		return q, nil
	}
	if q.DeadLetterFilter, err = choice.resolve(); err != nil {
		return q, err
	}
	if choice.Cursor != "" {
		if q.AfterID, q.UpToID, _ = strings.Cut(choice.Cursor, " "); q.UpToID == "" {
			return q, rest.Invalid("cursor is not the next of an earlier call")
		}
		return q, nil
	}
	if q.UpToID = choice.UpTo; q.UpToID != "" {
		return q, nil
	}
	// A replay that fails again makes a new letter, which the same run must not meet.
	newest, err := l.Store.FindDeadLetters(ctx, store.DeadLetterQuery{Limit: 1, Brief: true})
	if len(newest) > 0 {
		q.UpToID = newest[0].ID
	}
	return q, err
}

func missing(id string) DeadLetterRefusal {
	return DeadLetterRefusal{id, "there is no dead letter with this id"}
}
