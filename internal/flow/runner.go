package flow

import (
	"fmt"

	"github.com/expr-lang/expr/vm"

	"github.com/flowai/flowai/internal/message"
)

// runner holds all that changes during one turn.
type runner struct {
	flow      *Flow
	event     Event
	variables Values // may be the caller's: replaced, never written to
	messages  []message.Content
	steps     int

	machine vm.VM
	scope   map[string]any // the names that expressions have read so far
}

func newRunner(f *Flow, e Event) *runner {
	return &runner{flow: f, event: e, machine: vm.VM{MemoryBudget: MaxExpressionCost}, scope: map[string]any{}}
}

func (r *runner) enter(b *block) error {
	if r.steps += 1 + len(b.actions); r.steps > MaxSteps {
		return fmt.Errorf("block %q: more than %d steps in one turn: does a loop lack a block with input?", b.name, MaxSteps)
	}
	for i, a := range b.actions {
		if err := a.run(r); err != nil {
			return fmt.Errorf("block %q, action %d: %w", b.name, i+1, err)
		}
	}
	return nil
}

// leave returns the block that follows b, or nil if the session ends.
func (r *runner) leave(b *block) (*block, error) {
	for i, e := range b.exits {
		taken, err := e.when.isTrue(r)
		if err != nil {
			return nil, fmt.Errorf("block %q, output condition %d: %w", b.name, i+1, err)
		}
		if taken {
			return e.next, nil
		}
	}
	return b.next, nil
}

// bring puts a name in scope. Bringing only what an expression reads keeps the
// cost of a turn apart from the number of variables declared.
func (r *runner) bring(name string) {
	switch name {
	case inputName:
		if r.scope[name] == nil {
			r.scope[name] = r.event.Input.fields()
		}
	case contactName:
		if r.scope[name] == nil {
			r.scope[name] = r.event.Contact.fields()
		}
	default:
		value, set := r.variables[name]
		if !set {
			value = r.flow.defaults[name]
		}
		r.scope[name] = value
	}
}
