package flowtest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

const (
	defaultNow   = "2027-03-09T10:00:00-03:00"
	defaultName  = "Ana"
	defaultPhone = "+5511999990000"
)

// conversation hosts the interpreter for one test, as the engine does for a customer.
type conversation struct {
	*Bot
	// ctx ends a conversation that somebody waits for.
	ctx context.Context
	// live is set during the new step of a trial.
	live *improviser
	// moments counts those of all steps.
	moments int

	channel resource.Channel
	contact flow.Contact
	profile flow.Profile
	stubs   map[string]stub
	now     time.Time
	seed    string
	runs    int

	queueStubs map[string]QueueStub

	// saved is the session as JSON, so that a test sees what a restart would leave of it.
	saved   []byte
	wakeAt  time.Time
	awaits  string
	handoff *flow.Handoff

	// episode is the latest that agents have had. pending has the messages that they are yet to answer.
	episode agentloop.Episode
	pending []llm.Item

	// offered holds every option so far, as old messages stay on a phone.
	offered []message.Button
	last    reaction
	reached coverage
}

// reaction is what the bot did in one step.
type reaction struct {
	messages []message.Content
	calls    []call
	recorded []string
	failure  string
	tapped   string
	// told is all that a model was given to read. The rest is how the agent's turn ended.
	told                    []string
	outcome, note, fallback string
	// story is all of it, with the blocks passed, for a person to read.
	story []string
	// moments is the same, for a screen to draw.
	moments []Moment
}

func newConversation(ctx context.Context, b *Bot, s script, reached coverage) (*conversation, error) {
	channel, err := b.channelFor(s)
	if err != nil {
		return nil, err
	}
	phone := ""
	if channel.Type == resource.ChannelWhatsApp { // the others do not tell it
		phone = defaultPhone
	}
	c := &conversation{
		Bot: b, ctx: ctx, channel: channel, seed: s.Seed, reached: reached, stubs: map[string]stub{}, saved: []byte("null"),
		contact: flow.Contact{ID: "test", Name: *cmp.Or(s.Contact.Name, new(defaultName)), Phone: *cmp.Or(s.Contact.Phone, &phone)},
		profile: flow.Profile{Fields: flow.Values{}, Tags: slices.Clone(s.Contact.Tags)}, queueStubs: map[string]QueueStub{},
	}
	maps.Copy(c.profile.Fields, s.Contact.Fields)
	if c.now, err = time.Parse(time.RFC3339, cmp.Or(s.Now, defaultNow)); err != nil {
		return nil, err
	}
	return c, cmp.Or(c.addStubs(s.Tools), c.addQueueStubs(s.Queues))
}

// Profile implements [flow.Library].
func (c *conversation) Profile() (flow.Profile, error) {
	return flow.Profile{Fields: maps.Clone(c.profile.Fields), Tags: slices.Clone(c.profile.Tags)}, nil
}

func (c *conversation) state() (state *flow.State, err error) {
	err = json.Unmarshal(c.saved, &state)
	return state, err
}

func (c *conversation) env() flow.Env {
	return flow.Env{Library: c, Flow: c.channel.Flow, Now: c.now, Contact: c.contact, Channel: flow.Channel{Name: c.channel.Name, Type: c.channel.Type}}
}

// deliver runs an event, and then the result of each tool that the flow calls.
func (c *conversation) deliver(e flow.Event) error {
	env, input, sensitive := c.env(), e.Input, false
	if e.Input != nil {
		env.Flow = flow.ChooseFlow(c.channel.Entry, c.channel.Flow, *e.Input)
	}
	for {
		state, err := c.state()
		if err = cmp.Or(err, c.ctx.Err()); err != nil {
			return err
		}
		c.runs++
		env.Contact, env.Seed = c.contact, fmt.Sprintf("%s/%d", c.seed, c.runs)
		turn, err := flow.Run(state, e, env)
		if err != nil {
			return err
		}
		if c.saved, err = json.Marshal(turn.State); err != nil {
			return err
		}
		c.observe(turn)
		c.changeProfile(turn.Profile)
		if sensitive = sensitive || turn.SensitiveInput; turn.Tool == nil {
			if c.withAgent() {
				return c.meetAgent(input, sensitive)
			}
			return nil
		}
		result, err := c.answer(c.ctx, "flow", *turn.Tool)
		if err != nil {
			return err
		}
		e = flow.Event{ToolResult: &result}
	}
}

func (c *conversation) observe(turn flow.Turn) {
	c.wakeAt, c.awaits, c.handoff = turn.WakeAt, turn.Awaits, turn.Handoff
	for _, s := range turn.Trace.Steps {
		c.reached[place{s.Flow, s.Block}] = true
	}
	c.last.tell("~ %s", describePath(turn.Trace.Steps))
	for _, m := range turn.Messages {
		c.show(m.Content)
	}
	c.noteRun(turn)
	for _, o := range turn.Recorded {
		c.last.recorded = append(c.last.recorded, o.Name)
	}
	c.last.failure = cmp.Or(c.last.failure, turn.Failure)
}

func (c *conversation) show(content message.Content) {
	c.last.messages = append(c.last.messages, content)
	c.offered = append(c.offered, optionsOf(content)...)
	c.last.tell("< %s", DescribeMessage(content))
}

func (r *reaction) tell(format string, args ...any) {
	r.story = append(r.story, fmt.Sprintf(format, args...))
}

func (c *conversation) changeProfile(change flow.ProfileChange) {
	c.contact.Name = cmp.Or(change.Name, c.contact.Name)
	maps.Copy(c.profile.Fields, change.Fields)
	maps.DeleteFunc(c.profile.Fields, func(_ string, value any) bool { return value == nil })
	tags := slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.profile.Tags, change.AddTags))))
	c.profile.Tags = slices.DeleteFunc(tags, func(tag string) bool { return slices.Contains(change.RemoveTags, tag) })
}
