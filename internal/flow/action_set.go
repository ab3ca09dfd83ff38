package flow

import (
	"fmt"
	"maps"
	"slices"
)

// setAction computes every value from the variables as they were, and then
// assigns them all. The order of keys, which JSON does not keep, is thus of
// no consequence.
type setAction []assignment

type assignment struct {
	name       string
	expression *expression // nil when the value is the literal
	literal    any
}

func (c *compiler) set(at path, values Values) setAction {
	if len(values) == 0 {
		c.reportf(at, "name at least one variable to set")
	}
	var set setAction
	for _, name := range slices.Sorted(maps.Keys(values)) {
		at := at.field(name)
		if _, declared := c.flow.defaults[name]; !declared {
			c.reportf(at, "unknown variable %q: declare it under variables", name)
		}
		a := assignment{name: name}
		if source, isExpression := values[name].(string); isExpression {
			a.expression = c.expression(at, source)
		} else {
			a.literal = c.literal(at, values[name])
		}
		set = append(set, a)
	}
	return set
}

func (s setAction) run(r *runner) error {
	after := make(Values, len(r.variables)+len(s))
	maps.Copy(after, r.variables)
	for _, a := range s {
		value := a.literal
		if a.expression != nil {
			var err error
			if value, err = a.expression.value(r); err != nil {
				return fmt.Errorf("set %s: %w", a.name, err)
			}
		}
		after[a.name] = value
	}
	if sizeOf(map[string]any(after)) > MaxStateBytes {
		return fmt.Errorf("set: the session's variables would take more than %d bytes", MaxStateBytes)
	}
	r.variables = after
	return nil
}
