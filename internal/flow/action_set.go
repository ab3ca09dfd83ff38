package flow

import (
	"fmt"
	"maps"
	"slices"
)

// setAction computes every value from the variables as they were, and then
// assigns them all. The order of keys, which JSON does not keep, is thus of
// no consequence.
type setAction struct {
	values assignments
	// fromInput names the variables whose values are made from input.
	fromInput []string
}

func (c *compiler) set(at path, values Values) setAction {
	if len(values) == 0 {
		c.reportf(at, "name at least one variable to set")
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		c.variable(at.field(name), name)
	}
	s := setAction{values: c.assignments(at, values)}
	for _, a := range s.values {
		if a.expression != nil && slices.Contains(a.expression.reads, inputName) {
			s.fromInput = append(s.fromInput, a.name)
		}
	}
	return s
}

func (s setAction) run(r *runner) error {
	if slices.ContainsFunc(s.fromInput, r.top().isSensitive) {
		r.Heard.Secret, r.turn.SensitiveInput = true, r.HasMessage
	}
	bindings, err := s.values.evaluate(r)
	if err != nil {
		return fmt.Errorf("set %w", err)
	}
	if err := r.assign(bindings...); err != nil {
		return fmt.Errorf("set: %w", err)
	}
	return nil
}
