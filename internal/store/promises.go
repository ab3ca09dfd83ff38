package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
)

// promise is chats.promised_start.
type promise struct {
	event.Start
	Until time.Time `json:"until"`
}

// PromiseStart makes the chat's next message open a flow, if it comes before a time.
func (s *Store) PromiseStart(ctx context.Context, chatID string, start event.Start, until time.Time) error {
	encoded, err := json.Marshal(promise{Start: start, Until: until})
	if err != nil {
		return err
	}
	return classify(s.writes.WithContext(ctx).Exec("UPDATE chats SET promised_start = ? WHERE id = ?", string(encoded), chatID).Error)
}
