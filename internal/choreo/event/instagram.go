package event

import (
	"encoding/json"
	"time"
)

// IGComment is a comment on an Instagram post or live.
type IGComment struct {
	Account string          `json:"account"`
	Comment json.RawMessage `json:"comment"`
}

// IGCommentActivation is a trigger that a comment set off.
type IGCommentActivation struct {
	Channel   string    `json:"channel"`
	Trigger   string    `json:"trigger"`
	CommentID string    `json:"commentId"`
	At        time.Time `json:"at"`
}
