// Package engine runs flows: it gives each event of a session to the
// interpreter, and commits the new state together with the replies.
package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

// Catalog finds channels and flows.
type Catalog interface {
	Channel(ctx context.Context, name string) (*resource.Channel, error)
	LatestVersion(ctx context.Context, flow string) (int, error)
	Flow(ctx context.Context, name string, version int) (*flow.Flow, error)
}

// Engine is the role.
type Engine struct {
	Catalog Catalog
	Now     func() time.Time
}

// Workers returns its consumer.
func (e Engine) Workers() []choreo.Worker {
	return []choreo.Worker{choreo.Consumer[event.Flow]{Stream: topology.Flow, Group: "engine", Each: e.turn}}
}

// session is the stored state of a conversation that is inside a flow. It
// stays on the version that it began on, whatever is published meanwhile.
type session struct {
	Flow    string      `json:"flow"`
	Version int         `json:"version"`
	State   *flow.State `json:"state"`
}

func (e Engine) turn(ctx context.Context, d choreo.Delivery[event.Flow]) (choreo.Outcome, error) {
	input, chat := d.Event.Input, d.Session.Chat
	if d.Event.Kind != event.KindUserInput || input == nil || d.Session.Mode != topology.ModeFlow {
		return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("cannot handle a %q event for a session in mode %q", d.Event.Kind, d.Session.Mode))
	}
	s, err := e.resume(ctx, d.Session)
	if err != nil {
		return choreo.Outcome{}, err
	}
	program, err := e.Catalog.Flow(ctx, s.Flow, s.Version)
	if err != nil {
		return choreo.Outcome{}, err
	}
	contact := flow.Contact{Name: chat.Name}
	if chat.Address.Phone != "" {
		contact.Phone = "+" + chat.Address.Phone
	}
	turn, err := program.Run(s.State, flow.Event{Input: flow.Input{Type: input.Type, Text: input.Text, Choice: input.Choice}, Contact: contact})
	if err != nil {
		// The interpreter is pure, so it would only fail the same way again.
		return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("flow %q, version %d: %w", s.Flow, s.Version, err))
	}

	outcome := choreo.Outcome{State: []byte{}}
	if s.State = turn.State; s.State != nil {
		if outcome.State, err = json.Marshal(s); err != nil {
			return choreo.Outcome{}, choreo.Permanent(err)
		}
	}
	for _, content := range turn.Messages {
		outcome.Emit = append(outcome.Emit, choreo.Reply(d.Key, event.Outgoing{
			ChatID: chat.ID, Channel: chat.Channel, To: chat.Address, Content: content,
			CreatedAt: e.Now().UTC(), LastInboundAt: d.Session.LastInboundAt,
		}))
	}
	return outcome, nil
}

// resume reads the session's state, or starts one on the channel's flow as it is now.
func (e Engine) resume(ctx context.Context, live choreo.Session) (s session, err error) {
	if len(live.State) > 0 {
		if err := json.Unmarshal(live.State, &s); err != nil {
			return s, choreo.Permanent(fmt.Errorf("unreadable session: %w", err))
		}
		return s, nil
	}
	channel, err := e.Catalog.Channel(ctx, live.Chat.Channel)
	if err != nil {
		return s, err
	}
	s.Flow = channel.Flow
	s.Version, err = e.Catalog.LatestVersion(ctx, s.Flow)
	return s, err
}
