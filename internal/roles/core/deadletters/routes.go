package deadletters

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Replayer puts a dead letter back to work, once for each id.
type Replayer interface {
	Replay(ctx context.Context, id string, letter event.Dead) error
}

type handlers struct {
	store Store
	bus   Replayer
}

// Register adds the routes.
func Register(api rest.API, s Store, bus Replayer) {
	h := handlers{s, bus}
	rest.Handle(api, rest.Route{ID: "listDeadLetters", Method: http.MethodGet, Path: "/dead-letters", Summary: "List what was given up, newest first"}, h.list)
	rest.Handle(api, rest.Route{ID: "getDeadLetter", Method: http.MethodGet, Path: "/dead-letters/{id}", Summary: "Read a dead letter"}, h.get)
	rest.Handle(api, rest.Route{ID: "replayDeadLetter", Method: http.MethodPost, Path: "/dead-letters/{id}/replay", Summary: "Try a dead letter again; a second call does nothing"}, h.replay)
}

// DeadLetter is work that was given up, or a part of a webhook that could not be used.
type DeadLetter struct {
	ID         string    `json:"id"`
	Cause      string    `json:"cause"`
	Stream     string    `json:"stream,omitempty" doc:"Where a replay goes. Without it, the letter can only be read."`
	Group      string    `json:"group,omitempty" doc:"The consumer group that gave it up."`
	Key        string    `json:"key,omitempty" doc:"What it was ordered by: usually its session."`
	Attempts   int       `json:"attempts"`
	Payload    string    `json:"payload"`
	CreatedAt  time.Time `json:"createdAt"`
	ReplayedAt time.Time `json:"replayedAt,omitzero" required:"false"`
}

func present(row store.DeadLetter) DeadLetter {
	letter := DeadLetter{
		ID: row.ID, Cause: row.Cause, Stream: row.Stream, Group: row.ConsumerGroup, Key: row.Fields["key"],
		Attempts: row.Attempts, Payload: string(row.Payload), CreatedAt: row.CreatedAt.UTC(),
	}
	if row.ReplayedAt != nil {
		letter.ReplayedAt = row.ReplayedAt.UTC()
	}
	return letter
}

func (h handlers) list(ctx context.Context, paging *rest.Paging) (rest.Page[DeadLetter], error) {
	return rest.List(*paging, func(afterID string, limit int) ([]store.DeadLetter, error) {
		return h.store.DeadLetters(ctx, afterID, limit)
	}, func(row store.DeadLetter) (DeadLetter, string) { return present(row), row.ID })
}

type letterPath struct {
	ID string `path:"id"`
}

func (h handlers) get(ctx context.Context, path *letterPath) (DeadLetter, error) {
	row, err := h.store.DeadLetter(ctx, path.ID)
	return present(row), err
}

func (h handlers) replay(ctx context.Context, path *letterPath) (DeadLetter, error) {
	row, err := h.store.DeadLetter(ctx, path.ID)
	if err != nil || row.ReplayedAt != nil {
		return present(row), err
	}
	// Redis first: it ignores a repetition, so a call that fails halfway can be made again.
	err = h.bus.Replay(ctx, row.ID, event.Dead{Stream: row.Stream, Group: row.ConsumerGroup, Payload: row.Payload, Fields: row.Fields})
	if errors.Is(err, choreo.ErrNotReplayable) {
		return DeadLetter{}, huma.Error409Conflict(err.Error())
	}
	if err == nil {
		err = h.store.MarkReplayed(ctx, row.ID)
	}
	if err != nil {
		return DeadLetter{}, err
	}
	return h.get(ctx, path)
}
