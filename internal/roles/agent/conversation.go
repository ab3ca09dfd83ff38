package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
)

// maxPending is how many messages of one burst a model is shown: the latest.
const maxPending = 100

// How an episode can end, besides with one of its agent's outcomes.
const (
	endedIdle       = "idle"
	endedHandedOver = "handoff"
	endedFallback   = "fallback"
)

// episode is what the session keeps for the role. Its JSON form is stored.
type episode struct {
	agentloop.Episode
	TicketID string `json:"ticketId"`
	// Pending are the messages that no turn has begun on, the first of which came at PendingSince.
	Pending      []event.Input `json:"pending,omitempty"`
	PendingSince time.Time     `json:"pendingSince,omitzero"`
}

// A conversation is a session for the span of one delivery.
type conversation struct {
	Agent
	d       delivery
	episode episode
	// isNew is set if this delivery begins the episode.
	isNew bool
	// agent has the conversation. It is nil if it does not exist.
	agent *agentloop.Agent
	// state is the flow's, and nil if there is none.
	state *flow.State
}

func (a Agent) open(ctx context.Context, d delivery) (*conversation, error) {
	c := &conversation{Agent: a, d: d, isNew: len(d.Session.Episode) == 0}
	if len(d.Session.State) > 0 {
		if err := json.Unmarshal(d.Session.State, &c.state); err != nil {
			return nil, choreo.Permanent(fmt.Errorf("the session's state cannot be read: %w", err))
		}
	}
	if c.isNew {
		// After Redis was wiped, only the flow's state, which the ticket kept, names the agent.
		name := d.Event.Agent
		if c.state != nil && c.state.Handoff != nil {
			name = cmp.Or(name, c.state.Handoff.To)
		}
		c.episode = episode{Episode: agentloop.Episode{Chain: []string{name}}, TicketID: ids.Derive(d.ID, "episode")}
	} else if err := json.Unmarshal(d.Session.Episode, &c.episode); err != nil || len(c.episode.Chain) == 0 {
		return nil, choreo.Permanent(errors.New("the session's episode cannot be read"))
	}
	return c, c.findAgent(ctx)
}

func (c *conversation) findAgent(ctx context.Context) (err error) {
	if c.agent, err = c.Catalog.Agent(ctx, c.episode.Agent()); errors.Is(err, catalog.ErrUnknown) {
		return nil
	}
	return err
}

// gather adds a message to the burst, and puts the answer off until the customer pauses.
func (c *conversation) gather() (choreo.Outcome, error) {
	e, now, input := &c.episode, c.Now().UTC(), c.d.Event.Input
	wake, said := now.Add(c.agent.IdleTime), []string(nil)
	if input != nil {
		e.Pending, e.PendingSince = append(e.Pending[max(len(e.Pending)-maxPending+1, 0):], *input), cmp.Or(e.PendingSince, now)
		wake, said = now.Add(min(c.agent.QuietTime, c.agent.MaxQuietTime-now.Sub(e.PendingSince))), []string{input.MessageID}
	}
	outcome, err := c.stay(wake)
	if c.isNew {
		outcome.Emit = []choreo.Output{c.tellDesk(event.Episode{MessageIDs: said})}
	}
	return outcome, err
}

// stay keeps the conversation, until a message or a time.
func (c *conversation) stay(until time.Time) (choreo.Outcome, error) {
	encoded, err := json.Marshal(c.episode)
	timer := choreo.Timer{Name: choreo.EpisodeTimer, At: until, Mail: choreo.MailTo(topology.Agent, event.Agent{})}
	return choreo.Outcome{Episode: encoded, Timers: []choreo.Timer{timer}}, choreo.Permanent(err)
}

// tellDesk has the episode's ticket opened, brought up to date or closed.
func (c *conversation) tellDesk(e event.Episode) choreo.Output {
	e.TicketID, e.AgentChain = c.episode.TicketID, c.episode.Chain
	if c.agent != nil {
		e.Queue, e.IdleAt = c.agent.WatchedBy, c.Now().UTC().Add(c.agent.IdleTime)
	}
	return choreo.To(topology.Helpdesk, c.d.Key, event.Helpdesk{Kind: event.KindEpisode, Episode: &e})
}

// ended is what the flow learns.
func (c *conversation) ended(outcome, failure string) (*choreo.Mail, error) {
	e := event.Flow{Kind: event.KindAgentSessionEnded, Outcome: outcome, Error: failure}
	var err error
	if len(c.episode.Values) > 0 {
		e.Variables, err = json.Marshal(c.episode.Values)
	}
	return choreo.MailTo(topology.Flow, e), choreo.Permanent(err)
}

// giveUp leaves the conversation to the flow's error branch, and so in the end to a person.
func (c *conversation) giveUp(cause string) (choreo.Outcome, error) {
	mail, err := c.ended(endedFallback, cause)
	return choreo.Outcome{Emit: []choreo.Output{c.tellDesk(event.Episode{Outcome: endedFallback, Cause: cause})}, HandTo: mail}, err
}

// fallIdle ends the episode of a silent customer. Unless the author has said how the flow goes on, nobody writes to them.
func (c *conversation) fallIdle() (outcome choreo.Outcome, err error) {
	outcome.Emit, outcome.HandTo = []choreo.Output{c.tellDesk(event.Episode{Outcome: endedIdle})}, choreo.MailTo(topology.Flow, event.Flow{Kind: event.KindReset})
	if c.agent.IdleOutcome != "" {
		outcome.HandTo, err = c.ended(c.agent.IdleOutcome, "")
	}
	return outcome, err
}
