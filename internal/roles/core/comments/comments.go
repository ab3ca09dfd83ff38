// Package comments lists what comment rules did on Instagram.
package comments

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store holds the activations.
type Store interface {
	CommentActivations(ctx context.Context, q store.CommentActivationQuery) ([]store.CommentActivation, error)
}

// CommentActivation is what a rule did about a comment, or a mention of the account.
type CommentActivation struct {
	ID      string `json:"id"`
	Channel string `json:"channel"`
	Rule    string `json:"rule,omitempty"`
	Action  string `json:"action" enum:"hide,delete,reply,mention"`
	Outcome string `json:"outcome" enum:"done,partial,skipped,failed,unconfirmed" doc:"A private reply counts as done once it is queued: see its status."`
	Reason  string `json:"reason,omitempty" doc:"What was not done, and why."`

	CommentID string `json:"commentId,omitempty"`
	PostID    string `json:"postId,omitempty"`
	Live      bool   `json:"live"`
	UserID    string `json:"userId,omitempty"`
	Username  string `json:"username,omitempty"`
	Text      string `json:"text"`

	PublicReplyID string        `json:"publicReplyId,omitempty" doc:"Meta's id of the comment that answers."`
	PrivateReply  *PrivateReply `json:"privateReply,omitempty"`
	CreatedAt     time.Time     `json:"createdAt"`
}

// PrivateReply is the message that a trigger sent, as it stands now.
type PrivateReply struct {
	ChatID    string         `json:"chatId"`
	MessageID string         `json:"messageId"`
	Status    message.Status `json:"status"`
	Error     string         `json:"error,omitempty"`
	Flow      string         `json:"flow,omitempty" doc:"The flow that an answer opens."`
}

type query struct {
	rest.Paging
	Channel string `query:"channel"`
	Rule    string `query:"rule"`
	Post    string `query:"post" doc:"Meta's id of a post or live."`
	Outcome string `query:"outcome" enum:"done,partial,skipped,failed,unconfirmed"`
}

type position struct {
	At time.Time
	ID string
}

// Register adds the route.
func Register(api rest.API, s Store) {
	route := rest.Route{ID: "listCommentActivations", Method: http.MethodGet, Path: "/comment-activations", Summary: "List what comment rules did on Instagram, newest first"}
	rest.Handle(api, route, func(ctx context.Context, q *query) (rest.Page[CommentActivation], error) {
		return rest.List(q.Paging, func(after position, limit int) ([]store.CommentActivation, error) {
			return s.CommentActivations(ctx, store.CommentActivationQuery{
				Channel: q.Channel, Rule: q.Rule, PostID: q.Post, Outcome: q.Outcome, AfterAt: after.At, AfterID: after.ID, Limit: limit,
			})
		}, present)
	})
}

func present(row store.CommentActivation) (CommentActivation, position) {
	item := CommentActivation{
		ID: row.ID, Channel: row.Channel, Rule: row.Rule, Action: row.Action, Outcome: row.Outcome, Reason: row.Reason,
		CommentID: row.CommentID, PostID: row.PostID, Live: row.Live, UserID: row.UserID, Username: row.Username, Text: row.Text,
		PublicReplyID: row.PublicReplyID, CreatedAt: row.CreatedAt.UTC(),
	}
	if row.MessageID != "" {
		item.PrivateReply = &PrivateReply{
			ChatID: row.ChatID, MessageID: row.MessageID, Flow: row.Flow,
			Status: cmp.Or(row.MessageStatus, message.Pending), Error: row.MessageError,
		}
	}
	return item, position{row.CreatedAt, row.ID}
}
