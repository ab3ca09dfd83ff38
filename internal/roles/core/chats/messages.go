package chats

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Message is one message of a chat.
type Message struct {
	ID         string           `json:"id"`
	ChatID     string           `json:"chatId"`
	Seq        int64            `json:"seq,omitempty" doc:"Its place in the chat, from 1. A gap is a reply that is not stored yet, or what was said in a restricted queue. Absent until an inbound message is routed."`
	Direction  string           `json:"direction" enum:"in,out"`
	Type       string           `json:"type" doc:"In WhatsApp's words: text, image, interactive, …"`
	Text       string           `json:"text" doc:"The body, caption or tapped title. Plain text: escape it to show it."`
	Content    map[string]any   `json:"content" doc:"Inbound: the provider's message. Outbound: the content as sent."`
	ProviderID string           `json:"providerId,omitempty"`
	Status     string           `json:"status" enum:"pending,received,accepted,sent,failed,delivered,read,played"`
	StatusAt   time.Time        `json:"statusAt,omitzero" required:"false"`
	Failure    *message.Failure `json:"failure,omitempty"`
	Resent     bool             `json:"resent,omitempty" doc:"It went again after an unconfirmed try, so the customer may have it twice."`
	Author     string           `json:"author,omitempty" enum:"bot,agent,human" doc:"Who wrote an outbound message."`
	RefersTo   string           `json:"refersTo,omitempty" doc:"The providerId of the message that this one quotes, edits, revokes or reacts to."`
	FileID     string           `json:"fileId,omitempty" doc:"Its media, under /files."`
	File       *MessageFile     `json:"file,omitempty" doc:"Its bytes are at /files/{id}/content."`
	TicketID   string           `json:"ticketId,omitempty" doc:"The ticket that was open when it was said."`
	User       *MessageUser     `json:"user,omitempty" doc:"Who wrote it at the desk."`
	EditedAt   time.Time        `json:"editedAt,omitzero" required:"false" doc:"text is then the latest."`
	RevokedAt  time.Time        `json:"revokedAt,omitzero" required:"false" doc:"Its sender took it back, and its text, content and file are erased."`
	CreatedAt  time.Time        `json:"createdAt" doc:"For an inbound message, the provider's time."`
}

// MessageFile is a message's media.
type MessageFile struct {
	ID         string `json:"id"`
	MimeType   string `json:"mimeType"`
	Filename   string `json:"filename" doc:"May be empty."`
	Size       int64  `json:"size" doc:"In bytes; 0 unless the file is stored."`
	Status     string `json:"status" enum:"pending,stored,lost,erasing,erased"`
	Error      string `json:"error,omitempty" doc:"Why the file is lost."`
	Transcript string `json:"transcript,omitempty" doc:"What a voice note says, if an agent has had it written down."`
}

// MessageUser is the user who wrote a message.
type MessageUser struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func presentMessage(row store.MessageView) Message {
	m := Message{
		ID: row.ID, ChatID: row.ChatID, Seq: row.Seq, Direction: row.Direction, Type: row.Type, Text: row.Text,
		ProviderID: row.ProviderID, Status: string(row.Status), StatusAt: row.StatusAt.UTC(), Resent: row.Resent, CreatedAt: row.CreatedAt.UTC(),
		RefersTo: row.RefersTo, FileID: row.FileID, TicketID: row.TicketID, EditedAt: row.EditedAt.UTC(), RevokedAt: row.RevokedAt.UTC(),
	}
	if row.FileStatus != "" {
		m.File = &MessageFile{ID: row.FileID, MimeType: row.FileMimeType, Filename: row.FileName, Size: row.FileSize, Status: row.FileStatus, Error: row.FileError, Transcript: row.FileTranscript}
	}
	if row.UserID != "" {
		m.User = &MessageUser{ID: row.UserID, Name: row.UserName}
	}
	if row.Direction == store.Out {
		m.Author = cmp.Or(row.Author, message.AuthorBot)
	}
	// Decoding mends escapes that strict parsers refuse, such as half a surrogate pair.
	decoder := json.NewDecoder(strings.NewReader(row.Content))
	decoder.UseNumber()
	_ = decoder.Decode(&m.Content) // it was JSON when it was stored
	if row.Direction == store.In && row.Status == message.Pending {
		m.Seq = 0
	}
	if row.Status == message.Failed {
		m.Failure = &message.Failure{Code: row.ErrorCode, Reason: row.Error}
	}
	return m
}

type messagesQuery struct {
	rest.Paging
	ID    string `path:"id"`
	Order string `query:"order" enum:"asc,desc" default:"asc" doc:"asc is oldest first."`
}

type messagePosition struct {
	Seq int64
	ID  string
}

func (h handlers) messages(ctx context.Context, q *messagesQuery) (rest.Page[Message], error) {
	sight := rest.CallerOf(ctx).Sight
	if _, err := h.store.VisibleChat(ctx, sight, q.ID); err != nil {
		return rest.Page[Message]{}, err
	}
	return rest.List(q.Paging, func(after messagePosition, limit int) ([]store.MessageView, error) {
		return h.store.MessageViews(ctx, store.MessageQuery{Sight: sight, ChatID: q.ID, NewestFirst: q.Order == "desc", AfterSeq: after.Seq, AfterID: after.ID, Limit: limit})
	}, func(row store.MessageView) (Message, messagePosition) {
		return presentMessage(row), messagePosition{row.Seq, row.ID}
	})
}
