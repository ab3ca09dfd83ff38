// Package why tells why a message happened. It goes back from the message to
// the first cause on record, and then tells all that followed from that.
package why

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store is the record.
type Store interface {
	VisibleChat(ctx context.Context, v store.Sight, id string) (store.Chat, error)
	Conceals(ctx context.Context, v store.Sight, chatID string) (bool, error)
	MessageViews(ctx context.Context, q store.MessageQuery) ([]store.MessageView, error)
	HasRepliesOfNoOrigin(ctx context.Context, chatID, id string) (bool, error)
	TurnsInLine(ctx context.Context, chatID, id string) ([]store.FlowTurn, error)
	FlowVersion(ctx context.Context, name string, version int) (*resource.Flow, error)
	ToolRuns(ctx context.Context, chatID, turnID string) ([]store.ToolRun, error)
	AgentBursts(ctx context.Context, chatID string, since time.Time) ([]store.AgentBurst, error)
	AgentTurn(ctx context.Context, v store.Sight, id string) (store.AgentTurn, error)
	Ticket(ctx context.Context, id string) (store.Ticket, error)
	HandoffInLine(ctx context.Context, chatID, turnID string) (store.TicketEvent, error)
	Campaign(ctx context.Context, id string) (store.Campaign, error)
	Notice(ctx context.Context, id string) (store.Notice, error)
	NoticeAnsweredBy(ctx context.Context, chatID, messageID string) (store.Notice, error)
	ActivationBehind(ctx context.Context, reply store.Message) (store.CommentActivation, error)
	DeadLettersInLine(ctx context.Context, id string) ([]store.DeadLetter, error)
}

// Timelines is the feature.
type Timelines struct {
	Store Store
	// Unhandled lists the messages that wait for their turn in a session.
	Unhandled func(ctx context.Context, sessionID string) ([]string, error)
	// Retention is how long records of turns are kept.
	Retention time.Duration
	Now       func() time.Time
}

type messagePath struct {
	ChatID    string `path:"id"`
	MessageID string `path:"messageId"`
}

// Register adds the route.
func (h Timelines) Register(api rest.API) {
	rest.Handle(api, rest.Route{
		ID: "getTimeline", Method: http.MethodGet, Path: "/chats/{id}/messages/{messageId}/timeline", Role: store.RoleAttendant,
		Summary: "Tell what led to a message, and what came of it",
	}, h.get)
}

func (h Timelines) get(ctx context.Context, path *messagePath) (Timeline, error) {
	s := &story{Timelines: h, caller: rest.CallerOf(ctx), told: map[string]bool{}, flows: map[flowVersion]*resource.Flow{}}
	var err error
	if s.chat, err = h.Store.VisibleChat(ctx, s.caller.Sight, path.ChatID); err != nil {
		return Timeline{}, err
	}
	if s.concealed, err = h.Store.Conceals(ctx, s.caller.Sight, s.chat.ID); err != nil {
		return Timeline{}, err
	}
	m, visible := s.message(ctx, path.MessageID)
	switch {
	case s.err == nil && !visible:
		return Timeline{}, store.ErrNotFound
	case m.Direction == store.In:
		s.fromInbound(ctx, m)
	case m.Direction == store.Out:
		s.fromOutbound(ctx, m)
	}
	return Timeline{ChannelType: s.chat.ChannelType, Steps: s.steps}, s.err
}

// A story is a timeline being put together for one caller.
type story struct {
	Timelines
	caller rest.Caller
	chat   store.Chat
	// concealed is set if the chat has been in a restricted queue that the caller is not in.
	concealed bool

	steps []TimelineStep
	// told has the ids of the messages, turns and letters so far.
	told  map[string]bool
	flows map[flowVersion]*resource.Flow
	// err is the store's first failure, which makes the steps worthless.
	err error
}

func (s *story) add(steps ...TimelineStep) {
	for _, step := range steps {
		step.At = step.At.UTC()
		s.steps = append(s.steps, step)
	}
}

// first reports whether something has yet to be told, and takes it as told.
func (s *story) first(id string) bool {
	told := s.told[id]
	s.told[id] = true
	return !told
}

// found reports whether a look-up gave its row, and keeps any failure.
func (s *story) found(err error) bool {
	if s.err == nil && !errors.Is(err, store.ErrNotFound) {
		s.err = err
	}
	return err == nil
}

// mayRead reports whether the caller may use the routes that a detail otherwise comes from.
func (s *story) mayRead(role, area string) bool {
	return s.caller.AtLeast(role) && s.caller.HasScope(area+":read")
}

func (s *story) messages(ctx context.Context, q store.MessageQuery) []store.MessageView {
	const maxReplies = 500
	q.Sight, q.ChatID, q.Limit = s.caller.Sight, s.chat.ID, maxReplies
	rows, err := s.Store.MessageViews(ctx, q)
	s.found(err)
	return rows
}

func (s *story) message(ctx context.Context, id string) (m store.MessageView, visible bool) {
	if id == "" {
		return m, false
	}
	rows := s.messages(ctx, store.MessageQuery{ID: id})
	if len(rows) == 0 {
		return m, false
	}
	return rows[0], true
}

func (s *story) gap(cause string) { s.add(TimelineStep{Kind: kindGap, Cause: cause}) }

// missingTurn says why there is no record of a turn from a time.
func (s *story) missingTurn(at time.Time) {
	if s.Now().Sub(at) > s.Retention {
		s.gap(gapPruned)
	} else {
		s.gap(gapUnrecorded)
	}
}
