package comments

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// answerLimit is how long an answer to a private reply opens the rule's flow.
const answerLimit = 7 * 24 * time.Hour

// replyPrivately hands the message to the channel's sender, in the commit that strikes it from the plan.
func (j *job) replyPrivately(ctx context.Context) error {
	r, now := &j.Record, j.Now().UTC()
	chat, lastSeq, err := j.chat(ctx)
	if err != nil {
		return err
	}
	// Before the message, or a quick answer would find no promise.
	if j.Flow != "" {
		if err := j.Store.PromiseStart(ctx, chat.ID, event.Start{Flow: j.Flow, Referral: referral(*r)}, now.Add(answerLimit)); err != nil {
			return err
		}
	}
	session := topology.SessionID(topology.Instagram, chat.ID)
	reply := choreo.Reply(session, event.Outgoing{
		ChatID: chat.ID, Channel: chat.Channel, To: chat.Known().Address, CommentID: r.CommentID,
		Content: message.Content{Text: j.PrivateReply}, CreatedAt: now, LastInboundAt: chat.LastInboundAt, ExpiresAt: j.deadline(),
		Origin: message.OriginOf(message.FromComment, r.CommentID),
	})
	r.ChatID, r.MessageID, r.Flow, j.PrivateReply = chat.ID, j.delivery.NextOutputID(), j.Flow, ""
	j.note(event.OutcomeDone, "")
	return j.delivery.Checkpoint(choreo.Outcome{
		Conversation: &choreo.Conversation{SessionID: session, Chat: chat.Known(), LastInboundAt: chat.LastInboundAt, LastSeq: lastSeq},
		Emit:         []choreo.Output{reply},
		Progress:     j.encode(),
	})
}

// chat takes a comment's from.id to be the id under which its author writes messages.
func (j *job) chat(ctx context.Context) (chat store.Chat, lastSeq int64, err error) {
	id, err := j.Store.ChatWith(ctx, store.Sender{
		Channel: j.channel.Name, ChannelType: j.channel.Type, Address: message.Address{UserID: j.Record.UserID}, Name: j.Record.Username,
	})
	if err == nil {
		chat, err = j.Store.Chat(ctx, id)
	}
	if err == nil {
		lastSeq, err = j.Store.LastSeq(ctx, id)
	}
	return chat, lastSeq, err
}

func referral(r event.IGCommentActivation) *message.Referral {
	source := "comment"
	if r.Live {
		source = "live_comment"
	}
	return &message.Referral{SourceType: source, SourceID: r.PostID, ClickID: r.CommentID, Headline: r.Text}
}
