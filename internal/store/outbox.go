package store

import (
	"context"
	"encoding/json"

	"github.com/flowai/flowai/internal/choreo/event"
)

// Errand is something that a transaction has to tell Redis. It has exactly one of the events.
type Errand struct {
	// ID becomes the event's.
	ID       string `json:"id"`
	ChatID   string `json:"chatId"`
	TicketID string `json:"ticketId"`
	// Trace is the traceparent of the request or entry that gave rise to it, if one did.
	Trace string `json:"trace,omitempty"`

	Reply    *event.Outgoing     `json:"reply,omitempty"`
	TakeOver *event.Helpdesk     `json:"takeOver,omitempty"`
	Release  *event.Flow         `json:"release,omitempty"`
	Notice   *event.Notification `json:"notice,omitempty"`
	Agent    *event.Agent        `json:"agent,omitempty"`
	Summary  *event.Summary      `json:"summary,omitempty"`
}

// Enqueue puts an errand at the back of the outbox.
func (d *Desk) Enqueue(e Errand) {
	payload, err := json.Marshal(e)
	if d.err == nil {
		d.err = err
	}
	d.exec("INSERT INTO outbox (seq, id, chat_id, payload) VALUES ((SELECT COALESCE(max(seq), 0) + 1 FROM outbox), ?, ?, ?)", e.ID, e.ChatID, string(payload))
}

// Unrelayed reports whether a chat has errands in the outbox.
func (d *Desk) Unrelayed(chatID string) bool {
	return d.count("SELECT count(*) FROM outbox WHERE chat_id = ?", chatID) > 0
}

// Errands lists the head of the outbox, in order.
func (s *Store) Errands(ctx context.Context, limit int) ([]Errand, error) {
	var payloads []string
	if err := s.reads.WithContext(ctx).Raw("SELECT payload FROM outbox ORDER BY seq LIMIT ?", limit).Scan(&payloads).Error; err != nil {
		return nil, classify(err)
	}
	errands := make([]Errand, len(payloads))
	for i, payload := range payloads {
		if err := json.Unmarshal([]byte(payload), &errands[i]); err != nil {
			return nil, err
		}
	}
	return errands, nil
}

// FinishErrands removes those that have been relayed, and the snapshots that they were the last to need.
func (s *Store) FinishErrands(ctx context.Context, errands []Errand) error {
	done, released := newBatch("errand text"), newBatch("ticket text")
	for _, e := range errands {
		if done.add(e.ID); e.Release != nil {
			released.add(e.TicketID)
		}
	}
	db := s.writes.WithContext(ctx)
	if err := released.run(db, nil, "UPDATE tickets SET snapshot = NULL WHERE id IN (SELECT ticket FROM batch)"); err != nil {
		return classify(err)
	}
	return classify(done.run(db, nil, "DELETE FROM outbox WHERE id IN (SELECT errand FROM batch)"))
}
