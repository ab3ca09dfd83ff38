package store

import (
	"context"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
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
	// Echo marks a message that a person sent from the provider's own app. Its Content is a message.Content.
	Echo bool
	// Wish is set if the message is an opt-out, or the way back in.
	Wish *resource.MarketingWish
}

func (a Arrival) direction() string {
	if a.Echo {
		return Out
	}
	return In
}

func (a Arrival) fileID() string {
	if a.Message.Media == nil {
		return ""
	}
	return a.Message.Media.FileID
}

// Receipt says what became of an Arrival.
type Receipt struct {
	Chat Chat
	// Duplicate means that the message has been taken care of already. It is
	// false when the same event comes again before it was routed.
	Duplicate bool
	// Seq is the message's provisional number: one more than the chat's highest in SQL.
	Seq int64
	// Revoked means that its sender took the message back before it arrived.
	Revoked bool
	// Start is the flow that was promised to this message, if any.
	Start *event.Start
	// Answered is the notice that it answers, if any.
	Answered *Notice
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
		row, ours := rows[arrival.ID]
		chat := *chats[i]
		if ours && (arrival.Message.SentAt.After(chat.LastMessageAt) || arrival.OpensWindow.After(chat.LastInboundAt)) {
			active.note(chat.ID, arrival.Message.SentAt, arrival.OpensWindow)
			chat.LastInboundAt = later(chat.LastInboundAt, arrival.OpensWindow)
		}
		receipts[i] = Receipt{Chat: chat, Duplicate: !ours, Seq: row.Seq}
		if ours {
			if err := s.followUp(ctx, arrival, row, &receipts[i]); err != nil {
				return nil, classify(err)
			}
		}
	}
	return receipts, classify(active.save(s.writes.WithContext(ctx)))
}

// followUp does what few messages need. It is repeated until the message has been routed.
func (s *Store) followUp(ctx context.Context, a Arrival, row inboundRow, receipt *Receipt) (err error) {
	db, m := s.writes.WithContext(ctx), a.Message
	if m.Media != nil {
		// A visitor's upload has its row already.
		if err := db.Exec(`
			INSERT INTO files (id, chat_id, mime_type, filename, status, created_at) VALUES (?, ?, ?, ?, ?, ?)
			ON CONFLICT (id) DO UPDATE SET chat_id = COALESCE(files.chat_id, excluded.chat_id)`,
			m.Media.FileID, receipt.Chat.ID, m.Media.MimeType, m.Media.Filename, FilePending, s.now()).Error; err != nil {
			return err
		}
	}
	// The files of one Instagram message are rows of their own, with "#2" and so on after its id.
	whole, _, isPart := strings.Cut(m.ProviderID, "#")
	switch {
	case m.Type == "edit" || m.Type == "revoke":
		_, err = s.amend(ctx, receipt.Chat, a.direction(), m.RefersTo)
	case a.Wish != nil:
		err = s.grant(ctx, a, receipt.Chat.ContactID)
	case m.Notice != (message.Notice{}):
		err = s.heed(ctx, a)
	case row.Amended || isPart:
		receipt.Revoked, err = s.amend(ctx, receipt.Chat, a.direction(), whole)
	}
	if err != nil || !m.WantsAnswer() || a.Echo || receipt.Revoked {
		return err
	}
	if receipt.Chat.noticesUntil.After(m.SentAt) {
		receipt.Answered, err = s.answerNotice(ctx, receipt.Chat.ID, a)
	}
	if err == nil && receipt.Chat.PromisedStart != "" && receipt.Answered == nil {
		receipt.Start, err = s.takePromise(ctx, receipt.Chat, a.ID)
	}
	return err
}

type inboundRow struct {
	ID  string
	Seq int64
	// Amended means that an edit or a revocation came before the message.
	Amended bool
}

const inboundColumns = `id, seq, EXISTS (
	SELECT 1 FROM messages later WHERE later.refers_to = messages.provider_id AND later.type IN ('edit', 'revoke')) AS amended`

// insertInbound returns, by id, the rows that these events brought and that are yet to be routed.
func (s *Store) insertInbound(ctx context.Context, arrivals []Arrival, chats []*Chat) (map[string]inboundRow, error) {
	rows := newBatch("id text", "chat_id text", "channel text", "type text", "text text", "content text", "provider_id text", "created_at timestamptz",
		"direction text", "author text", "refers_to text", "file_id text", "ticket_id text", "queue text")
	for i, a := range arrivals {
		var author, ticketID, queue any
		if t := chats[i].OpenTicket; t != nil {
			ticketID, queue = t.ID, t.Queue
		}
		if a.Echo {
			author = message.AuthorHuman
		}
		m := a.Message
		rows.add(a.ID, chats[i].ID, a.From.Channel, m.Type, m.Text, string(a.Content), m.ProviderID, m.SentAt,
			a.direction(), author, orNull(m.RefersTo), orNull(a.fileID()), ticketID, queue)
	}
	var stored []inboundRow
	err := rows.run(s.writes.WithContext(ctx), &stored, `
		INSERT INTO messages (id, chat_id, channel, type, text, content, provider_id, created_at, direction, author, refers_to, file_id, ticket_id, queue, status, seq)
		SELECT *, 'pending', COALESCE((SELECT max(seq) FROM messages WHERE messages.chat_id = batch.chat_id), 0) + 1
		FROM batch WHERE true
		ON CONFLICT DO NOTHING
		RETURNING `+inboundColumns)
	if err == nil && len(stored) < len(arrivals) {
		// A row that bears our event's id is from an earlier run of it; any other makes it a duplicate.
		events := newBatch("event text")
		for _, arrival := range arrivals {
			events.add(arrival.ID)
		}
		err = events.run(s.writes.WithContext(ctx), &stored, `SELECT `+inboundColumns+` FROM messages WHERE id IN (SELECT event FROM batch) AND status = 'pending'`)
	}
	byID := make(map[string]inboundRow, len(stored))
	for _, row := range stored {
		byID[row.ID] = row
	}
	return byID, err
}
