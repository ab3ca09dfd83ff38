package store

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
)

// ClaimComment gives a name, within an Instagram account, to the first event that asks for it, for good.
// It reports whether that is this event.
func (s *Store) ClaimComment(ctx context.Context, account, name, eventID string) (bool, error) {
	var owner string
	err := s.writes.WithContext(ctx).Raw(`
		INSERT INTO instagram_comment_claims (account, name, event_id, created_at) VALUES (?, ?, ?, ?)
		ON CONFLICT (account, name) DO UPDATE SET event_id = instagram_comment_claims.event_id
		RETURNING event_id`, message.Clean(account), message.Clean(name), eventID, s.now()).Scan(&owner).Error
	return owner == eventID, classify(err)
}

// CommentClaimed reports whether any event has claimed the name.
func (s *Store) CommentClaimed(ctx context.Context, account, name string) (bool, error) {
	var n int64
	err := s.reads.WithContext(ctx).Table("instagram_comment_claims").
		Where("account = ? AND name = ?", message.Clean(account), message.Clean(name)).Count(&n).Error
	return n > 0, classify(err)
}

// SaveCommentActivations stores what comment rules did.
func (s *Store) SaveCommentActivations(ctx context.Context, records []Record[event.IGCommentActivation]) error {
	rows := newBatch("id text", "channel text", "rule text", "action text", "outcome text", "reason text",
		"comment_id text", "post_id text", "live boolean", "user_id text", "username text", "text text",
		"public_reply_id text", "chat_id text", "message_id text", "flow text", "created_at timestamptz")
	for _, r := range records {
		e := r.Event
		rows.add(r.ID, e.Channel, orNull(e.Rule), e.Action, e.Outcome, orNull(e.Reason),
			orNull(e.CommentID), orNull(e.PostID), e.Live, orNull(e.UserID), orNull(e.Username), e.Text,
			orNull(e.PublicReplyID), orNull(e.ChatID), orNull(e.MessageID), orNull(e.Flow), e.At)
	}
	return classify(rows.insert(s.writes.WithContext(ctx), "instagram_comment_activations"))
}

// CommentActivation is the stored record of what a rule did.
type CommentActivation struct {
	ID, Channel, Rule       string
	Action, Outcome, Reason string
	CommentID, PostID       string
	Live                    bool
	UserID, Username, Text  string
	PublicReplyID           string
	ChatID, MessageID, Flow string
	// MessageStatus and MessageError are the private reply's, once that is stored.
	MessageStatus message.Status
	MessageError  string
	CreatedAt     time.Time
}

// CommentActivationQuery selects a page of activations, newest first.
type CommentActivationQuery struct {
	// Each of these narrows the list if it is set.
	Channel, Rule, PostID, Outcome string
	// AfterAt and AfterID are those of the previous page's last activation.
	AfterAt time.Time
	AfterID string
	Limit   int
}

// CommentActivations lists activations.
func (s *Store) CommentActivations(ctx context.Context, q CommentActivationQuery) (activations []CommentActivation, err error) {
	db := s.reads.WithContext(ctx).Table("instagram_comment_activations a").
		Select("a.*, m.status AS message_status, m.error AS message_error").
		Joins("LEFT JOIN messages m ON m.id = a.message_id").
		Order("a.created_at DESC, a.id DESC").Limit(q.Limit)
	filters := map[string]string{"a.channel": q.Channel, "a.rule": q.Rule, "a.post_id": q.PostID, "a.outcome": q.Outcome}
	for _, column := range sortedKeys(filters) {
		if value := filters[column]; value != "" {
			db = db.Where(column+" = ?", message.Clean(value))
		}
	}
	if q.AfterID != "" {
		db = db.Where("(a.created_at, a.id) < (?, ?)", q.AfterAt.UTC(), message.Clean(q.AfterID))
	}
	err = db.Scan(&activations).Error
	return activations, classify(err)
}
