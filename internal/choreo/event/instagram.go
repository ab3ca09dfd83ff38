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

// IGCommentActivation is a trigger that a comment set off.
type IGCommentActivation struct {
	Channel   string    `json:"channel"`
	Trigger   string    `json:"trigger"`
	CommentID string    `json:"commentId"`
	At        time.Time `json:"at"`
}
