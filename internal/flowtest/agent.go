package flowtest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
)

// endedFallback is the outcome that the flow is given with an agent's failure.
const endedFallback = "fallback"

func (c *conversation) withAgent() bool {
	return c.handoff != nil && c.handoff.Kind == flow.HandoffAgent
}

// meetAgent begins an episode, with the message that led to it if one did.
func (c *conversation) meetAgent(in *flow.Input, sensitive bool) error {
	if c.Agents[c.handoff.To] == nil {
		return fmt.Errorf("there is no agent %q", c.handoff.To)
	}
	c.episode, c.pending = agentloop.Episode{Chain: []string{c.handoff.To}}, nil
	if in != nil && sensitive {
		in = &flow.Input{Text: flow.Mask}
	}
	if c.restartIdleTime(); in != nil {
		c.tellAgent(*in)
	}
	return nil
}

// tellAgent keeps a message for the next step that has a model, as the agent keeps a burst.
func (c *conversation) tellAgent(in flow.Input) {
	c.pending = append(c.pending, llm.Item{Kind: llm.User, Text: cmp.Or(in.Text, "[A message of type "+in.Type+"]")})
	c.restartIdleTime()
}

func (c *conversation) restartIdleTime() {
	c.wakeAt = c.now.Add(c.Agents[c.episode.Agent()].IdleTime)
}

func (c *conversation) fallIdle() error {
	agent := c.Agents[c.episode.Agent()]
	c.last.tell("~ agent %s has heard nothing for %v", agent.Name, agent.IdleTime)
	if agent.IdleOutcome != "" {
		return c.endEpisode(agent.IdleOutcome, "")
	}
	c.saved, c.handoff, c.wakeAt = []byte("null"), nil, time.Time{}
	c.note(Moment{Ended: true})
	return nil
}

func (c *conversation) endEpisode(outcome, failure string) error {
	c.last.outcome = outcome
	return c.deliver(flow.Event{Returned: &flow.Returned{From: flow.HandoffAgent, Outcome: outcome, Values: c.episode.Values, Error: failure}})
}

// runAgent hosts one turn of the real loop, as the agent role does, on a model that gives these answers.
func (c *conversation) runAgent(answers []modelAnswer) error {
	switch {
	case !c.withAgent():
		return misfit{"model", errors.New("model: the conversation is not with an agent")}
	case len(c.pending) == 0:
		return misfit{"model", errors.New("model: the agent has no message to answer")}
	}
	state, err := c.state()
	if err != nil {
		return err
	}
	lent, err := state.Lend(c)
	if err != nil {
		return err
	}
	ctx, abort := context.WithCancelCause(c.ctx)
	defer abort(nil)
	s, turn := &stage{conversation: c, answers: answers, abort: abort}, c.episode.Begin(c.pending)
	loop, narrated := agentloop.Loop{Agents: c.Bot, Model: s, Toolbox: s, Now: func() time.Time { return c.now }}, 0
	catchUp := func(*agentloop.Turn) error {
		s.narrate(turn.Steps[narrated:])
		narrated = len(turn.Steps)
		return nil
	}
	result, err := loop.Run(ctx, agentloop.Scene{ID: "test", Bill: llm.Bill{Purpose: llm.ForPlayground}, Env: c.env(), Lent: lent, Save: catchUp}, turn)
	if err = cmp.Or(context.Cause(ctx), err, catchUp(turn)); err != nil {
		return err
	}
	if err := c.conclude(turn, result); err != nil || len(s.answers) == 0 {
		return err
	}
	return misfit{"model", fmt.Errorf("model: the turn ended after %d of the %d answers", len(answers)-len(s.answers), len(answers))}
}

func (c *conversation) conclude(turn *agentloop.Turn, result agentloop.Result) error {
	before := c.episode.Values
	c.episode, c.pending, c.last.note, c.last.fallback = turn.After(result), nil, result.Note, result.Failure
	if result.Failure != "" {
		c.last.tell("~ agent %s fails: %s", c.episode.Agent(), result.Failure)
		c.note(Moment{Failure: result.Failure, Agent: c.episode.Agent()})
	}
	for _, reply := range result.Replies {
		c.show(reply)
		c.note(Moment{Message: &reply, Agent: c.episode.Agent()})
	}
	fresh := maps.Clone(c.episode.Values)
	maps.DeleteFunc(fresh, func(name string, value any) bool { return before[name] == value })
	if err := c.setVariables(fresh); err != nil {
		return err
	}
	switch {
	case result.Queue != "":
		c.last.tell("~ the conversation goes to %s", result.Queue)
		c.handoff, c.wakeAt = &flow.Handoff{Kind: flow.HandoffHuman, To: result.Queue}, time.Time{}
		c.noteHandoff()
	case result.GaveUp():
		return c.endEpisode(endedFallback, result.Failure)
	case result.Outcome != "":
		return c.endEpisode(result.Outcome, "")
	default:
		c.handoff.To = c.episode.Agent()
		c.restartIdleTime()
	}
	return nil
}

// setVariables gives the flow those of an agent's values that it declares.
func (c *conversation) setVariables(values flow.Values) error {
	state, err := c.state()
	if err != nil || len(values) == 0 {
		return err
	}
	turn, err := flow.Run(state, flow.Event{Set: values}, c.env())
	if err == nil && turn.State != nil && turn.Failure == "" {
		c.saved, err = json.Marshal(turn.State)
	}
	return err
}

func (m *mismatches) checkAgent(e expectation, episode agentloop.Episode, r reaction) {
	m.checkList("agents", e.Agents, episode.Chain)
	m.checkValues("collected", e.Collected, episode.Values)
	if e.Outcome != "" && e.Outcome != r.outcome {
		m.add("outcome", "expected %q, got %q", e.Outcome, r.outcome)
	}
	m.checkHolds("note", e.Note, r.note)
	m.checkHolds("fallback", e.Fallback, r.fallback)
	told := strings.Join(r.told, "\n")
	if !strings.Contains(told, e.Told) {
		m.add("told", "the model was not told %q", e.Told)
	}
	switch {
	case e.NotTold == "":
	case r.told == nil:
		m.add("notTold", "no model was asked, so this checks nothing")
	case strings.Contains(told, e.NotTold):
		m.add("notTold", "the model was told %q", e.NotTold)
	}
}
