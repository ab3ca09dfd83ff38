package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// The directions of a message.
const (
	In  = "in"
	Out = "out"
)

// MaskedPiece is the text of the later pieces of a masked reply, all of which is kept on the first.
const MaskedPiece = "…"

// Message is one message of a chat.
type Message struct {
	ID      string
	ChatID  string
	Channel string
	// Seq is its place in the chat. That of an inbound message is provisional while it is Pending.
	Seq       int64
	Direction string
	Type      string
	Text      string
	// Content is JSON: the provider's message if inbound, a message.Content if outbound.
	Content    string
	ProviderID string
	Status     message.Status
	StatusAt   time.Time
	ErrorCode  int
	Error      string
	Resent     bool
	// Author is empty for a customer and for the bot.
	Author string
	// RefersTo is the provider's id of the message that this one quotes, edits or reacts to.
	RefersTo string
	FileID   string
	// TicketID and Queue are set on what was said while a ticket was open, and UserID if a user said it.
	TicketID, Queue, UserID string
	// Origin and Journey are kept for outbound messages.
	Origin  message.Origin
	Journey message.Journey
	// A revoked message has lost its text, content and file.
	EditedAt, RevokedAt time.Time
	// CreatedAt is the provider's time for an inbound message.
	CreatedAt time.Time
}

// SaveOutbound stores messages as Pending. It ignores those that it has.
func (s *Store) SaveOutbound(ctx context.Context, messages []Message) error {
	rows := newBatch("id text", "chat_id text", "channel text", "seq bigint", "type text", "text text", "content text", "created_at timestamptz",
		"author text", "refers_to text", "file_id text", "ticket_id text", "queue text", "user_id text", "origin text")
	active, files := activity{}, newBatch("file text", "chat text")
	for _, m := range messages {
		rows.add(m.ID, m.ChatID, m.Channel, m.Seq, m.Type, m.Text, m.Content, m.CreatedAt, orNull(m.Author), orNull(m.RefersTo), orNull(m.FileID),
			orNull(m.TicketID), orNull(m.Queue), orNull(m.UserID), orNull(m.Origin))
		if m.FileID != "" {
			files.add(m.FileID, m.ChatID)
		}
		active.note(m.ChatID, m.CreatedAt, time.Time{})
	}
	db := s.writes.WithContext(ctx)
	if err := rows.run(db, nil, `
		INSERT INTO messages (id, chat_id, channel, seq, type, text, content, created_at, author, refers_to, file_id, ticket_id, queue, user_id, origin, direction, status)
		SELECT *, 'out', 'pending' FROM batch WHERE true
		ON CONFLICT DO NOTHING`); err != nil {
		return classify(err)
	}
	if err := files.run(db, nil, `UPDATE files SET chat_id = chat FROM batch WHERE id = file AND chat_id IS NULL`); err != nil {
		return classify(err)
	}
	return classify(active.save(db))
}

// MessageQuery selects a page of a chat's history.
type MessageQuery struct {
	Sight       Sight
	ChatID      string
	NewestFirst bool
	// ID and Origin narrow it, if they are set.
	ID     string
	Origin message.Origin
	// AfterSeq and AfterID are those of the previous page's last message.
	AfterSeq int64
	AfterID  string
	Limit    int
}

// apply narrows and orders the table messages.
func (q MessageQuery) apply(db *gorm.DB) *gorm.DB {
	order, after := "messages.seq, messages.id", "(messages.seq, messages.id) > (?, ?)"
	if q.NewestFirst {
		order, after = "messages.seq DESC, messages.id DESC", "(messages.seq, messages.id) < (?, ?)"
	}
	db = q.Sight.messages(db).Where("messages.chat_id = ?", message.Clean(q.ChatID)).Order(order).Limit(q.Limit)
	if q.ID != "" {
		db = db.Where("messages.id = ?", message.Clean(q.ID))
	}
	if q.Origin != "" {
		db = db.Where("messages.origin = ?", string(q.Origin))
	}
	if q.AfterID != "" {
		db = db.Where(after, q.AfterSeq, message.Clean(q.AfterID))
	}
	return db
}

// Messages lists a chat's messages in the order of their numbers.
func (s *Store) Messages(ctx context.Context, q MessageQuery) (messages []Message, err error) {
	err = q.apply(s.reads.WithContext(ctx)).Find(&messages).Error
	return messages, classify(err)
}

// MessageView is a message with what a history shows of its user and its file.
type MessageView struct {
	Message
	UserName                                                      string
	FileMimeType, FileName, FileStatus, FileError, FileTranscript string
	FileSize                                                      int64
}

// MessageViews is Messages, with their users and files.
func (s *Store) MessageViews(ctx context.Context, q MessageQuery) (views []MessageView, err error) {
	err = q.apply(s.reads.WithContext(ctx).Table("messages")).Select(`messages.*, users.name AS user_name, files.mime_type AS file_mime_type,
			files.filename AS file_name, files.status AS file_status, files.error AS file_error, files.size AS file_size, files.transcript AS file_transcript`).
		Joins("LEFT JOIN users ON users.id = messages.user_id LEFT JOIN files ON files.id = messages.file_id").Find(&views).Error
	return views, classify(err)
}

// LastSeq is the highest number among a chat's stored messages.
func (s *Store) LastSeq(ctx context.Context, chatID string) (seq int64, err error) {
	err = s.reads.WithContext(ctx).Raw("SELECT COALESCE(max(seq), 0) FROM messages WHERE chat_id = ?", chatID).Scan(&seq).Error
	return seq, classify(err)
}

// Message returns one message.
func (s *Store) Message(ctx context.Context, id string) (m Message, err error) {
	err = s.reads.WithContext(ctx).Take(&m, "id = ?", message.Clean(id)).Error
	return m, classify(err)
}
