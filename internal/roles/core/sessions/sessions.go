// Package sessions lets other systems read and steer conversations. Every
// change is mail to the session, so it takes its turn with the customer's messages.
package sessions

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store knows the chats.
type Store interface {
	VisibleChat(ctx context.Context, v store.Sight, id string) (store.Chat, error)
	Conceals(ctx context.Context, v store.Sight, chatID string) (bool, error)
	ChatWith(ctx context.Context, to store.Sender) (string, error)
	LastSeq(ctx context.Context, chatID string) (int64, error)
}

// Bus holds the sessions.
type Bus interface {
	Peek(ctx context.Context, sessionID string) (topology.Mode, []byte, error)
	Post(ctx context.Context, id string, to choreo.Conversation, mail *choreo.Mail) error
	Reclaim(ctx context.Context, id string, of choreo.Conversation, e event.Flow) error
	Notify(ctx context.Context, id, key string, mail *choreo.Mail) error
}

// Catalog finds resources.
type Catalog interface {
	Channel(ctx context.Context, name string) (*resource.Channel, error)
	Library(ctx context.Context, profile func() (flow.Profile, error)) flow.Library
}

// Desk ends the tickets of conversations that are taken from people.
type Desk interface {
	Release(ctx context.Context, id, chatID string, e event.Flow) (released bool, err error)
}

// Sessions serves the routes.
type Sessions struct {
	Store   Store
	Bus     Bus
	Catalog Catalog
	Desk    Desk
	Now     func() time.Time
}

// Register adds the routes.
func (s Sessions) Register(api rest.API) {
	const one = "/sessions/{id}"
	post := func(id, path, summary string) rest.Route {
		return rest.Route{ID: id, Method: http.MethodPost, Path: path, Summary: summary, Role: store.RoleSupervisor, Status: http.StatusAccepted, MaxBody: maxBody}
	}
	rest.Handle(api, rest.Route{ID: "getSession", Method: http.MethodGet, Path: one, Summary: "Read where a conversation stands", Role: store.RoleAttendant}, s.get)
	rest.Handle(api, post("startSession", "/sessions", "Start a flow for a phone number"), s.start)
	rest.Handle(api, post("setVariables", one+"/variables", "Assign variables"), s.set)
	rest.Handle(api, post("jumpSession", one+"/jump", "Move a conversation to a flow or block"), s.jump)
	// Whoever gets the ticket of a frozen session can free it.
	reset := post("resetSession", one+"/reset", "End a session, so that the next message opens a new one")
	reset.Role = store.RoleAttendant
	rest.Handle(api, reset, s.reset)
	rest.Handle(api, post("returnSession", one+"/return", "End a handoff, and let the flow go on"), s.giveBack)
	rest.Handle(api, post("postEvent", "/events", "Tell the sessions that wait on a key that it has happened"), s.notify)
}

// maxBody is what a session's variables can hold.
const maxBody = 64 << 10

// Session is where a conversation stands.
type Session struct {
	ID            string         `json:"id"`
	ChatID        string         `json:"chatId"`
	Mode          string         `json:"mode" enum:"flow,agent,human"`
	Flow          string         `json:"flow,omitempty" doc:"Absent if the conversation is in no flow: its next message opens one."`
	Version       int            `json:"version,omitempty"`
	Block         string         `json:"block,omitempty"`
	Waiting       string         `json:"waiting,omitempty" enum:"input,time,event,tool,humanAttendance,agent"`
	Variables     map[string]any `json:"variables,omitempty" doc:"Sensitive values are masked."`
	FrozenByError bool           `json:"frozenByError"`
	Error         string         `json:"error,omitempty" doc:"Why it is frozen."`
	Concealed     bool           `json:"concealed,omitempty" doc:"variables and error are withheld: the chat has been in a restricted queue that the caller is not in."`
}

// Identified is the path of every route about one session.
type Identified struct {
	ID string `path:"id" doc:"A chat's sessionId."`
}

func (s Sessions) get(ctx context.Context, path *Identified) (Session, error) {
	_, session, err := s.read(ctx, path.ID)
	if err != nil {
		return session, err
	}
	if session.Concealed, err = s.Store.Conceals(ctx, rest.CallerOf(ctx).Sight, session.ChatID); session.Concealed {
		session.Variables, session.Error = nil, ""
	}
	return session, err
}

func (s Sessions) library(ctx context.Context) flow.Library {
	return s.Catalog.Library(ctx, func() (flow.Profile, error) { return flow.Profile{}, errors.New("no turn is running") })
}

// conversation is what it takes to send a session mail, whether or not Redis has it. Its chat must be in the caller's sight.
func (s Sessions) conversation(ctx context.Context, id string) (choreo.Conversation, error) {
	chat, err := s.Store.VisibleChat(ctx, rest.CallerOf(ctx).Sight, topology.ChatID(id))
	if err != nil {
		return choreo.Conversation{}, err
	}
	if topology.SessionID(chat.ChannelType, chat.ID) != id {
		return choreo.Conversation{}, store.ErrNotFound
	}
	seq, err := s.Store.LastSeq(ctx, chat.ID)
	return choreo.Conversation{SessionID: id, Chat: chat.Known(), LastInboundAt: chat.LastInboundAt, LastSeq: seq}, err
}

func (s Sessions) read(ctx context.Context, id string) (choreo.Conversation, Session, error) {
	conversation, err := s.conversation(ctx, id)
	if err != nil {
		return conversation, Session{}, err
	}
	mode, stored, err := s.Bus.Peek(ctx, id)
	session := Session{ID: id, ChatID: conversation.Chat.ID, Mode: string(mode)}
	if err != nil || len(stored) == 0 {
		return conversation, session, err
	}
	var state flow.State
	if err := json.Unmarshal(stored, &state); err != nil {
		return conversation, session, err
	}
	d, err := state.Describe(s.library(ctx))
	session.Flow, session.Version, session.Block, session.Waiting = d.Flow, d.Version, d.Block, d.Waiting
	session.Variables, session.FrozenByError, session.Error = d.Variables, d.Failure != "", d.Failure
	return conversation, session, err
}
