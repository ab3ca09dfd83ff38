package flow

import (
	"errors"
	"maps"
	"time"
)

// State is a session between two runs. It survives encoding/json unchanged.
// Its fields are exported for that alone: a host uses Describe.
type State struct {
	// Stack holds the flow that the session is in, after those that called it.
	Stack   []place `json:"stack"`
	Waiting string  `json:"waiting,omitempty"`
	// Deadline is when the wait runs out, and ActiveAt is when the expiry
	// counts from. Both are in Unix milliseconds, or zero.
	Deadline int64 `json:"deadline,omitempty"`
	ActiveAt int64 `json:"activeAt,omitempty"`
	// Key names the outside event that is awaited.
	Key      string    `json:"key,omitempty"`
	Question *question `json:"question,omitempty"`
	// Handoff is the one in force, as it was computed.
	Handoff *Handoff `json:"handoff,omitempty"`
	// Sleeping is the turn that a wait action stopped, and Calling the one that
	// a tool did. A global action can call a tool during a wait.
	Sleeping *progress `json:"sleeping,omitempty"`
	Calling  *progress `json:"calling,omitempty"`
	// Wakes counts the timers that have fired since the customer last wrote.
	Wakes   int    `json:"wakes,omitempty"`
	Failure string `json:"failure,omitempty"`
	// Thread is the host's. A run neither reads it nor takes care to keep it.
	Thread *Thread `json:"thread,omitempty"`
}

// Thread ties together the records of a session's turns.
type Thread struct {
	// ID is that of the turn which opened the session. Turns counts them.
	ID    string `json:"id"`
	Turns int    `json:"turns"`
	// Contact is a checksum of the contact, as the records last told of it.
	Contact uint32 `json:"contact,omitempty"`
	// Sensitive says that the session has held a sensitive value.
	Sensitive bool `json:"sensitive,omitempty"`
	// Given is what an agent has set since the last turn.
	Given Values `json:"given,omitempty"`
}

// What a session waits for, besides the end of a handoff.
const (
	waitingInput = "input"
	waitingTime  = "time"
	waitingEvent = "event"
	waitingTool  = "tool"
)

// place is where a session is in one flow.
type place struct {
	Flow    string `json:"flow"`
	Version int    `json:"version"`
	Block   string `json:"block"`
	// Variables holds only those that the session has set. The others have
	// their first values, so a state does not grow with its flow.
	Variables Values `json:"variables,omitempty"`
	// Derived names the variables that now hold something made from a sensitive one.
	Derived []string `json:"derived,omitempty"`
	// Sensitive names a subflow's variables that its caller will copy to sensitive ones.
	Sensitive []string `json:"sensitive,omitempty"`
}

type phase string

const (
	phaseResting   phase = ""
	phaseGlobal    phase = "global"
	phaseReceiving phase = "receiving"
	phaseEntering  phase = "entering"
	phaseClosing   phase = "closing"
	phaseLeaving   phase = "leaving"
)

// progress is how far a turn has come.
type progress struct {
	Phase phase `json:"phase,omitempty"`
	// Action is how many of the phase's actions have been started.
	Action int    `json:"action,omitempty"`
	Heard  heard  `json:"heard,omitzero"`
	Error  *fault `json:"error,omitempty"`
	Spent  spent  `json:"spent,omitzero"`
	Errors int    `json:"errors,omitempty"`
	// Overran says that the turn has passed a limit, and was given a second budget.
	Overran bool `json:"overran,omitempty"`
	// HasMessage says that the customer's message began the turn.
	HasMessage bool `json:"hasMessage,omitempty"`
}

type spent struct {
	Steps    int `json:"steps,omitempty"`
	Messages int `json:"messages,omitempty"`
	Tools    int `json:"tools,omitempty"`
	Scripts  int `json:"scripts,omitempty"`
}

var errStateMismatch = errors.New("the session's state does not fit this version of the flow")

func instant(milliseconds int64) time.Time {
	if milliseconds == 0 {
		return time.Time{}
	}
	return time.UnixMilli(milliseconds).UTC()
}

// Asking reports whether the session waits for the customer's answer.
func (s *State) Asking() bool { return s.Waiting == waitingInput }

// Awaited gives the key of the outside event that the session waits for, if any, and until when.
func (s *State) Awaited() (key string, until time.Time) { return s.Key, instant(s.Deadline) }

// Describe shows the innermost flow of a session, with all its variables.
func (s *State) Describe(lib Library) (Description, error) {
	if len(s.Stack) == 0 {
		return Description{Failure: s.Failure}, nil
	}
	at := frame{place: s.Stack[len(s.Stack)-1]}
	d := Description{Flow: at.Flow, Version: at.Version, Block: at.Block, Waiting: s.Waiting, Failure: s.Failure, Variables: Values{}}
	if s.Calling != nil {
		d.Waiting = waitingTool
	}
	var err error
	switch at.flow, _, err = lib.Flow(at.Flow, at.Version); {
	case errors.Is(err, ErrMissing):
		at.flow = nil
	case err != nil:
		return Description{}, err
	default:
		maps.Copy(d.Variables, at.flow.defaults)
	}
	maps.Copy(d.Variables, at.Variables)
	for name := range d.Variables {
		// Without its flow there is no telling which are sensitive.
		if at.flow == nil || at.isSecret(name) {
			d.Variables[name] = Mask
		}
	}
	return d, nil
}
