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
	// TakenBy is the message that it went to, which may be received again.
	TakenBy string `json:"takenBy,omitempty"`
}

// PromiseStart makes the chat's next message open a flow, if it comes before a time.
func (s *Store) PromiseStart(ctx context.Context, chatID string, start event.Start, until time.Time) error {
	encoded, err := json.Marshal(promise{Start: start, Until: until})
	if err != nil {
		return err
	}
	return classify(s.writes.WithContext(ctx).Exec("UPDATE chats SET promised_start = ? WHERE id = ?", string(encoded), chatID).Error)
}

func (s *Store) takePromise(ctx context.Context, chat Chat, messageID string) (start *event.Start, err error) {
	var p promise
	var left any
	if json.Unmarshal([]byte(chat.PromisedStart), &p) == nil && (p.TakenBy == messageID || p.TakenBy == "" && s.now().Before(p.Until)) {
		p.TakenBy = messageID
		encoded, _ := json.Marshal(p) // it has just been read as JSON
		start, left = &p.Start, string(encoded)
	}
	return start, s.writes.WithContext(ctx).Exec("UPDATE chats SET promised_start = ? WHERE id = ? AND promised_start = ?", left, chat.ID, chat.PromisedStart).Error
}
