package store

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// Arrival is a customer's message to be stored.
type Arrival struct {
	// ID is that of the event that brought the message, and becomes the row's.
	ID      string
	From    Sender
	Message message.Inbound
	// Content is the message as the provider sent it.
	Content []byte
	// OpensWindow is the time from which the message lets the business reply, or zero if it does not.
	OpensWindow time.Time
}

// Receipt says what became of an Arrival.
type Receipt struct {
	Chat Chat
	// Duplicate means that the message has been taken care of already. It is
	// false when the same event comes again before it was routed.
	Duplicate bool
	// Seq is the message's provisional number: one more than the chat's highest in SQL.
	Seq int64
}

// Receive stores messages, once for each provider id, with their contacts and chats.
func (s *Store) Receive(ctx context.Context, arrivals []Arrival) ([]Receipt, error) {
	chats, err := s.identify(ctx, arrivals)
	if err != nil {
		return nil, classify(err)
	}
	rows, err := s.insertInbound(ctx, arrivals, chats)
	if err != nil {
		return nil, classify(err)
	}
	receipts, active := make([]Receipt, len(arrivals)), activity{}
	for i, arrival := range arrivals {
		seq, ours := rows[arrival.ID]
		chat := *chats[i]
		if ours && (arrival.Message.SentAt.After(chat.LastMessageAt) || arrival.OpensWindow.After(chat.LastInboundAt)) {
			active.note(chat.ID, arrival.Message.SentAt, arrival.OpensWindow)
			chat.LastInboundAt = later(chat.LastInboundAt, arrival.OpensWindow)
		}
		receipts[i] = Receipt{Chat: chat, Duplicate: !ours, Seq: seq}
	}
	return receipts, classify(active.save(s.writes.WithContext(ctx)))
}

// insertInbound returns, by id, the numbers of the rows that these events brought and that are yet to be routed.
func (s *Store) insertInbound(ctx context.Context, arrivals []Arrival, chats []*Chat) (map[string]int64, error) {
	rows := newBatch("id text", "chat_id text", "channel text", "type text", "text text", "content text", "provider_id text", "created_at timestamptz")
	for i, a := range arrivals {
		rows.add(a.ID, chats[i].ID, a.From.Channel, a.Message.Type, a.Message.Text, string(a.Content), a.Message.ProviderID, a.Message.SentAt)
	}
	var stored []struct {
		ID  string
		Seq int64
	}
	err := rows.run(s.writes.WithContext(ctx), &stored, `
		INSERT INTO messages (id, chat_id, channel, type, text, content, provider_id, created_at, direction, status, seq)
		SELECT *, 'in', 'pending', COALESCE((SELECT max(seq) FROM messages WHERE messages.chat_id = batch.chat_id), 0) + 1
		FROM batch WHERE true
		ON CONFLICT DO NOTHING
		RETURNING id, seq`)
	if err == nil && len(stored) < len(arrivals) {
		// A row that bears our event's id is from an earlier run of it; any other makes it a duplicate.
		events := newBatch("event text")
		for _, arrival := range arrivals {
			events.add(arrival.ID)
		}
		err = events.run(s.writes.WithContext(ctx), &stored, `SELECT id, seq FROM messages WHERE id IN (SELECT event FROM batch) AND status = 'pending'`)
	}
	numbers := make(map[string]int64, len(stored))
	for _, row := range stored {
		numbers[row.ID] = row.Seq
	}
	return numbers, err
}
