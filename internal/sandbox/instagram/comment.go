package instagram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// defaultPost is where a comment goes if it names no post.
const defaultPost = "17900000000000001"

// Comment is a comment on one of an account's posts or lives.
type Comment struct {
	// ID is given by the sandbox.
	ID string `json:"id,omitempty"`
	// PostID may be any id. Live makes it that of a live, which runs until EndLive.
	PostID string `json:"postId,omitempty"`
	Live   bool   `json:"live,omitempty"`
	// ParentID is the comment that this one answers.
	ParentID string   `json:"parentId,omitempty"`
	From     Customer `json:"from"`
	Text     string   `json:"text"`
	// At is now by default.
	At time.Time `json:"at,omitzero"`
	// Terse makes the webhook leave out the author and the post, as Meta may.
	Terse bool `json:"terse,omitempty"`

	// What the account has done about it.
	Hidden            bool `json:"hidden,omitempty"`
	Deleted           bool `json:"deleted,omitempty"`
	AnsweredPrivately bool `json:"answeredPrivately,omitempty"`
}

// commentState is part of the Sandbox. Its zero value is ready for use.
type commentState struct {
	comments    commentBoard
	commentHook atomic.Pointer[func(CommentCall) Fault]
}

// commentBoard remembers the latest comments. Its methods expect mu to be held.
type commentBoard struct {
	mu         sync.Mutex
	byID       map[string]*postedComment
	order      []*postedComment // oldest first
	serial     int64
	endedLives map[string]bool
}

type postedComment struct {
	Comment
	account string
}

// add attaches a reply to the top-level comment of its thread.
func (b *commentBoard) add(account Account, c Comment, keep int) Comment {
	if b.byID == nil {
		// From the time, lest a restarted sandbox give ids that flowai has already acted on.
		b.byID, b.serial = map[string]*postedComment{}, 18e15+time.Now().UnixMicro()
	}
	if parent := b.byID[c.ParentID]; parent != nil {
		c.ParentID, c.PostID, c.Live = cmp.Or(parent.ParentID, parent.ID), parent.PostID, parent.Live
	}
	b.serial++
	c.ID = strconv.FormatInt(b.serial, 10)
	posted := &postedComment{Comment: c, account: account.ID}
	b.byID[c.ID], b.order = posted, append(b.order, posted)
	if len(b.order) > keep {
		delete(b.byID, b.order[0].ID)
		b.order = b.order[1:]
	}
	return c
}

// find returns nil for a comment that is deleted, or another account's.
func (b *commentBoard) find(account Account, id string) *postedComment {
	if c := b.byID[id]; c != nil && c.account == account.ID && !c.Deleted {
		return c
	}
	return nil
}

func (b *commentBoard) replies(id string) (replies []Comment) {
	for _, c := range b.order {
		if c.ParentID == id && !c.Deleted {
			replies = append(replies, c.Comment)
		}
	}
	return replies
}

// Comment writes a comment as the customer, and posts its webhook until one is answered with 200.
func (c *Chat) Comment(ctx context.Context, comment Comment) (id string, err error) {
	id, body, err := c.ComposeComment(comment)
	if err != nil {
		return "", err
	}
	return id, c.sandbox.Deliver(ctx, c.channel, body)
}

// ComposeComment writes a comment as the customer, and returns its webhook body, for Deliver. It opens no window.
func (c *Chat) ComposeComment(comment Comment) (id string, body []byte, err error) {
	s := c.sandbox
	account, err := s.accountOf(c.channel)
	if err != nil {
		return "", nil, err
	}
	if c.customer.ID == "" {
		return "", nil, errors.New("a customer needs an id")
	}
	comment.From, comment.PostID, comment.At = c.customer, cmp.Or(comment.PostID, defaultPost), cmp.Or(comment.At, s.options.Now())
	s.comments.mu.Lock()
	defer s.comments.mu.Unlock()
	switch {
	case comment.ParentID != "" && s.comments.find(account, comment.ParentID) == nil:
		return "", nil, fmt.Errorf("there is no comment %q to answer", comment.ParentID)
	case comment.Live && s.comments.endedLives[comment.PostID]:
		return "", nil, fmt.Errorf("the live %q has ended", comment.PostID)
	}
	comment = s.comments.add(account, comment, s.options.Keep)
	return comment.ID, comment.webhook(account), nil
}

// Thread returns a comment as it stands now, and its replies, oldest first. An unknown comment has no ID.
func (s *Sandbox) Thread(id string) (comment Comment, replies []Comment) {
	s.comments.mu.Lock()
	defer s.comments.mu.Unlock()
	if c := s.comments.byID[id]; c != nil {
		return c.Comment, s.comments.replies(id)
	}
	return Comment{}, nil
}

// EndLive ends a broadcast, after which its comments take no private reply.
func (s *Sandbox) EndLive(postID string) {
	s.comments.mu.Lock()
	defer s.comments.mu.Unlock()
	if s.comments.endedLives == nil {
		s.comments.endedLives = map[string]bool{}
	}
	s.comments.endedLives[postID] = true
}

// fields are those that a webhook and a read have in common.
func (c Comment) fields() object {
	media := object{"id": c.PostID, "media_product_type": "FEED"}
	if c.Live {
		media["media_product_type"] = "LIVE"
	}
	fields := object{"text": c.Text, "from": object{"id": c.From.ID, "username": c.From.Username}, "media": media}
	if c.ParentID != "" {
		fields["parent_id"] = c.ParentID
	}
	return fields
}

// webhook has the layout and the id key of the account's login flavour.
func (c Comment) webhook(account Account) []byte {
	field, value := "comments", c.fields()
	if c.Live {
		field = "live_comments"
	}
	if c.Terse {
		delete(value, "from")
		delete(value, "media")
	}
	entry := object{"id": account.ID, "time": c.At.Unix()}
	if account.PageID == "" {
		value["id"], entry["field"], entry["value"] = c.ID, field, value
	} else {
		value["comment_id"], entry["changes"] = c.ID, []object{{"field": field, "value": value}}
	}
	body, _ := webhookBody(entry) // only text and numbers
	return body
}
