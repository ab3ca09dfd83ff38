package helpdesk

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Repeatable is the header of a request that must not act twice.
type Repeatable struct {
	IdempotencyKey string `header:"Idempotency-Key" maxLength:"255" doc:"A request repeated with the same key does nothing."`
}

func (r Repeatable) id(kind, about string, now time.Time) string {
	if r.IdempotencyKey == "" {
		return ids.New(now)
	}
	return ids.Derive(about, fmt.Sprintf("%s %q", kind, r.IdempotencyKey))
}

// Reply is what a person sends: a text, a file with or without one, or a template.
type Reply struct {
	Text     string            `json:"text,omitempty" maxLength:"16000" doc:"One that is too long for the channel goes in pieces."`
	FileID   string            `json:"fileId,omitempty" doc:"From POST /files."`
	Template *message.Template `json:"template,omitempty" doc:"WhatsApp only. It goes outside the window too."`
	QuoteID  string            `json:"quoteId,omitempty" doc:"The id of a message of the chat, to be shown above this one."`
}

// Sent says that a reply is on the database's disk. It appears among the chat's messages in a moment.
type Sent struct {
	MessageID string `json:"messageId"`
	Ticket    Ticket `json:"ticket"`
}

type replyRequest struct {
	Identified
	Repeatable
	Body Reply
}

func (h *Helpdesk) reply(ctx context.Context, r *replyRequest) (sent Sent, err error) {
	row, err := h.Store.VisibleTicket(ctx, rest.CallerOf(ctx).Sight, r.ID)
	if err != nil {
		return sent, err
	}
	content, err := h.contentOf(ctx, row.ChatID, r.Body)
	if err != nil {
		return sent, err
	}
	sent.MessageID = r.id("reply", row.ID, h.Now())
	sent.Ticket, err = h.change(ctx, r.ID, func(s *shift, caller rest.Caller, t *store.Ticket) error {
		if s.tx.Recorded(sent.MessageID) {
			return nil
		}
		if err := s.mayWork(caller, t); err != nil {
			return err
		}
		return s.answer(caller, t, sent.MessageID, content)
	})
	return sent, err
}

// answer sends a person's message. A user who answers a ticket that nobody has takes it.
func (s *shift) answer(caller rest.Caller, t *store.Ticket, id string, content message.Content) error {
	switch chat := s.tx.Chat(t.ChatID); {
	case content.Template != nil && chat.ChannelType != topology.WhatsApp:
		return rest.Refuse(http.StatusUnprocessableEntity, "no-templates", "only WhatsApp has templates")
	case content.Template != nil || windowOpen(chat, message.AuthorHuman, s.now):
	case chat.ChannelType == topology.WhatsApp:
		return rest.Refuse(http.StatusConflict, "window-closed", "more than 24 hours have passed since the customer's last message, so only a template can be sent")
	default:
		return rest.Refuse(http.StatusConflict, "window-closed", "more than 7 days have passed since the customer's last message, so Instagram takes no reply until they write again")
	}
	if user := s.tx.User(caller.UserID); user != nil && t.AssigneeID == "" {
		s.assign(t, user)
	}
	pieces := s.compose(t, content)
	for i := range pieces {
		pieces[i].Author, pieces[i].UserID, pieces[i].Origin = message.AuthorHuman, caller.UserID, ""
	}
	s.send(t, id, pieces)
	s.tx.Record(store.TicketEvent{ID: id, TicketID: t.ID, ChatID: t.ChatID, Queue: t.Queue, Kind: store.EventReply, Actor: caller.Name})
	s.answered(t, id)
	return nil
}

func (h *Helpdesk) contentOf(ctx context.Context, chatID string, reply Reply) (content message.Content, err error) {
	content = message.Content{Text: strings.TrimSpace(message.Clean(reply.Text)), Template: reply.Template}
	if written := content.Text != "" || reply.FileID != ""; written == (reply.Template != nil) {
		return content, rest.Refuse(http.StatusUnprocessableEntity, "empty-reply", "give a text or a fileId, or else a template")
	}
	if t := reply.Template; t != nil && (t.Name == "" || t.Language == "") {
		return content, rest.Refuse(http.StatusUnprocessableEntity, "bad-template", "a template needs its name and language")
	}
	if reply.FileID != "" {
		file, err := h.usableFile(ctx, chatID, reply.FileID)
		if err != nil {
			return content, err
		}
		content.Media = &message.Media{Kind: kindOf(file.MimeType), FileID: file.ID, Filename: file.Filename}
	}
	if t := reply.Template; t != nil && t.HeaderMedia != nil && t.HeaderMedia.FileID != "" {
		if _, err := h.usableFile(ctx, chatID, t.HeaderMedia.FileID); err != nil {
			return content, err
		}
	}
	if reply.QuoteID != "" {
		quoted, err := h.Store.Message(ctx, reply.QuoteID)
		if errors.Is(err, store.ErrNotFound) || err == nil && (quoted.ChatID != chatID || !rest.CallerOf(ctx).Sight.Hears(quoted.Queue)) {
			err = rest.Refuse(http.StatusUnprocessableEntity, "unknown-message", "no message of this chat has this quoteId")
		}
		content.Quote = quoted.ProviderID
		return content, err
	}
	return content, nil
}

// usableFile is an upload, or a file of this chat that the caller may read.
func (h *Helpdesk) usableFile(ctx context.Context, chatID, id string) (store.File, error) {
	file, err := h.Store.VisibleFile(ctx, rest.CallerOf(ctx).Sight, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && (file.Status != store.FileStored || file.ChatID != "" && file.ChatID != chatID) {
		err = rest.Refuse(http.StatusUnprocessableEntity, "unknown-file", "no stored upload, and no file of this chat, has this fileId")
	}
	return file, err
}

// kindOf sends as a document whatever a channel might not show as a picture, a video or a sound.
func kindOf(mimeType string) string {
	switch mimeType, _, _ = strings.Cut(mimeType, ";"); {
	case mimeType == "image/jpeg" || mimeType == "image/png":
		return "image"
	case mimeType == "video/mp4":
		return "video"
	case strings.HasPrefix(mimeType, "audio/"):
		return "audio"
	}
	return "document"
}
