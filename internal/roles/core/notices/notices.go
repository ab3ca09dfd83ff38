// Package notices sends one template to one person for a business's own system, and follows what becomes of it.
// Answers are matched where messages are stored, and their flows run in the engine.
package notices

import (
	"context"
	"encoding/json"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Flows checks what a notice is to run.
type Flows interface {
	Starting(ctx context.Context, name string, variables map[string]json.RawMessage) (json.RawMessage, error)
}

// Notices is the feature.
type Notices struct {
	Store    *store.Store
	Bus      *choreo.Bus
	Channels rest.ChannelFinder
	Flows    Flows
	Herald   herald.Herald
	Log      *zap.Logger
	Now      func() time.Time
}

// Notice is one as the API and webhooks show it.
type Notice struct {
	ID        string `json:"id"`
	Reference string `json:"reference,omitempty" doc:"The caller's own."`
	Channel   string `json:"channel"`
	ChatID    string `json:"chatId"`
	ContactID string `json:"contactId"`
	Name      string `json:"name,omitempty"`
	Phone     string `json:"phone,omitempty"`
	Template  string `json:"template"`
	Language  string `json:"language"`
	Text      string `json:"text" doc:"As the customer reads it."`
	Flow      string `json:"flow,omitempty"`
	Status    string `json:"status" enum:"queued,sent,delivered,read,answered,unanswered,failed"`
	Attempts  int    `json:"attempts"`
	MessageID string `json:"messageId" doc:"That of the latest attempt."`
	ErrorCode int    `json:"errorCode,omitempty" doc:"Meta's, if it failed there."`
	Error     string `json:"error,omitempty"`
	Answer    string `json:"answer,omitempty" doc:"What the customer last tapped or wrote in answer."`
	Choice    string `json:"choice,omitempty" doc:"The payload of that button, or yes or no."`

	CreatedAt  time.Time `json:"createdAt"`
	ExpiresAt  time.Time `json:"expiresAt"`
	AnsweredAt time.Time `json:"answeredAt,omitzero"`
}

// Present shows a row.
func Present(n store.Notice) Notice {
	if n.Status == store.NoticePending {
		n.Status = store.NoticeQueued
	}
	if n.Phone != "" {
		n.Phone = "+" + n.Phone
	}
	return Notice{
		ID: n.ID, Reference: n.Reference, Channel: n.Channel, ChatID: n.ChatID, ContactID: n.ContactID, Name: n.ContactName, Phone: n.Phone,
		Template: n.Template.Name, Language: n.Template.Language, Text: n.Text, Flow: n.Flow, Status: n.Status,
		Attempts: n.Attempt, MessageID: n.Mark(n.Attempt), ErrorCode: n.ErrorCode, Error: n.Error, Answer: n.Answer, Choice: n.Choice,
		CreatedAt: n.CreatedAt.UTC(), ExpiresAt: n.ExpiresAt.UTC(), AnsweredAt: n.AnsweredAt.UTC(),
	}
}
