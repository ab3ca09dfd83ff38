// Package search finds contacts and messages, and keeps the index by which it does.
package search

import (
	"context"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store holds the index.
type Store interface {
	FindContacts(ctx context.Context, q store.Search) ([]store.FoundContact, error)
	FindMessages(ctx context.Context, q store.Search) ([]store.FoundMessage, error)
	SearchBacklog(ctx context.Context) (mark int64, err error)
	IndexBacklog(ctx context.Context, mark int64) (more bool, err error)
}

// Search is the feature.
type Search struct {
	Store Store
	Log   *zap.Logger
}

// Register adds the route.
func (s Search) Register(api rest.API) {
	rest.Handle(api, rest.Route{ID: "search", Method: http.MethodGet, Path: "/search", Summary: "Find contacts and messages", Role: store.RoleAttendant}, s.find)
}

// SearchResults are the latest of each sort that the caller may read.
type SearchResults struct { //nolint:revive // the name is also that of its schema in the API
	Contacts []FoundContact `json:"contacts" nullable:"false" doc:"The latest to be active first."`
	Messages []FoundMessage `json:"messages" nullable:"false" doc:"Newest first."`
}

// FoundContact is a contact, with the latest of its chats that the caller may open.
type FoundContact struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Phone       string `json:"phone,omitempty"`
	ChatID      string `json:"chatId"`
	Channel     string `json:"channel"`
	ChannelType string `json:"channelType" enum:"whatsapp,instagram,webchat"`
}

// FoundMessage is a message that has every word.
type FoundMessage struct {
	ID          string    `json:"id"`
	ChatID      string    `json:"chatId"`
	Seq         int64     `json:"seq"`
	ContactName string    `json:"contactName"`
	Direction   string    `json:"direction" enum:"in,out"`
	Text        string    `json:"text" doc:"Plain text: escape it to show it."`
	CreatedAt   time.Time `json:"createdAt"`
}

type query struct {
	Text  string `query:"q" required:"true" maxLength:"500" doc:"Words, or their beginnings, in any order, case and accents; or a phone number. It has no operators."`
	Limit int    `query:"limit" default:"20" minimum:"1" maximum:"100" doc:"Of contacts, and of messages."`
}

func (s Search) find(ctx context.Context, q *query) (SearchResults, error) {
	asked := store.Search{Sight: rest.CallerOf(ctx).Sight, Text: q.Text, Limit: q.Limit}
	contacts, err := s.Store.FindContacts(ctx, asked)
	if err != nil {
		return SearchResults{}, err
	}
	messages, err := s.Store.FindMessages(ctx, asked)
	results := SearchResults{make([]FoundContact, len(contacts)), make([]FoundMessage, len(messages))}
	for i, row := range contacts {
		results.Contacts[i] = FoundContact(row)
	}
	for i, row := range messages {
		row.CreatedAt = row.CreatedAt.UTC()
		results.Messages[i] = FoundMessage(row)
	}
	return results, err
}
