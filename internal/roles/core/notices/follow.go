package notices

import (
	"context"
	"errors"
	"strconv"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

const (
	sweepInterval = time.Second
	sweepTimeout  = time.Minute
	// window keeps a retry of thousands from filling a number's queue ahead of its conversations.
	window = 50
)

// queue puts an attempt on the stream. It is harmless to repeat, in any process.
func (s Notices) queue(ctx context.Context, n store.Notice) error {
	chat, err := s.Store.Chat(ctx, n.ChatID)
	if err != nil {
		return err
	}
	to, err := s.conversation(ctx, chat)
	if err == nil && n.Asks {
		err = s.Store.ExpectAnswer(ctx, n)
	}
	if err == nil {
		err = s.Bus.Emit(ctx, n.Mark(n.Attempt), &to, choreo.Reply(to.SessionID, event.Outgoing{
			ChatID: chat.ID, Channel: chat.Channel, To: to.Chat.Address, Content: message.Content{Template: &n.Template}, Text: n.Text,
			CreatedAt: s.Now().UTC(), LastInboundAt: chat.LastInboundAt, ExpiresAt: n.ExpiresAt.UTC(),
		}))
	}
	if err == nil {
		_, err = s.Store.AdvanceNotice(ctx, store.NoticeStep{ID: n.ID, Attempt: n.Attempt, Status: store.NoticeQueued})
	}
	return err
}

// conversation is what it takes to reach a chat's session. Should Redis have lost that, an open ticket still owns it.
func (s Notices) conversation(ctx context.Context, chat store.Chat) (c choreo.Conversation, err error) {
	c = choreo.Conversation{SessionID: topology.SessionID(chat.ChannelType, chat.ID), Chat: chat.Known(), LastInboundAt: chat.LastInboundAt}
	if c.LastSeq, err = s.Store.LastSeq(ctx, chat.ID); err != nil {
		return c, err
	}
	t, err := s.Store.OpenTicket(ctx, chat.ID)
	if t == nil || err != nil {
		return c, err
	}
	c.Mode = t.Mode()
	c.State, err = s.Store.StateOf(t.ID, t.Snapshot)
	return c, err
}

// Expects reports whether a notice can still get a status.
func (s Notices) Expects(ctx context.Context) (bool, error) {
	return s.Store.AnyNoticeSince(ctx, s.Now().Add(-defaultLife))
}

// Follow applies a status, if it is about a notice, and gives the events that tell of it.
func (s Notices) Follow(ctx context.Context, status event.Status) ([]choreo.Output, error) {
	id, attempt, ours := store.ParseNoticeMark(status.MessageID)
	if !ours || status.Status.Rank() < message.Sent.Rank() {
		return nil, nil
	}
	step := store.NoticeStep{ID: id, Attempt: attempt, Status: string(status.Status), Failure: status.Failure}
	chatID, err := s.Store.AdvanceNotice(ctx, step)
	if chatID == "" || err != nil || status.Status == message.Sent {
		return nil, err
	}
	return s.tell(store.Notice{ID: id, Attempt: attempt, ChatID: chatID}, step.Status), nil
}

func (s Notices) tell(n store.Notice, status string) []choreo.Output {
	p := herald.Pointer{NoticeID: n.ID, MessageID: n.Mark(n.Attempt), SessionID: topology.SessionID(topology.WhatsApp, n.ChatID)}
	return s.Herald.Tell(resource.EventNotice+status, p, s.Now())
}

// Run queues what a retry or a crash has left pending, and gives up on answers, until ctx ends.
func (s Notices) Run(ctx context.Context) {
	for failing := false; ; {
		select {
		case <-time.After(sweepInterval):
		case <-ctx.Done():
			return
		}
		err := s.sweep(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			s.Log.Warn("notices wait in the database", zap.Error(err))
		}
		failing = err != nil
	}
}

func (s Notices) sweep(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()
	pending, expired, err := s.Store.DueNotices(ctx, window)
	for _, n := range pending {
		err = errors.Join(err, s.queue(ctx, n))
	}
	for _, n := range expired {
		err = errors.Join(err, s.giveUp(ctx, n))
	}
	return err
}

// giveUp tells before it records, so that a crash between the two loses nothing.
func (s Notices) giveUp(ctx context.Context, n store.Notice) error {
	for i, output := range s.tell(n, store.NoticeUnanswered) {
		if err := s.Bus.Emit(ctx, ids.Derive(n.Mark(n.Attempt), "unanswered/"+strconv.Itoa(i)), nil, output); err != nil {
			return err
		}
	}
	_, err := s.Store.AdvanceNotice(ctx, store.NoticeStep{ID: n.ID, Attempt: n.Attempt, Status: store.NoticeUnanswered})
	return err
}
