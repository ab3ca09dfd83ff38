package chats

import (
	"context"
	"encoding/json"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Turn is what a flow did with one event. Sensitive values are masked.
type Turn struct {
	ID        string `json:"id"`
	Kind      string `json:"kind" doc:"The kind of event: userInput, timer, externalJump, …"`
	MessageID string `json:"messageId,omitempty"`
	flow.Trace
	Error     string    `json:"error,omitempty" doc:"Why the flow froze."`
	Concealed bool      `json:"concealed,omitempty" doc:"changed and error are withheld: the chat has been in a restricted queue that the caller is not in."`
	CreatedAt time.Time `json:"createdAt"`
}

type turnsQuery struct {
	rest.Paging
	ID string `path:"id"`
}

func (h handlers) turns(ctx context.Context, q *turnsQuery) (rest.Page[Turn], error) {
	sight := rest.CallerOf(ctx).Sight
	if _, err := h.store.VisibleChat(ctx, sight, q.ID); err != nil {
		return rest.Page[Turn]{}, err
	}
	concealed, err := h.store.Conceals(ctx, sight, q.ID)
	if err != nil {
		return rest.Page[Turn]{}, err
	}
	return rest.List(q.Paging, func(after timePosition, limit int) ([]store.FlowTurn, error) {
		return h.store.Turns(ctx, q.ID, after.At, after.ID, limit)
	}, func(row store.FlowTurn) (Turn, timePosition) {
		turn := Turn{ID: row.ID, Kind: row.Kind, MessageID: row.MessageID, Error: row.Error, CreatedAt: row.CreatedAt.UTC()}
		_ = json.Unmarshal([]byte(row.Trace), &turn.Trace) // it was a Trace when it was stored
		if concealed {
			turn.Changed, turn.Error, turn.Concealed = nil, "", true
		}
		return turn, timePosition{row.CreatedAt, row.ID}
	})
}
