// Package chats serves chats and their messages.
package chats

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store reads the record.
type Store interface {
	Chats(ctx context.Context, q store.ChatQuery) ([]store.Chat, error)
	VisibleChat(ctx context.Context, v store.Sight, id string) (store.Chat, error)
	MessageViews(ctx context.Context, q store.MessageQuery) ([]store.MessageView, error)
	Conceals(ctx context.Context, v store.Sight, chatID string) (bool, error)
	Turns(ctx context.Context, chatID string, afterAt time.Time, afterID string, limit int) ([]store.FlowTurn, error)
}

type handlers struct {
	store Store
	now   func() time.Time
}

// Register adds the routes.
func Register(api rest.API, s Store, now func() time.Time) {
	h := handlers{s, now}
	rest.Handle(api, rest.Route{ID: "listChats", Method: http.MethodGet, Path: "/chats", Summary: "List chats, the latest to be active first", Role: store.RoleAttendant}, h.list)
	rest.Handle(api, rest.Route{ID: "getChat", Method: http.MethodGet, Path: "/chats/{id}", Summary: "Read a chat", Role: store.RoleAttendant}, h.get)
	rest.Handle(api, rest.Route{ID: "listMessages", Method: http.MethodGet, Path: "/chats/{id}/messages", Summary: "List a chat's messages", Role: store.RoleAttendant}, h.messages)
	rest.Handle(api, rest.Route{ID: "listTurns", Method: http.MethodGet, Path: "/chats/{id}/turns", Summary: "List what flows did in a chat, oldest first", Role: store.RoleSupervisor}, h.turns)
}

// Chat is everything said between one contact and one channel.
type Chat struct {
	ID             string    `json:"id"`
	SessionID      string    `json:"sessionId"`
	Channel        string    `json:"channel"`
	ChannelType    string    `json:"channelType"`
	Contact        Contact   `json:"contact"`
	UserID         string    `json:"userId,omitempty" doc:"The provider's id for the customer."`
	WindowOpen     bool      `json:"windowOpen" doc:"Whether the business may write without a template."`
	WindowClosesAt time.Time `json:"windowClosesAt,omitzero" required:"false"`
	Summary        string    `json:"summary,omitempty" doc:"A model's, of its latest tickets."`
	LastMessageAt  time.Time `json:"lastMessageAt"`
	CreatedAt      time.Time `json:"createdAt"`
}

// Contact is a customer.
type Contact struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Phone string `json:"phone,omitempty" doc:"In E.164. Absent if the provider has not told it."`
}

func (h handlers) present(row store.Chat) Chat {
	chat := Chat{
		ID: row.ID, SessionID: topology.SessionID(row.ChannelType, row.ID), Channel: row.Channel, ChannelType: row.ChannelType,
		Contact: Contact{ID: row.ContactID, Name: row.Contact.Name, Phone: row.Contact.Phone}, UserID: row.UserID, Summary: row.Summary,
		LastMessageAt: row.LastMessageAt.UTC(), CreatedAt: row.CreatedAt.UTC(),
	}
	if window := message.WindowFor(row.ChannelType, message.AuthorBot); window == 0 {
		chat.WindowOpen = true
	} else if !row.LastInboundAt.IsZero() {
		chat.WindowClosesAt = row.LastInboundAt.Add(window).UTC()
		chat.WindowOpen = h.now().Before(chat.WindowClosesAt)
	}
	return chat
}

type listQuery struct {
	rest.Paging
	Channel string `query:"channel" doc:"Only the chats of this channel."`
	Phone   string `query:"phone" pattern:"^[+ ]?[0-9]{1,20}$" patternDescription:"digits, with the country code" doc:"Only the chats of this number."`
}

type timePosition struct {
	At time.Time
	ID string
}

func (h handlers) list(ctx context.Context, q *listQuery) (rest.Page[Chat], error) {
	// A plus that was not escaped in the URL arrives as a space.
	phone := strings.TrimSpace(q.Phone)
	return rest.List(q.Paging, func(after timePosition, limit int) ([]store.Chat, error) {
		return h.store.Chats(ctx, store.ChatQuery{Sight: rest.CallerOf(ctx).Sight, Channel: q.Channel, Phone: phone, AfterAt: after.At, AfterID: after.ID, Limit: limit})
	}, func(row store.Chat) (Chat, timePosition) {
		return h.present(row), timePosition{row.LastMessageAt, row.ID}
	})
}

type chatPath struct {
	ID string `path:"id"`
}

func (h handlers) get(ctx context.Context, path *chatPath) (Chat, error) {
	row, err := h.store.VisibleChat(ctx, rest.CallerOf(ctx).Sight, path.ID)
	return h.present(row), err
}
