// Package agent is the role that lets AI agents answer.
//
// A customer's message only joins the episode, and sets its timer. The timer
// runs one turn for all that has gathered, while later messages wait in the
// mailbox. Each step of the turn, and its sending, is a checkpoint that Redis
// refuses if such a message is there, or if somebody has taken the conversation.
package agent

import (
	"context"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

const (
	// slots is how many turns one process has under way.
	slots = 4096
	// handlerTimeout only catches a hang: the loop has a limit of its own.
	handlerTimeout = time.Hour
	// sqlTimeout is when a silent database counts as away.
	sqlTimeout = 20 * time.Second
)

// Catalog finds resources.
type Catalog interface {
	Agent(ctx context.Context, name string) (*agentloop.Agent, error)
	Channel(ctx context.Context, name string) (*resource.Channel, error)
	Library(ctx context.Context, profile func() (flow.Profile, error)) flow.Library
}

// Store keeps the record.
type Store interface {
	Background(ctx context.Context, chatID string, since time.Time, limit int) (store.Background, error)
	Revoked(ctx context.Context, chatID string, among []string) ([]string, error)
	Profile(ctx context.Context, contactID string) (flow.Profile, error)
	File(ctx context.Context, id string) (store.File, error)
	SaveTranscript(ctx context.Context, fileID, text string) error
}

// Models answers and transcribes.
type Models interface {
	agentloop.Model
	Transcribe(ctx context.Context, provider, fileID string, bill llm.Bill) (string, llm.Micros, error)
}

// Bus takes the record of a turn that can commit nothing.
type Bus interface {
	Publish(ctx context.Context, outputs ...choreo.Output) error
}

// Agent is the role.
type Agent struct {
	Catalog Catalog
	Store   Store
	Models  Models
	Toolbox agentloop.Toolbox
	Bus     Bus
	Log     *zap.Logger
	Now     func() time.Time
}

type delivery = choreo.Delivery[event.Agent]

// Workers returns its consumer.
func (a Agent) Workers() []choreo.Worker {
	return []choreo.Worker{choreo.Consumer[event.Agent]{Stream: topology.Agent, Group: "agent", Each: a.handle, Slots: slots, Timeout: handlerTimeout}}
}

func (a Agent) handle(ctx context.Context, d delivery) (choreo.Outcome, error) {
	switch e := d.Event; {
	case e.Kind == event.KindManualHandoff && e.Episode != nil && len(e.Episode.AgentChain) > 0:
		return a.takenOver(d), nil
	case e.Kind != "" || d.Session.Mode == "":
		return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("a %q event is neither a manual handoff with its episode nor mail of a session", e.Kind))
	case d.Session.Mode != topology.ModeAgent && e.Input != nil:
		return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("an agent cannot take a message while its session is in mode %q", d.Session.Mode))
	case d.Session.Mode != topology.ModeAgent:
		return choreo.Outcome{}, nil // a replay
	}
	c, err := a.open(ctx, d)
	switch {
	case err != nil:
		return choreo.Outcome{}, err
	case c.agent == nil:
		return c.giveUp(fmt.Sprintf("there is no agent %q", c.episode.Agent()))
	case d.Event.Input != nil || d.Event.Agent != "":
		return c.gather()
	case len(c.episode.Pending) == 0:
		return c.fallIdle()
	}
	return c.answer(ctx)
}

// takenOver marks, in the episode's record, where a person came in. The desk has already stopped the agent.
func (a Agent) takenOver(d delivery) choreo.Outcome {
	e := d.Event.Episode
	return choreo.Outcome{Emit: []choreo.Output{choreo.To(topology.AgentTurns, d.Key, event.AgentTurn{
		ID: d.ID, ChatID: topology.ChatID(d.Key), TicketID: e.TicketID, Agent: e.AgentChain[len(e.AgentChain)-1], AgentChain: e.AgentChain,
		Outcome: event.TurnTakenOver, Reason: d.Event.Actor, At: a.Now().UTC(),
	})}}
}
