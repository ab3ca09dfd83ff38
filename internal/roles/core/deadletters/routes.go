package deadletters

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// The names of the bulk actions in the audit log.
const (
	ActionReplay  = "replayDeadLetters"
	ActionDiscard = "discardDeadLetters"
)

// Register adds the routes.
func (l Letters) Register(api rest.API) {
	rest.Handle(api, rest.Route{ID: "listDeadLetters", Method: http.MethodGet, Path: "/dead-letters", Summary: "List what was given up, newest first"}, l.list)
	rest.Handle(api, rest.Route{ID: "countDeadLetters", Method: http.MethodGet, Path: "/dead-letters/counts", Summary: "Count dead letters by stream and group"}, l.count)
	rest.Handle(api, rest.Route{ID: "getDeadLetter", Method: http.MethodGet, Path: "/dead-letters/{id}", Summary: "Read a dead letter"}, l.get)
	rest.Handle(api, rest.Route{ID: "replayDeadLetter", Method: http.MethodPost, Path: "/dead-letters/{id}/replay", Summary: "Try a dead letter again; a second call does nothing"}, l.replay)
	rest.Do(api, rest.Route{ID: "discardDeadLetter", Method: http.MethodDelete, Path: "/dead-letters/{id}", Summary: "Delete a dead letter for good"}, l.discard)
	rest.Handle(api, rest.Route{ID: ActionReplay, Method: http.MethodPost, Path: "/dead-letters/replay", Summary: "Try many dead letters again, oldest first", Timeout: 2 * time.Minute}, inBulk(l.Replay))
	rest.Handle(api, rest.Route{ID: ActionDiscard, Method: http.MethodPost, Path: "/dead-letters/discard", Summary: "Delete many dead letters for good"}, inBulk(l.Discard))
}

type listQuery struct {
	rest.Paging
	Filter
	Brief bool `query:"brief" doc:"Leave out the payloads."`
}

func (l Letters) list(ctx context.Context, q *listQuery) (rest.Page[DeadLetter], error) {
	return rest.List(q.Paging, func(afterID string, limit int) ([]DeadLetter, error) {
		return l.List(ctx, q.Filter, afterID, limit, q.Brief)
	}, func(letter DeadLetter) (DeadLetter, string) { return letter, letter.ID })
}

func (l Letters) count(ctx context.Context, f *Filter) (DeadLetterCounts, error) {
	return l.Count(ctx, *f)
}

type letterPath struct {
	ID string `path:"id"`
}

func (l Letters) get(ctx context.Context, path *letterPath) (DeadLetter, error) {
	return l.Get(ctx, path.ID)
}

func (l Letters) replay(ctx context.Context, path *letterPath) (DeadLetter, error) {
	if err := l.replayOne(ctx, path.ID); errors.Is(err, choreo.ErrNotReplayable) {
		return DeadLetter{}, rest.Refuse(http.StatusConflict, "not-replayable", err.Error())
	} else if err != nil {
		return DeadLetter{}, err
	}
	return l.Get(ctx, path.ID)
}

func (l Letters) discard(ctx context.Context, path *letterPath) error {
	deleted, err := l.Store.DeleteDeadLetters(ctx, []string{path.ID})
	if err == nil && deleted == 0 {
		return store.ErrNotFound
	}
	return err
}

type bulkRequest struct{ Body DeadLetterChoice }

func inBulk(act func(context.Context, DeadLetterChoice) (DeadLetterResult, error)) func(context.Context, *bulkRequest) (DeadLetterResult, error) {
	return func(ctx context.Context, r *bulkRequest) (DeadLetterResult, error) {
		result, err := act(ctx, r.Body)
		rest.ExchangeOf(ctx).Detail = result.Detail()
		return result, err
	}
}
