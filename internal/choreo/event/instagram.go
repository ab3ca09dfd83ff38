package event

import (
	"encoding/json"
	"time"
)

// The webhook fields that bring an IGComment.
const (
	FieldComments     = "comments"
	FieldLiveComments = "live_comments"
	FieldMentions     = "mentions"
)

// IGComment is a comment on an Instagram post or live, or a mention of the account.
// Its key is the account and the comment's id, so that repeats are handled one after the other.
type IGComment struct {
	Account string `json:"account"`
	Field   string `json:"field"`
	// Comment is the webhook's value, as Meta sent it.
	Comment json.RawMessage `json:"comment"`
	// At is when Meta sent the webhook. It does not say when the comment was written.
	At time.Time `json:"at"`
}

// What an IGCommentActivation set out to do.
const (
	ActionHide   = "hide"
	ActionDelete = "delete"
	ActionReply  = "reply"
	// ActionMention only notes that the account was mentioned.
	ActionMention = "mention"
)

// How an IGCommentActivation ended.
const (
	OutcomeDone = "done"
	// OutcomePartial is one of a trigger's two replies without the other.
	OutcomePartial = "partial"
	OutcomeSkipped = "skipped"
	OutcomeFailed  = "failed"
	// OutcomeUnconfirmed is a public reply that Meta may or may not have posted.
	OutcomeUnconfirmed = "unconfirmed"
)

// IGCommentActivation is what a CommentRule did about a comment.
type IGCommentActivation struct {
	Channel string `json:"channel"`
	Rule    string `json:"rule,omitempty"`
	Action  string `json:"action"`
	Outcome string `json:"outcome"`
	// Reason says what was not done, and why.
	Reason string `json:"reason,omitempty"`

	CommentID string `json:"commentId,omitempty"`
	PostID    string `json:"postId,omitempty"`
	Live      bool   `json:"live,omitempty"`
	UserID    string `json:"userId,omitempty"`
	Username  string `json:"username,omitempty"`
	Text      string `json:"text,omitempty"`

	// PublicReplyID is Meta's id of the comment that answers.
	PublicReplyID string `json:"publicReplyId,omitempty"`
	// MessageID is the private reply, in the chat ChatID. Flow opens if the person answers it.
	ChatID    string `json:"chatId,omitempty"`
	MessageID string `json:"messageId,omitempty"`
	Flow      string `json:"flow,omitempty"`

	At time.Time `json:"at"`
}
