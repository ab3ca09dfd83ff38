package flowtest

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

// Transcribe writes a rehearsal as a test, in YAML, that expects all that the bot now does in it.
func (b *Bot) Transcribe(ctx context.Context, flowName, testName string, r Rehearsal) (string, error) {
	s, err := r.script(flowName)
	if err != nil {
		return "", err
	}
	c, err := newConversation(ctx, b, s, coverage{})
	if err != nil {
		return "", err
	}
	for i := range s.Steps {
		if err = c.perform(s.Steps[i]); err == nil {
			s.Steps[i].Expect, err = c.expectSame()
		}
		if err != nil {
			return "", fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	s.Name = testName
	source, err := resource.Write(s)
	if err != nil {
		return "", err
	}
	// The test is what was written, so that is what must pass.
	tests, err := Read("the test", strings.NewReader(source))
	if err != nil {
		return "", err
	}
	if faults := tests[0].play(ctx, b, coverage{}).Faults; len(faults) > 0 {
		return "", errors.New("the conversation does not go the same way twice: " + faults[0].Cause)
	}
	return source, nil
}

// expectSame expects what the last step did. It names no block, so that blocks can be renamed and split.
func (c *conversation) expectSame() (*expectation, error) {
	session, open, err := c.describe()
	if err != nil {
		return nil, err
	}
	e := &expectation{Messages: new(describeAll(c.last.messages)), Failure: c.last.failure, Outcome: c.last.outcome}
	if len(c.last.calls) > 0 {
		e.Calls = new(c.last.calls)
	}
	if len(c.last.recorded) > 0 {
		e.Recorded = new(c.last.recorded)
	}
	if c.handoff != nil {
		e.Handoff = new(c.handoff.To)
	}
	if !open {
		e.End = new(true)
	}
	for _, m := range c.last.moments {
		for name := range m.Changed {
			if value, held := session.Variables[name]; held {
				e.Variables = with(e.Variables, name, value)
			}
		}
		if m.Contact == nil {
			continue
		}
		for name := range m.Contact.Fields {
			e.Fields = with(e.Fields, name, c.profile.Fields[name])
		}
		if len(m.Contact.AddTags)+len(m.Contact.RemoveTags) > 0 {
			e.Tags = new(append([]string{}, c.profile.Tags...))
		}
	}
	return e, nil
}

func with(values flow.Values, name string, value any) flow.Values {
	if values == nil {
		values = flow.Values{}
	}
	values[name] = value
	return values
}
