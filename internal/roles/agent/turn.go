package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/markdown"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/tape"
	"github.com/flowai/flowai/internal/telemetry"
)

// A turn is the answering of a burst.
type turn struct {
	*conversation
	env      flow.Env
	progress progress
	// burst has the ids of the messages that it answers.
	burst []string
}

// progress is what a checkpoint saves.
type progress struct {
	// TicketID tells a replay that its episode is over.
	TicketID string          `json:"ticketId"`
	Began    time.Time       `json:"began"`
	Turn     *agentloop.Turn `json:"turn"`
	// Sent is set by the checkpoint that sends its replies.
	Sent *agentloop.Result `json:"sent,omitempty"`
}

func (c *conversation) answer(ctx context.Context) (choreo.Outcome, error) {
	t := &turn{conversation: c}
	for _, input := range c.episode.Pending {
		t.burst = append(t.burst, input.MessageID)
	}
	if err := t.setScene(ctx); err != nil {
		return choreo.Outcome{}, err
	}
	if saved := c.d.Progress; len(saved) > 0 {
		if err := json.Unmarshal(saved, &t.progress); err != nil || t.progress.TicketID != c.episode.TicketID {
			return choreo.Outcome{}, choreo.Permanent(errors.New("the conversation has moved on since this turn began"))
		}
	} else if wait, err := t.begin(ctx); wait > 0 || err != nil {
		return choreo.Outcome{Wait: wait}, err
	}
	if sent := t.progress.Sent; sent != nil {
		return t.conclude(ctx, *sent)
	}

	result, err := t.run(ctx)
	if err == nil {
		err = t.send(result)
	}
	switch {
	case err == nil:
		telemetry.TurnTaken(ctx, string(topology.ModeAgent), ids.Time(t.episode.Pending[len(t.episode.Pending)-1].MessageID))
		return t.conclude(ctx, result)
	case errors.Is(err, choreo.ErrOutdated):
		return t.withdraw(ctx, result)
	case errors.Is(err, choreo.ErrReleased):
		// Should another process be finishing the turn, its record has another id.
		record := t.record(event.TurnOverruled, "", result)
		if err := t.Bus.Publish(context.WithoutCancel(ctx), record...); err != nil {
			t.Log.Warn("an overruled turn went unrecorded", t.d.IDs(), zap.Error(err))
		}
	}
	return choreo.Outcome{}, err
}

func (t *turn) setScene(ctx context.Context) error {
	chat := t.d.Session.Chat
	channel, err := t.Catalog.Channel(ctx, chat.Channel)
	if err != nil {
		return err
	}
	t.env = flow.Env{
		Now: t.Now(), Contact: flow.Contact{ID: chat.ContactID, Name: chat.Name}, Channel: flow.Channel{Name: channel.Name, Type: channel.Type},
		Library: t.Catalog.Library(ctx, func() (flow.Profile, error) {
			ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
			defer cancel()
			return t.Store.Profile(ctx, chat.ContactID)
		}),
	}
	if chat.Address.Phone != "" {
		t.env.Contact.Phone = "+" + chat.Address.Phone
	}
	return nil
}

func (t *turn) bill() llm.Bill {
	return llm.Bill{Purpose: llm.ForTurn, ChatID: t.d.Session.Chat.ID, TicketID: t.episode.TicketID}
}

func (t *turn) run(ctx context.Context) (agentloop.Result, error) {
	lent, err := t.state.Lend(t.env.Library)
	if err != nil {
		return agentloop.Result{}, err
	}
	loop := agentloop.Loop{Agents: t.Catalog, Model: t.Models, Toolbox: t.Toolbox, Now: t.Now}
	save := func(*agentloop.Turn) error { return t.checkpoint(t.progress, choreo.Outcome{UnlessInput: true}) }
	return loop.Run(ctx, agentloop.Scene{ID: t.episode.TicketID, Bill: t.bill(), Env: t.env, Lent: lent, Save: save}, t.progress.Turn)
}

func (t *turn) checkpoint(p progress, outcome choreo.Outcome) (err error) {
	if outcome.Progress, err = json.Marshal(p); err != nil {
		return choreo.Permanent(err)
	}
	return t.d.Checkpoint(outcome)
}

// send lets the replies go, unless the customer has written since. A fallback does not depend on what they wrote.
func (t *turn) send(result agentloop.Result) error {
	chat, pending := t.d.Session.Chat, t.episode.Pending
	out := event.Outgoing{
		ChatID: chat.ID, Channel: chat.Channel, To: chat.Address, CreatedAt: t.Now().UTC(), LastInboundAt: t.d.Session.LastInboundAt,
		InReplyTo: pending[len(pending)-1].ProviderID, Author: message.AuthorAgent, TicketID: t.episode.TicketID, Queue: t.agent.WatchedBy,
	}
	kind, _ := endingOf(result)
	out.Origin = message.OriginOf(message.FromAgent, t.recordID(kind))
	outcome := choreo.Outcome{UnlessInput: result.Failure == ""}
	for _, reply := range result.Replies {
		reply.Text = markdown.For(t.env.Channel.Type, reply.Text)
		for _, out.Content = range message.Fit(reply, t.env.Channel.Type) {
			outcome.Emit = append(outcome.Emit, choreo.Reply(t.d.Key, out))
		}
	}
	said := event.Episode{MessageIDs: t.burst}
	if len(outcome.Emit) > 0 {
		said.MessageIDs = append(said.MessageIDs, t.d.NextOutputID())
	}
	// One event tells the desk of both the turn and the end, if it is one.
	t.episode.Chain = t.progress.Turn.Chain
	switch said.Cause = result.Failure; {
	case result.Failure != "" && (result.Queue != "" || result.GaveUp()):
		said.Outcome = endedFallback
	case result.Queue != "":
		said.Outcome = endedHandedOver
	default:
		said.Outcome = result.Outcome
	}
	outcome.Emit = append(outcome.Emit, t.tellDesk(said))
	sent := t.progress
	sent.Sent = &result
	return t.checkpoint(sent, outcome)
}

// conclude ends a turn whose replies have gone.
func (t *turn) conclude(ctx context.Context, result agentloop.Result) (outcome choreo.Outcome, err error) {
	kind, reason := endingOf(result)
	episode := t.progress.Turn.After(result)
	if kind == event.TurnFellBack {
		t.Log.Warn("an agent fell back", t.d.IDs(), zap.String("agent", episode.Agent()), zap.String("cause", result.DiscreetFailure))
	}
	if outcome, err = t.keep(ctx, episode); err != nil {
		return outcome, err
	}
	outcome.Emit = t.record(kind, reason, result)
	switch {
	case result.Queue != "":
		handoff := event.Helpdesk{Kind: event.KindHandoff, Queue: result.Queue, Note: result.Note}
		if result.Failure != "" {
			handoff.Error = fmt.Sprintf("the agent %s gave up: %s", episode.Agent(), result.Failure)
		}
		outcome.HandTo = choreo.MailTo(topology.Helpdesk, handoff)
	case result.GaveUp():
		outcome.HandTo, err = t.ended(endedFallback, result.Failure)
	case result.Outcome != "":
		outcome.HandTo, err = t.ended(result.Outcome, "")
	}
	return outcome, err
}

// withdraw ends a turn that a newer message has outdated. That message begins the next, with all that this one learnt.
func (t *turn) withdraw(ctx context.Context, draft agentloop.Result) (choreo.Outcome, error) {
	outcome, err := t.keep(ctx, t.progress.Turn.Withdrawn())
	if len(t.progress.Turn.Steps) > 0 {
		outcome.Emit = t.record(event.TurnOutdated, "", draft)
	}
	return outcome, err
}

// keep stores the episode as a turn has left it, and gives the flow those of its values that the flow declares.
func (t *turn) keep(ctx context.Context, e agentloop.Episode) (choreo.Outcome, error) {
	fresh := flow.Values{}
	for name, value := range e.Values {
		if value != t.episode.Values[name] {
			fresh[name] = value
		}
	}
	t.episode = episode{Episode: e, TicketID: t.episode.TicketID}
	idle := t.agent.IdleTime
	if err := t.findAgent(ctx); err != nil {
		return choreo.Outcome{}, err
	} else if t.agent != nil {
		idle = t.agent.IdleTime
	}
	outcome, err := t.stay(t.Now().Add(idle))
	if err != nil || len(fresh) == 0 || t.state == nil {
		return outcome, err
	}
	set, err := flow.Run(t.state, flow.Event{Set: fresh}, t.env)
	if err == nil && set.State != nil && set.Failure == "" {
		tape.Give(set, fresh)
		outcome.State, err = json.Marshal(set.State)
	}
	return outcome, err
}
