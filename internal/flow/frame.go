package flow

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Mask stands for a sensitive value in every record.
const Mask = "***"

// frame is a place with its flow at hand. The place's maps and slices may be
// the caller's: they are replaced, never written to.
type frame struct {
	place
	flow  *Flow
	block *block
}

// binding is a value on its way to a name.
type binding struct {
	name   string
	value  any
	secret bool
}

func (b binding) masked() any {
	if b.secret {
		return Mask
	}
	return b.value
}

func (f *frame) value(name string) any {
	if value, set := f.Variables[name]; set {
		return value
	}
	return f.flow.defaults[name]
}

// isSensitive says that a variable is masked whatever it holds.
func (f *frame) isSensitive(name string) bool {
	return f.flow.sensitive[name] || slices.Contains(f.Sensitive, name)
}

func (f *frame) isSecret(name string) bool {
	return f.isSensitive(name) || slices.Contains(f.Derived, name)
}

// assign sets all of the variables, or none.
func (f *frame) assign(bindings []binding) error {
	if len(bindings) == 0 {
		return nil
	}
	after, derived := make(Values, len(f.Variables)+len(bindings)), slices.Clone(f.Derived)
	maps.Copy(after, f.Variables)
	for _, b := range bindings {
		if !f.flow.HasVariable(b.name) {
			return fmt.Errorf("flow %q has no variable %q", f.Flow, b.name)
		}
		after[b.name] = b.value
		derived = slices.DeleteFunc(derived, func(name string) bool { return name == b.name })
		if b.secret && !f.isSensitive(b.name) {
			derived = append(derived, b.name)
		}
	}
	if sizeOf(map[string]any(after)) > MaxStateBytes {
		return fmt.Errorf("the session's variables would take more than %d bytes", MaxStateBytes)
	}
	f.Variables, f.Derived = after, nil
	if len(derived) > 0 {
		f.Derived = derived
	}
	return nil
}

func (r *runner) top() *frame { return r.stack[len(r.stack)-1] }

func (r *runner) assign(bindings ...binding) error {
	if err := r.top().assign(bindings); err != nil {
		return err
	}
	r.noteChanges(bindings)
	return nil
}

// save assigns a value from outside the flow, unless the name is empty.
func (r *runner) save(name string, value any, secret bool) error {
	if name == "" {
		return nil
	}
	value, err := canonical(value)
	if err == nil {
		err = r.assign(binding{name, value, secret})
	}
	if err != nil {
		return fmt.Errorf("save %s: %w", name, err)
	}
	return nil
}

// fromLibrary words the absence of a resource, and notes any other error as
// one that ends the run.
func (r *runner) fromLibrary(kind, name string, err error) error {
	if errors.Is(err, ErrMissing) {
		return fmt.Errorf("there is no %s %q", kind, name)
	}
	r.fatal = err
	return err
}

// loadFrame finds the flow and block of a place; an empty block is the start.
func (r *runner) loadFrame(p place) (*frame, error) {
	flow, version, err := r.env.Library.Flow(p.Flow, p.Version)
	if err != nil {
		return nil, r.fromLibrary("flow", p.Flow, err)
	}
	f := &frame{place: p, flow: flow, block: flow.start}
	if p.Block != "" {
		if f.block = flow.blocks[p.Block]; f.block == nil {
			return nil, fmt.Errorf("version %d of flow %q has no block %q", version, p.Flow, p.Block)
		}
	}
	f.Version, f.Block = version, f.block.name
	return f, nil
}

func (r *runner) openFrame(flow, block string) (*frame, error) {
	return r.loadFrame(place{Flow: flow, Block: block})
}
