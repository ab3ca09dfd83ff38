package sessions

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Repeatable is the header of every change.
type Repeatable struct {
	IdempotencyKey string `header:"Idempotency-Key" maxLength:"255" doc:"A request repeated with the same key within 7 days does nothing."`
}

// Accepted says that a change is on Redis's disk, and will take its turn.
type Accepted struct {
	EventID   string `json:"eventId"`
	SessionID string `json:"sessionId,omitempty"`
}

// eventID is the same for a repeated request about the same thing.
func (s Sessions) eventID(r Repeatable, kind, about string) string {
	if r.IdempotencyKey == "" {
		return ids.New(s.Now())
	}
	return ids.Derive("api", fmt.Sprintf("%s %q %q", kind, about, r.IdempotencyKey))
}

// send gives the engine an event. All but an assignment take the conversation back for the flow.
func (s Sessions) send(ctx context.Context, r Repeatable, to choreo.Conversation, e event.Flow) (Accepted, error) {
	if err := readable(e.Variables); err != nil {
		return Accepted{}, err
	}
	accepted := Accepted{EventID: s.eventID(r, e.Kind, to.SessionID), SessionID: to.SessionID}
	if e.Kind == event.KindSetVariables {
		return accepted, s.Bus.Post(ctx, accepted.EventID, to, choreo.MailTo(topology.Flow, e))
	}
	if released, err := s.Desk.Release(ctx, accepted.EventID, to.Chat.ID, e); released || err != nil {
		return accepted, err
	}
	return accepted, s.Bus.Reclaim(ctx, accepted.EventID, to, e)
}

// readable refuses now an object that no flow could hold.
func readable(object json.RawMessage) error {
	if len(object) == 0 {
		return nil
	}
	if err := json.Unmarshal(object, new(flow.Values)); err != nil {
		return huma.Error422UnprocessableEntity("a flow cannot hold these values: " + err.Error())
	}
	return nil
}

// Variables are values by name.
type Variables map[string]json.RawMessage

func (v Variables) encode() json.RawMessage {
	if len(v) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(v) // it has just been read as JSON
	return encoded
}

// Destination is where a jump goes.
type Destination struct {
	Flow      string    `json:"flow,omitempty" doc:"By default the session's flow, or else the channel's. Its latest version is used."`
	Block     string    `json:"block,omitempty" doc:"By default the flow's start."`
	Variables Variables `json:"variables,omitempty"`
}

// check refuses now what would otherwise freeze the session later.
func (s Sessions) check(ctx context.Context, to Destination, version int) error {
	f, _, err := s.library(ctx).Flow(to.Flow, version)
	switch {
	case errors.Is(err, flow.ErrMissing):
		return huma.Error422UnprocessableEntity(fmt.Sprintf("there is no flow %q", to.Flow))
	case err != nil:
		return err
	case to.Block != "" && !f.HasBlock(to.Block):
		return huma.Error422UnprocessableEntity(fmt.Sprintf("flow %q has no block %q", to.Flow, to.Block))
	}
	for name := range to.Variables {
		if !f.HasVariable(name) {
			return huma.Error422UnprocessableEntity(fmt.Sprintf("flow %q declares no variable %q", to.Flow, name))
		}
	}
	return nil
}

// Starting checks that a flow can start with some variables, and gives those as an object.
func (s Sessions) Starting(ctx context.Context, name string, variables map[string]json.RawMessage) (json.RawMessage, error) {
	object := Variables(variables).encode()
	return object, cmp.Or(s.check(ctx, Destination{Flow: name, Variables: variables}, 0), readable(object))
}

func jumpTo(to Destination) event.Flow {
	return event.Flow{Kind: event.KindExternalJump, Flow: to.Flow, Block: to.Block, Variables: to.Variables.encode()}
}

type jumpRequest struct {
	Identified
	Repeatable
	Body Destination
}

func (s Sessions) jump(ctx context.Context, r *jumpRequest) (Accepted, error) {
	conversation, session, err := s.read(ctx, r.ID)
	if err != nil {
		return Accepted{}, err
	}
	channel, err := s.Catalog.Channel(ctx, conversation.Chat.Channel)
	if err != nil {
		return Accepted{}, err
	}
	r.Body.Flow = cmp.Or(r.Body.Flow, session.Flow, channel.Flow)
	if err := s.check(ctx, r.Body, 0); err != nil {
		return Accepted{}, err
	}
	return s.send(ctx, r.Repeatable, conversation, jumpTo(r.Body))
}

type startRequest struct {
	Repeatable
	Body struct {
		Channel string `json:"channel"`
		Phone   string `json:"phone" pattern:"^\\+?[1-9][0-9]{6,14}$" patternDescription:"digits, with the country code"`
		Name    string `json:"name,omitempty" maxLength:"256" doc:"For a contact that has no name yet."`
		Destination
	}
}

func (s Sessions) start(ctx context.Context, r *startRequest) (Accepted, error) {
	channel, err := s.Catalog.Channel(ctx, r.Body.Channel)
	if errors.Is(err, catalog.ErrUnknown) {
		return Accepted{}, huma.Error422UnprocessableEntity(fmt.Sprintf("there is no channel %q", r.Body.Channel))
	} else if err != nil {
		return Accepted{}, err
	}
	if channel.Type != topology.WhatsApp {
		return Accepted{}, huma.Error422UnprocessableEntity(fmt.Sprintf("channel %q is not WhatsApp, and on %s only the customer can start", channel.Name, channel.Type))
	}
	to := r.Body.Destination
	to.Flow = cmp.Or(to.Flow, channel.Flow)
	if err := s.check(ctx, to, 0); err != nil {
		return Accepted{}, err
	}
	chatID, err := s.Store.ChatWith(ctx, store.Sender{
		Channel: channel.Name, ChannelType: channel.Type, Name: r.Body.Name, Address: message.Address{Phone: strings.TrimPrefix(r.Body.Phone, "+")},
	})
	if err != nil {
		return Accepted{}, err
	}
	conversation, session, err := s.read(ctx, topology.SessionID(channel.Type, chatID))
	if err != nil {
		return Accepted{}, err
	}
	if session.Mode != string(topology.ModeFlow) {
		return Accepted{}, huma.Error409Conflict("a person or an agent has this conversation; use jump to take it from them")
	}
	rest.ExchangeOf(ctx).Target = "/sessions/" + session.ID
	return s.send(ctx, r.Repeatable, conversation, jumpTo(to))
}

type setRequest struct {
	Identified
	Repeatable
	Body struct {
		Variables Variables `json:"variables" minProperties:"1"`
	}
}

func (s Sessions) set(ctx context.Context, r *setRequest) (Accepted, error) {
	conversation, session, err := s.read(ctx, r.ID)
	if err != nil {
		return Accepted{}, err
	}
	if session.Flow == "" {
		return Accepted{}, huma.Error409Conflict("the conversation is in no flow; use jump, which takes variables too")
	}
	if err := s.check(ctx, Destination{Flow: session.Flow, Variables: r.Body.Variables}, session.Version); err != nil {
		return Accepted{}, err
	}
	return s.send(ctx, r.Repeatable, conversation, event.Flow{Kind: event.KindSetVariables, Variables: r.Body.Variables.encode()})
}

type resetRequest struct {
	Identified
	Repeatable
}

func (s Sessions) reset(ctx context.Context, r *resetRequest) (Accepted, error) {
	conversation, err := s.conversation(ctx, r.ID)
	if err != nil {
		return Accepted{}, err
	}
	return s.send(ctx, r.Repeatable, conversation, event.Flow{Kind: event.KindReset})
}

type returnRequest struct {
	Identified
	Repeatable
	Body struct {
		Outcome string    `json:"outcome,omitempty"`
		Tags    []string  `json:"tags,omitempty"`
		Values  Variables `json:"values,omitempty"`
	}
}

func (s Sessions) giveBack(ctx context.Context, r *returnRequest) (Accepted, error) {
	conversation, session, err := s.read(ctx, r.ID)
	if err != nil {
		return Accepted{}, err
	}
	e := event.Flow{Kind: event.KindHumanSessionEnded, Outcome: r.Body.Outcome, Tags: r.Body.Tags, Variables: r.Body.Values.encode()}
	switch topology.Mode(session.Mode) {
	case topology.ModeFlow:
		return Accepted{}, huma.Error409Conflict("the flow has this conversation already")
	case topology.ModeAgent:
		e.Kind = event.KindAgentSessionEnded
	}
	return s.send(ctx, r.Repeatable, conversation, e)
}

type notifyRequest struct {
	Repeatable
	Body struct {
		Key  string          `json:"key" minLength:"1" maxLength:"256"`
		Data json.RawMessage `json:"data,omitempty"`
	}
}

func (s Sessions) notify(ctx context.Context, r *notifyRequest) (Accepted, error) {
	if err := readable(Variables{"data": r.Body.Data}.encode()); err != nil {
		return Accepted{}, err
	}
	e := event.Flow{Kind: event.KindExternalEvent, Key: r.Body.Key, Data: r.Body.Data}
	accepted := Accepted{EventID: s.eventID(r.Repeatable, e.Kind, e.Key)}
	return accepted, s.Bus.Notify(ctx, accepted.EventID, e.Key, choreo.MailTo(topology.Flow, e))
}
