package flow

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"

	"github.com/expr-lang/expr/vm"
)

// runner holds all that changes during one run. It is a machine whose position
// is a block, a phase and an action, so that it can stop at any action and be
// stored.
type runner struct {
	env   Env
	state State
	// stack takes the place of state.Stack, unless its flows could not be found.
	stack []*frame
	progress
	turn  Turn
	ended bool
	fatal error // from the Library

	scope
	machine vm.VM
	profile *Profile // nil until needed
	dice    *rand.Rand
	// online and inLine are what the run has learnt of queues.
	online map[string][]string
	inLine map[string]int
}

func newRunner(env Env) *runner {
	return &runner{env: env, machine: vm.VM{MemoryBudget: MaxExpressionCost}}
}

// drive runs until the session waits, ends or freezes. It starts with the
// error, if any, of taking in the event.
func (r *runner) drive(err error) {
	for r.fatal == nil {
		if err != nil {
			r.handle(err)
		}
		if r.Phase == phaseResting {
			return
		}
		err = r.advance()
	}
}

func (r *runner) advance() error {
	if r.Spent.Steps > MaxSteps {
		return overrun{MaxSteps, "steps"}
	}
	if actions := r.actions(); r.Action < len(actions) {
		r.Action++
		r.Spent.Steps++
		return r.inAction(actions[r.Action-1].run(r))
	}
	r.Action = 0
	switch stop := r.top().block.stop; {
	case r.Phase == phaseGlobal:
		r.Phase = phaseReceiving
	case r.Phase == phaseReceiving:
		return r.receive()
	case r.Phase == phaseLeaving:
		return r.route()
	case r.Phase == phaseEntering && awaitsCustomer(stop):
		r.Phase = phaseClosing
	case stop != nil:
		return stop.begin(r)
	default:
		r.Phase = phaseLeaving
	}
	return nil
}

func awaitsCustomer(s stop) bool {
	switch s.(type) {
	case *inputWait, handoff:
		return true
	}
	return false
}

func (r *runner) actions() []guardedAction {
	switch top := r.top(); r.Phase {
	case phaseGlobal:
		return top.flow.global
	case phaseEntering:
		return top.block.actions
	case phaseClosing:
		return top.flow.closing
	case phaseLeaving:
		return top.block.leaving
	default:
		return nil
	}
}

// stoppedAt returns the action at which a stored turn stopped, or nil.
func (r *runner) stoppedAt(p *progress) action {
	if p == nil {
		return nil
	}
	at := runner{stack: r.stack, progress: *p}
	if actions := at.actions(); p.Action >= 1 && p.Action <= len(actions) {
		return actions[p.Action-1].action
	}
	return nil
}

// inAction adds the current action to an error.
func (r *runner) inAction(err error) error {
	if err == nil {
		return nil
	}
	list := ""
	if r.Phase != phaseEntering {
		list = string(r.Phase) + " "
	}
	return fmt.Errorf("%saction %d: %w", list, r.Action, err)
}

// goTo enters a block of the top frame's flow.
func (r *runner) goTo(b *block, exit string) {
	r.noteExit(exit)
	r.stopWaiting()
	top := r.top()
	top.block, top.Block = b, b.name
	r.Phase, r.Action = phaseEntering, 0
	r.Spent.Steps++
	r.noteStep(false)
}

// goToOrEnd ends the session if there is no block.
func (r *runner) goToOrEnd(b *block, exit string) {
	if b == nil {
		r.end(exit)
	} else {
		r.goTo(b, exit)
	}
}

// leave starts on the way out of the current block.
func (r *runner) leave() {
	r.stopWaiting()
	r.Phase, r.Action = phaseLeaving, 0
}

func (r *runner) end(exit string) {
	r.noteExit(exit)
	r.ended, r.Phase = true, phaseResting
}

func (r *runner) wait(what string, deadline int64) {
	r.state.Waiting, r.state.Deadline = what, deadline
	r.Phase = phaseResting
}

// stopWaiting also withdraws the question that the wait was about.
func (r *runner) stopWaiting() {
	s := &r.state
	if s.Waiting != "" {
		s.Question = nil
	}
	s.Waiting, s.Deadline, s.Key, s.Sleeping, s.Calling, s.Handoff = "", 0, "", nil, nil, nil
}

func (r *runner) seed() uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(r.env.Seed))
	return hash.Sum64()
}

func (r *runner) random() *rand.Rand {
	if r.dice == nil {
		const stream = 0x9e3779b97f4a7c15
		r.dice = rand.New(rand.NewPCG(r.seed(), stream))
	}
	return r.dice
}
