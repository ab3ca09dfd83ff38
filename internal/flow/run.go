package flow

import (
	"fmt"

	"github.com/flowai/flowai/internal/message"
)

// State is a session between two turns. It survives encoding/json unchanged,
// and has a meaning only to the version of the flow that made it.
type State struct {
	// Block is where the session waits.
	Block string `json:"block"`
	// Variables holds only those that the session has set. The others have
	// their first values, so a state does not grow with its flow.
	Variables Values `json:"variables,omitempty"`
}

// Turn is a flow's answer to one event.
type Turn struct {
	Messages []message.Content
	// State is nil when the session has ended.
	State *State
}

// Run takes a session from one wait to the next, or to its end. A nil state
// opens a session. Run never changes state, though the new state may share
// values with it.
//
// A turn that fails has no effect, and fails in the same way if retried. The
// error names the block and the cause. It never holds what the customer wrote
// or the value of a variable, so it is safe to log.
func (f *Flow) Run(state *State, e Event) (Turn, error) {
	r := newRunner(f, e)
	at := f.start
	if state != nil {
		waiting, exists := f.blocks[state.Block]
		if !exists {
			return Turn{}, fmt.Errorf("block %q: the session waits in it, but this version of the flow has no such block", state.Block)
		}
		r.variables = state.Variables
		var err error
		if at, err = r.leave(waiting); err != nil {
			return Turn{}, err
		}
	}
	for at != nil {
		err := r.enter(at)
		if err != nil {
			return Turn{}, err
		}
		if at.waits {
			return Turn{Messages: r.messages, State: &State{Block: at.name, Variables: r.variables}}, nil
		}
		if at, err = r.leave(at); err != nil {
			return Turn{}, err
		}
	}
	return Turn{Messages: r.messages}, nil
}
