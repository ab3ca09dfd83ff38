package flowtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
)

// perform makes a step happen. One that only expects looks at the step before it.
func (c *conversation) perform(s step) error {
	if err := cmp.Or(c.addStubs(s.Tools), c.addQueueStubs(s.Queues)); err != nil || !s.acts() {
		return err
	}
	c.last = reaction{}
	if err := c.happen(s); err != nil || s.Model == nil {
		return err
	}
	return c.runAgent(s.Model)
}

func (c *conversation) happen(s step) error {
	switch {
	case s.Say != nil:
		in := flow.Input{Type: "text", Text: *s.Say}
		if s.Ad != "" {
			in.Referral = &message.Referral{SourceType: "ad", SourceID: s.Ad}
		}
		return c.write(in)
	case s.Tap != nil:
		return c.tap(*s.Tap)
	case s.Media != nil:
		file := &message.InboundMedia{ID: "test-media", FileID: "test-file", MimeType: s.Media.MimeType, Filename: s.Media.Filename}
		return c.write(flow.Input{Type: s.Media.Kind, Text: s.Media.Caption, Media: file})
	case s.Location != nil:
		return c.write(flow.Input{Type: "location", Location: s.Location})
	case s.Form != nil:
		return c.write(flow.Input{Type: "interactive", Form: *s.Form})
	case s.Advance != nil:
		return c.advance(*s.Advance)
	case s.Event != nil:
		return c.post(*s.Event)
	case s.Return != nil:
		return c.giveBack(*s.Return)
	case s.Jump != nil:
		return c.deliver(flow.Event{Jump: new(flow.Jump(*s.Jump))})
	}
	return nil
}

func (c *conversation) write(in flow.Input) error {
	if in.Text != "" {
		c.last.tell("> %s", in.Text)
	} else {
		c.last.tell("> (%s)", in.Type)
	}
	if c.handoff != nil {
		c.last.tell("~ the message goes to %s, not to the flow", c.handoff.To)
		if c.withAgent() {
			c.tellAgent(in)
		}
		return nil
	}
	in.ID = "test-message"
	return c.deliver(flow.Event{Input: &in})
}

// option finds the latest option with that title, or else with that id.
func (c *conversation) option(name string) (message.Button, bool) {
	for _, b := range slices.Backward(c.offered) {
		if b.Title == name || flow.OptionID(b.ID) == name || b.ID == name {
			return b, true
		}
	}
	return message.Button{}, false
}

func (c *conversation) tap(name string) error {
	if b, found := c.option(name); found {
		c.last.tapped = b.Title
		return c.write(flow.Input{Type: "interactive", Text: b.Title, Choice: b.ID})
	}
	const shown = 12
	return fmt.Errorf("no message has had the option %q; the latest are %s", name, asJSON(titles(c.offered[max(0, len(c.offered)-shown):])))
}

// advance fires each timer at its own time, so one may set the next.
func (c *conversation) advance(by string) error {
	until, err := time.Parse(time.RFC3339, by)
	if err != nil {
		d, err := flow.ParseDuration(by)
		if err != nil {
			return errors.New("advance: must be a duration such as 5m or 2d, or a time such as " + defaultNow)
		}
		until = c.now.Add(d)
	}
	if until.Before(c.now) {
		return fmt.Errorf("advance: the clock is already at %s", c.now.Format(time.RFC3339))
	}
	for !c.wakeAt.IsZero() && !c.wakeAt.After(until) {
		if c.wakeAt.After(c.now) {
			c.now = c.wakeAt.In(c.now.Location())
		}
		c.last.tell("~ a timer fires at %s", c.now.Format(time.RFC3339))
		c.note(Moment{TimerAt: new(c.now)})
		if err := c.wake(); err != nil {
			return err
		}
	}
	if c.now = until; !c.wakeAt.IsZero() {
		c.last.tell("~ it is %s; the next timer is in %v", c.now.Format(time.RFC3339), c.wakeAt.Sub(c.now))
	}
	return nil
}

func (c *conversation) wake() error {
	if c.withAgent() {
		return c.fallIdle()
	}
	return c.deliver(flow.Event{Timer: true})
}

func (c *conversation) post(e outside) error {
	switch c.awaits {
	case "":
		return errors.New("event: the session waits for none")
	case e.Key:
		data, err := decode(e.Data)
		if err != nil {
			return err
		}
		return c.deliver(flow.Event{Outside: &flow.Outside{Key: e.Key, Data: data}})
	}
	return fmt.Errorf("event: the session waits for %q, not %q", c.awaits, e.Key)
}

func (c *conversation) giveBack(r returned) error {
	session, _, err := c.describe()
	if err != nil {
		return err
	}
	back := flow.Returned{From: flow.HandoffHuman, Outcome: r.Outcome, Tags: r.Tags, Values: r.Values}
	if c.handoff != nil {
		back.From = c.handoff.Kind
	} else if session.Failure == "" {
		return errors.New("return: the conversation has not been handed off")
	}
	return c.deliver(flow.Event{Returned: &back})
}

func (c *conversation) describe() (session flow.Description, open bool, err error) {
	state, err := c.state()
	if err != nil || state == nil {
		return session, false, err
	}
	session, err = state.Describe(c)
	return session, true, err
}
