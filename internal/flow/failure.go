package flow

import (
	"errors"
	"fmt"
)

// fault is what expressions see as error.
type fault struct {
	Fields Values `json:"fields"`
	// Secret says that a failed tool's answer may repeat a sensitive value.
	Secret bool `json:"secret,omitempty"`
}

// actionError is the failure of an action that may have a branch of its own.
type actionError struct {
	error
	branch *block
	status int
	body   any
	secret bool
}

func (e actionError) Unwrap() error { return e.error }

// overrun is a turn passing one of its limits.
type overrun struct {
	limit int
	what  string
}

func (o overrun) Error() string {
	return fmt.Sprintf("more than %d %s in one turn: does a loop lack a block with input?", o.limit, o.what)
}

// handle takes the nearest error branch, or freezes the session.
func (r *runner) handle(err error) {
	if len(r.stack) == 0 {
		r.freeze(err.Error())
		return
	}
	failed := r.top().Block
	cause := fmt.Sprintf("block %q, %v", failed, err)
	own, _ := errors.AsType[actionError](err)
	_, overran := errors.AsType[overrun](err)
	branch, depth := r.errorBranch(own.branch)
	if branch == nil || r.Errors >= MaxErrorBranches || overran && r.Overran {
		r.freeze(cause)
		return
	}
	if overran {
		r.discard()
		r.Spent, r.Overran = spent{}, true
	}
	r.Errors++
	r.Error = &fault{Fields: Values{"message": cause, "block": failed, "status": own.status, "body": own.body}, Secret: own.secret}
	r.noteError(cause)
	r.stack = r.stack[:depth]
	r.goTo(branch, "error")
}

// errorBranch also returns how many frames remain when it is taken.
func (r *runner) errorBranch(own *block) (*block, int) {
	if own != nil {
		return own, len(r.stack)
	}
	for depth := len(r.stack); depth > 0; depth-- {
		f := r.stack[depth-1]
		if f.block.onError != nil {
			return f.block.onError, depth
		}
		// A flow's error block that has just failed would only fail again.
		if f.flow.onError != nil && (f.flow.onError != f.block || r.Errors == 0) {
			return f.flow.onError, depth
		}
	}
	return nil, 0
}

func (r *runner) freeze(cause string) {
	r.noteExit("error")
	r.discard()
	r.state = State{Stack: r.state.Stack, Failure: cause}
	r.turn.Failure = cause
	r.Phase = phaseResting
}

// discard drops what the run has yet to hand to its host.
func (r *runner) discard() {
	r.turn.Messages, r.turn.Recorded, r.turn.Profile = nil, nil, ProfileChange{}
	r.state.Question, r.profile = nil, nil
}
