package flow

import (
	"fmt"
	"time"
)

// Delay stops a block's actions until later. Its short form is the duration.
type Delay struct {
	For       string `json:"for,omitempty" jsonschema_description:"A duration, such as 5m or 2d."`
	Until     string `json:"until,omitempty" jsonschema_description:"An expression that gives a time."`
	Reply     string `json:"reply,omitempty" jsonschema_description:"The answer to a customer who writes meanwhile."`
	OnMessage string `json:"onMessage,omitempty" jsonschema_description:"The block to enter if the customer writes meanwhile."`
}

type delayFields Delay

// MarshalJSON writes the shortest form.
func (d Delay) MarshalJSON() ([]byte, error) {
	return marshalTextOr(d.For, delayFields{For: d.For}, delayFields(d))
}

// UnmarshalJSON reads a duration or an object.
func (d *Delay) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &d.For, (*delayFields)(d))
}

type waitAction struct {
	length time.Duration
	until  *expression
	interruption
}

func (c *compiler) delay(at path, d Delay) *waitAction {
	if (d.For == "") == (d.Until == "") {
		c.reportf(at, "a wait has exactly one of for and until")
	}
	c.links.waits = true
	a := &waitAction{length: c.duration(at.field("for"), d.For), interruption: c.interruption(at, d.Reply, d.OnMessage)}
	if d.Until != "" {
		a.until = c.expression(at.field("until"), d.Until)
	}
	return a
}

func (a *waitAction) run(r *runner) error {
	length := a.length
	if a.until != nil {
		value, err := a.until.value(r)
		if err != nil {
			return fmt.Errorf("wait: %w", err)
		}
		until, err := parseTime(value, r.top().flow.zone)
		if err != nil {
			return fmt.Errorf("wait: %w", a.until.failure(err))
		}
		if length = until.Sub(r.env.Now); length > MaxDuration {
			return fmt.Errorf("wait: the time is more than %d days away", MaxDuration/day)
		}
	}
	if length > 0 {
		// The actions that follow still see the input and the error, but have a new budget.
		r.state.Sleeping = &progress{Phase: r.Phase, Action: r.Action, Heard: r.Heard, Error: r.Error}
		r.wait(waitingTime, r.after(length))
	}
	return nil
}

// wake keeps the question: options sent before a wait are on offer after it.
func (r *runner) wake() error {
	if r.stoppedAt(r.state.Sleeping) == nil {
		return errStateMismatch
	}
	r.progress, r.state.Waiting = *r.state.Sleeping, ""
	r.stopWaiting()
	return nil
}
