package flow

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Run takes a session from one wait to the next, or to its end. With a nil
// state, an Input or a Jump opens a session and any other event does nothing.
// Run never changes state, though the new state may share values with it.
//
// The error is the Library's, and the run may be tried again. A fault of the
// flow's gives Turn.Failure, which never holds what the customer wrote or the
// value of a variable, and so is safe to log.
func Run(state *State, e Event, env Env) (Turn, error) {
	r := newRunner(env)
	switch {
	case e.Jump != nil:
		r.drive(r.onJump(state, *e.Jump))
	case state == nil && e.Input == nil:
		return Turn{}, nil
	case state == nil:
		r.drive(r.open(*e.Input))
	case state.Failure != "":
		return r.whileFrozen(state, e)
	default:
		if err := r.restore(state); err != nil {
			r.freeze(err.Error())
		} else {
			r.drive(r.dispatch(e))
		}
	}
	return r.conclude()
}

func (r *runner) open(in Input) error {
	r.state = State{Stack: []place{{Flow: r.env.Flow}}}
	r.stack, r.turn.Trace.Opening = r.stack[:0], r.env.Opening
	first, err := r.openFrame(r.env.Flow, "")
	if err != nil {
		return err
	}
	r.stack = append(r.stack, first)
	if len(r.env.Variables) > 0 {
		if err := r.setFromOutside(r.env.Variables); err != nil {
			return err
		}
	}
	return r.takeMessage(in)
}

func (r *runner) restore(state *State) error {
	r.state = *state
	if state.Question != nil {
		r.state.Question = new(*state.Question)
	}
	for _, p := range state.Stack {
		f, err := r.loadFrame(p)
		if err != nil {
			r.stack = nil
			return err
		}
		r.stack = append(r.stack, f)
	}
	if len(r.stack) == 0 {
		return errStateMismatch
	}
	return nil
}

func (r *runner) dispatch(e Event) error {
	switch {
	case e.Input != nil:
		return r.onInput(*e.Input)
	case e.Set != nil:
		err := r.setFromOutside(e.Set)
		if err == nil || !r.state.handedOff() {
			return err
		}
		// An error branch would talk over whoever has the conversation.
		r.noteStep(true)
		r.noteExit("error")
	case r.state.Calling != nil:
		if e.ToolResult != nil {
			return r.onToolResult(*e.ToolResult)
		}
	case e.Repeat && r.openInput() != nil:
		return r.askAgain()
	case e.Timer:
		return r.onTimer()
	case e.Outside != nil:
		return r.onOutside(*e.Outside)
	case e.Returned != nil:
		return r.onReturned(*e.Returned)
	}
	return nil
}

// whileFrozen repeats the failure for a message, so that the host gives that
// message to a person too.
func (r *runner) whileFrozen(state *State, e Event) (Turn, error) {
	switch {
	case e.Returned != nil:
		return Turn{}, nil
	case e.Input != nil:
		return Turn{State: state, Failure: state.Failure}, nil
	case e.Set != nil && r.restore(state) == nil && r.setFromOutside(e.Set) == nil:
		return r.conclude()
	case r.fatal != nil:
		return Turn{}, r.fatal
	}
	return Turn{State: state}, nil
}

// setFromOutside passes over names that the flow does not declare: the session
// may have moved to another flow since the caller looked.
func (r *runner) setFromOutside(values Values) error {
	var bindings []binding
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !r.top().flow.HasVariable(name) {
			continue
		}
		value, err := canonical(values[name])
		if err != nil {
			return fmt.Errorf("set %s: %w", name, err)
		}
		bindings = append(bindings, binding{name, value, r.top().isSecret(name)})
	}
	return r.assign(bindings...)
}

// onJump keeps the variables and the callers of a flow that the session is already in.
func (r *runner) onJump(state *State, j Jump) error {
	var stack []place
	if state != nil {
		stack = state.Stack
	}
	for j.Flow != "" && len(stack) > 0 && stack[len(stack)-1].Flow != j.Flow {
		stack = stack[:len(stack)-1]
	}
	to := place{Flow: cmp.Or(j.Flow, r.env.Flow)}
	if len(stack) > 0 {
		to, stack = stack[len(stack)-1], stack[:len(stack)-1]
	}
	before := to
	to.Version, to.Block = 0, j.Block
	if err := r.restore(&State{Stack: append(slices.Clip(stack), to)}); err != nil {
		if state != nil {
			r.state.Stack = state.Stack
		}
		return err
	}
	if err := r.inherit(before); err != nil {
		return err
	}
	r.noteActivity()
	r.Heard = heard{Type: "jump"}
	r.goTo(r.top().block, "")
	return r.setFromOutside(j.Variables)
}

// inherit fits the variables of an earlier version to the top frame's, and
// keeps masked whatever was.
func (r *runner) inherit(before place) error {
	top := r.top()
	if len(before.Variables) == 0 || before.Version == top.Version {
		return nil
	}
	old, _, err := r.env.Library.Flow(before.Flow, before.Version)
	if err != nil && !errors.Is(err, ErrMissing) {
		return r.fromLibrary("flow", before.Flow, err)
	}
	var kept []binding
	for _, name := range slices.Sorted(maps.Keys(before.Variables)) {
		if top.flow.HasVariable(name) {
			secret := err != nil || old.sensitive[name] || slices.Contains(before.Derived, name)
			kept = append(kept, binding{name, before.Variables[name], secret})
		}
	}
	top.Variables, top.Derived = nil, nil
	return top.assign(kept)
}

func (r *runner) conclude() (Turn, error) {
	if r.fatal != nil {
		return Turn{}, r.fatal
	}
	r.turn.Sensitive = r.turn.Sensitive || r.turn.SensitiveInput || r.Heard.Secret || r.turn.Tool != nil && r.turn.Tool.SensitiveResult
	if r.ended {
		return r.turn, nil
	}
	state := r.state
	if len(r.stack) > 0 {
		state.Stack = make([]place, len(r.stack))
		for i, f := range r.stack {
			state.Stack[i] = f.place
		}
	}
	r.turn.State = &state
	r.turn.Awaits = state.Key
	wake, _ := r.nextWake()
	r.turn.WakeAt = instant(wake)
	return r.turn, nil
}
