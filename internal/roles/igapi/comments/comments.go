// Package comments applies a channel's CommentRules to what is on stream:ig-comments.
package comments

import (
	"context"
	"fmt"
	"time"

	"github.com/goccy/go-json"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// Catalog finds the channels and their rules.
type Catalog interface {
	ChannelByAccount(ctx context.Context, channelType, account string) (*resource.Channel, error)
	// CommentRules are in the order of their names.
	CommentRules() []*resource.CommentRule
}

// Store remembers what was done, and holds the chats with commenters.
type Store interface {
	ClaimComment(ctx context.Context, account, name, eventID string) (bool, error)
	CommentClaimed(ctx context.Context, account, name string) (bool, error)
	ChatWith(ctx context.Context, to store.Sender) (chatID string, err error)
	Chat(ctx context.Context, id string) (store.Chat, error)
	LastSeq(ctx context.Context, chatID string) (int64, error)
	PromiseStart(ctx context.Context, chatID string, start event.Start, until time.Time) error
}

// Graph calls Meta on a channel's host, with its token.
type Graph interface {
	Do(ctx context.Context, channel *resource.Channel, request meta.Request, answer any) error
}

// Comments is the consumer.
type Comments struct {
	Catalog Catalog
	Store   Store
	Graph   Graph
	// ResendAfter is how long a public reply in doubt is given to show in its thread.
	ResendAfter time.Duration
	Log         *zap.Logger
	Now         func() time.Time
}

// Worker consumes the stream.
func (c Comments) Worker() choreo.Worker {
	// A post that takes off must leave the database to the conversations.
	const slots = 64
	return choreo.Consumer[event.IGComment]{Stream: topology.IGComments, Group: "ig-comments", Each: c.handle, Slots: slots}
}

// A job is one run of the handling of one comment.
type job struct {
	Comments
	delivery choreo.Delivery[event.IGComment]
	channel  *resource.Channel
	plan
}

func (c Comments) handle(ctx context.Context, d choreo.Delivery[event.IGComment]) (choreo.Outcome, error) {
	channel, err := c.Catalog.ChannelByAccount(ctx, topology.Instagram, d.Event.Account)
	if err != nil {
		return choreo.Outcome{}, err
	}
	j := &job{Comments: c, delivery: d, channel: channel}
	if len(d.Progress) > 0 {
		if err := json.Unmarshal(d.Progress, &j.plan); err != nil {
			return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("unreadable progress: %w", err))
		}
	} else if acts, err := j.decide(ctx); err != nil || !acts {
		return choreo.Outcome{}, err
	}

	if j.PrivateReply != "" {
		if err := j.replyPrivately(ctx); err != nil {
			return choreo.Outcome{}, err
		}
	}
	switch {
	case j.PublicReply != "":
		return j.replyPublicly(ctx)
	case j.Moderates:
		return j.moderate(ctx)
	}
	return j.finish(), nil
}

// claim reports whether this event is the one that may do the named thing.
func (j *job) claim(ctx context.Context, name string) (bool, error) {
	return j.Store.ClaimComment(ctx, j.delivery.Event.Account, name, j.delivery.ID)
}

// finish ends the entry with its record.
func (j *job) finish() choreo.Outcome {
	j.Record.At = j.Now().UTC()
	return choreo.Outcome{Emit: []choreo.Output{choreo.To(topology.IGCommentActivations, j.delivery.Key, j.Record)}}
}

func (j *job) log() *zap.Logger {
	return j.Log.With(j.delivery.IDs(), zap.String("channel", j.channel.Name), zap.String("comment", j.Record.CommentID))
}
