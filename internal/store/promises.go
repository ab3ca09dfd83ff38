package store

import (
	"context"
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/choreo/event"
)

// promise is chats.promised_start.
type promise struct {
	event.Start
	Until time.Time `json:"until"`
	// TakenBy is the message that it went to, which may be received again.
	TakenBy string `json:"takenBy,omitempty"`
	// Recipient is the campaign's recipient that the message will be the reply of. Flow may then be empty.
	Recipient string `json:"recipient,omitempty"`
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
		if left = string(encoded); p.Flow != "" {
			start = &p.Start
		}
		if p.Recipient != "" {
			if err := s.writes.WithContext(ctx).Exec("UPDATE campaign_recipients SET replied_at = COALESCE(replied_at, ?) WHERE id = ?", s.now(), p.Recipient).Error; err != nil {
				return nil, err
			}
		}
	}
	return start, s.writes.WithContext(ctx).Exec("UPDATE chats SET promised_start = ? WHERE id = ? AND promised_start = ?", left, chat.ID, chat.PromisedStart).Error
}

// savePromises takes them by chat.
func savePromises(tx *gorm.DB, promises map[string]promise) error {
	rows := newBatch("chat text", "promise text")
	for _, chatID := range sortedKeys(promises) {
		encoded, err := json.Marshal(promises[chatID])
		if err != nil {
			return err
		}
		rows.add(chatID, string(encoded))
	}
	return rows.run(tx, nil, "UPDATE chats SET promised_start = promise FROM batch WHERE id = chat")
}

// withdrawPromises takes, by chat, the recipients whose message did not arrive: what they write next is no reply to it.
func withdrawPromises(tx *gorm.DB, recipients map[string]string) error {
	rows := newBatch("chat text", "pattern text")
	for _, chatID := range sortedKeys(recipients) {
		rows.add(chatID, `%"recipient":"`+recipients[chatID]+`"%`)
	}
	return rows.run(tx, nil, "UPDATE chats SET promised_start = NULL FROM batch WHERE id = chat AND promised_start LIKE pattern")
}
