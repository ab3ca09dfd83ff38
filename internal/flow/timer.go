package flow

import (
	"fmt"
	"time"
)

// Expiry bounds how long a session outlasts the customer's last message. Its
// short form is the duration.
type Expiry struct {
	After string `json:"after" jsonschema_description:"A duration, such as 30m or 1d."`
	Next  string `json:"next,omitempty" jsonschema_description:"The block to enter. Without it the session ends."`
}

type expiryFields Expiry

// MarshalJSON writes the shortest form.
func (e Expiry) MarshalJSON() ([]byte, error) {
	return marshalTextOr(e.After, expiryFields{After: e.After}, expiryFields(e))
}

// UnmarshalJSON reads a duration or an object.
func (e *Expiry) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &e.After, (*expiryFields)(e))
}

type expiry struct {
	after time.Duration
	next  *block
}

func (c *compiler) expiry(at path, e *Expiry) *expiry {
	if e == nil {
		return nil
	}
	if e.After == "" {
		c.reportf(at, "a duration is required")
	}
	return &expiry{after: c.duration(at.field("after"), e.After), next: c.branch(at.field("next"), e.Next)}
}

func (r *runner) after(d time.Duration) int64 { return r.env.Now.Add(d).UnixMilli() }

func (r *runner) noteActivity() { r.state.ActiveAt, r.state.Wakes = r.env.Now.UnixMilli(), 0 }

// expiresAt follows the innermost flow that has an expiry, and also gives its
// depth. It gives zero if the session is not to expire.
func (r *runner) expiresAt() (at int64, depth int) {
	if r.state.ActiveAt == 0 || r.state.handedOff() {
		return 0, 0
	}
	for depth := len(r.stack); depth > 0; depth-- {
		if e := r.stack[depth-1].flow.expiry; e != nil {
			return r.state.ActiveAt + e.after.Milliseconds(), depth
		}
	}
	return 0, 0
}

// nextWake gives the session's one timer, and a depth if that is an expiry.
func (r *runner) nextWake() (at int64, depth int) {
	if at, depth = r.expiresAt(); at == 0 || r.state.Deadline != 0 && r.state.Deadline <= at {
		return r.state.Deadline, 0
	}
	return at, depth
}

// onTimer does not ask the clock, which may be behind the one that fired it.
func (r *runner) onTimer() error {
	at, depth := r.nextWake()
	if at == 0 {
		return nil
	}
	r.noteStep(true)
	if r.state.Wakes++; r.state.Wakes > MaxWakes {
		r.freeze(fmt.Sprintf("block %q, more than %d timers in a row with no word from the customer", r.top().Block, MaxWakes))
		return nil
	}
	r.Heard = heard{Type: "timeout"}
	if depth > 0 {
		r.stack, r.state.ActiveAt = r.stack[:depth], 0
		r.goToOrEnd(r.top().flow.expiry.next, "expiry")
		return nil
	}
	if r.state.Waiting == waitingTime {
		return r.wake()
	}
	switch stop := r.top().block.stop.(type) {
	case *inputWait:
		if stop.continueOnTimeout {
			r.Phase, r.state.Deadline = phaseGlobal, 0
		} else {
			r.goToOrEnd(stop.onTimeout, "timeout")
		}
	case *eventWait:
		r.goToOrEnd(stop.onTimeout, "timeout")
	default:
		return errStateMismatch
	}
	return nil
}
