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
	"github.com/flowai/flowai/internal/resource"
)

// maxMoments bounds what one trial shows.
const maxMoments = 10_000

// Rehearsal is a conversation that somebody is having with a flow: a test that
// grows a step at a time. It is played from its start each time, so nobody keeps its state.
type Rehearsal struct {
	ChannelType string               `json:"channelType" enum:"whatsapp,instagram,webchat"`
	Now         time.Time            `json:"now" doc:"When it starts."`
	Seed        string               `json:"seed,omitempty" maxLength:"100"`
	Contact     Customer             `json:"contact,omitzero" required:"false"`
	Queues      map[string]QueueStub `json:"queues,omitempty"`
	Steps       []string             `json:"steps" maxItems:"200" doc:"Each is the JSON of a flow test's step."`
}

// Performance is how a rehearsal went.
type Performance struct {
	Exchanges []Exchange `json:"exchanges" doc:"One for each step, up to the first that could not be played."`
	Standing  Standing   `json:"standing"`
}

// Exchange is a step and what followed from it.
type Exchange struct {
	Step    string   `json:"step" doc:"With the answers that tools and the model gave in it. Send this in its place from now on."`
	Tapped  string   `json:"tapped,omitempty" doc:"The title of the option."`
	Moments []Moment `json:"moments"`
	Fault   string   `json:"fault,omitempty" doc:"Why it could not be played to its end."`
	// Unanswered lets a screen ask for what is missing.
	Unanswered string `json:"unanswered,omitempty" doc:"The tool that has no answer to give, if that is why."`
}

// Standing is where a rehearsal has come to.
type Standing struct {
	Now       time.Time   `json:"now"`
	Flow      string      `json:"flow,omitempty"`
	Block     string      `json:"block,omitempty" doc:"Absent if no session is open."`
	Variables flow.Values `json:"variables,omitempty" doc:"Of a session that has ended, the last known."`
	Contact   Customer    `json:"contact"`
	WakeAt    *time.Time  `json:"wakeAt,omitempty"`
	Awaits    string      `json:"awaits,omitempty" doc:"The key of an outside event."`
	Handoff   *Holder     `json:"handoff,omitempty"`
	Frozen    bool        `json:"frozen,omitempty"`
	Outcomes  []string    `json:"outcomes,omitempty" doc:"Those of the agent that has the conversation."`
	AgentOwes bool        `json:"agentOwes,omitempty" doc:"That agent has a message to answer."`
}

func readStep(text string) (step, error) {
	read, err := resource.Read[step]("step.json", strings.NewReader(text))
	if faults := resource.Faults(err); len(faults) > 0 {
		return step{}, errors.New(faults[0].Cause)
	}
	var s step
	if len(read) > 0 {
		s = read[0].Value
	}
	// An empty list of answers, which a file's reader takes for none, gives an agent its turn.
	var given struct{ Model []any }
	if json.Unmarshal([]byte(text), &given) == nil && given.Model != nil && s.Model == nil {
		s.Model = []modelAnswer{}
	}
	if !s.acts() {
		return step{}, errors.New("a step needs model or one of " + happenings)
	}
	cause := s.mistake()
	for _, answer := range s.Model {
		cause = cmp.Or(cause, answer.mistake())
	}
	if cause != "" {
		return step{}, errors.New(cause)
	}
	return s, nil
}

func (r Rehearsal) script(flowName string) (script, error) {
	s := script{Flow: flowName, ChannelType: r.ChannelType, Now: r.Now.Format(time.RFC3339), Seed: r.Seed, Contact: r.Contact, Queues: r.Queues}
	for i, text := range r.Steps {
		next, err := readStep(text)
		if err != nil {
			return script{}, fmt.Errorf("step %d: %w", i+1, err)
		}
		s.Steps = append(s.Steps, next)
	}
	return s, nil
}

// Rehearse plays a conversation with a flow. With live, its last step is new, and may
// reach real tools and a real model. An error says that the rehearsal is not well formed.
func (b *Bot) Rehearse(ctx context.Context, flowName string, r Rehearsal, live *Live) (Performance, error) {
	s, err := r.script(flowName)
	if err != nil {
		return Performance{}, err
	}
	c, err := newConversation(ctx, b, s, coverage{})
	if err != nil {
		return Performance{}, err
	}
	p := Performance{Exchanges: []Exchange{}, Standing: c.standing(Standing{})}
	for i, next := range s.Steps {
		c.last = reaction{}
		if live != nil && i == len(s.Steps)-1 {
			err = c.improvise(&next, *live)
		} else {
			err = c.perform(next)
		}
		if c.moments > maxMoments {
			err = errors.New("the conversation has grown too long: start over")
		}
		exchange := Exchange{Step: asJSON(next), Tapped: c.last.tapped, Moments: fitted(c.last.moments, c.channel.Type)}
		if missing, is := errors.AsType[unanswered](err); is {
			exchange.Unanswered = missing.tool
		}
		if err != nil {
			exchange.Fault = err.Error()
			p.Exchanges = append(p.Exchanges, exchange)
			break
		}
		p.Exchanges, p.Standing = append(p.Exchanges, exchange), c.standing(p.Standing)
	}
	return p, nil
}

func (c *conversation) improvise(s *step, live Live) error {
	c.live = &improviser{Live: live, step: s, calls: map[string]int{}, functions: map[string]agentloop.Function{}}
	if s.Tap != nil {
		s.Tap = new(c.plainName(*s.Tap))
	}
	if err := c.happen(*s); err != nil {
		return err
	}
	if s.Model == nil && live.Model != nil && c.withAgent() && len(c.pending) > 0 {
		s.Model = []modelAnswer{}
	}
	if s.Model == nil {
		return nil
	}
	return c.runAgent(s.Model)
}

// plainName names an option in the way that survives most changes to the flow.
func (c *conversation) plainName(given string) string {
	meant, _ := c.option(given)
	for _, name := range []string{meant.Title, flow.OptionID(meant.ID)} {
		if b, found := c.option(name); found && name != "" && b == meant {
			return name
		}
	}
	return given
}

func (c *conversation) standing(before Standing) Standing {
	session, open, _ := c.describe() // the state was written a moment ago, by this bot
	now := Standing{
		Now: c.now, Flow: session.Flow, Block: session.Block, Variables: session.Variables, Awaits: c.awaits, Frozen: session.Failure != "",
		Contact: Customer{Name: new(c.contact.Name), Phone: new(c.contact.Phone), Fields: maps.Clone(c.profile.Fields), Tags: c.profile.Tags},
	}
	if !open {
		if now.Variables = (flow.Values{}); before.Block != "" {
			maps.Copy(now.Variables, before.Variables)
		}
		for _, m := range c.last.moments {
			maps.Copy(now.Variables, m.Changed)
		}
	}
	if !c.wakeAt.IsZero() {
		now.WakeAt = new(c.wakeAt)
	}
	if c.handoff != nil {
		now.Handoff = new(Holder(*c.handoff))
	}
	if c.withAgent() {
		now.Outcomes, now.AgentOwes = c.Agents[c.handoff.To].Outcomes, len(c.pending) > 0
	}
	return now
}
