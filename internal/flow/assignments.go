package flow

import (
	"fmt"
	"maps"
	"slices"
)

// assignments is a compiled map of values, in the order of its names.
type assignments []assignment

type assignment struct {
	name       string
	expression *expression // nil when the value is the literal
	literal    any
}

func (c *compiler) assignments(at path, values Values) assignments {
	var all assignments
	for _, name := range slices.Sorted(maps.Keys(values)) {
		a := assignment{name: name}
		if source, isExpression := values[name].(string); isExpression {
			a.expression = c.expression(at.field(name), source)
		} else {
			a.literal = c.literal(at.field(name), values[name])
		}
		all = append(all, a)
	}
	return all
}

func (all assignments) evaluate(r *runner) ([]binding, error) {
	bindings, size := make([]binding, len(all)), 0
	for i, a := range all {
		b := binding{name: a.name, value: a.literal}
		if a.expression != nil {
			var err error
			r.sawSecret = false
			if b.value, err = a.expression.value(r); err != nil {
				return nil, fmt.Errorf("%s: %w", a.name, err)
			}
			b.secret = r.sawSecret
		}
		if size += sizeOf(b.value); size > 2*MaxStateBytes {
			return nil, fmt.Errorf("%s: the values together take more than %d bytes", a.name, 2*MaxStateBytes)
		}
		bindings[i] = b
	}
	return bindings, nil
}

// collect gives nil for no bindings.
func collect(bindings []binding, masked bool) Values {
	if len(bindings) == 0 {
		return nil
	}
	values := make(Values, len(bindings))
	for _, b := range bindings {
		if values[b.name] = b.value; masked {
			values[b.name] = b.masked()
		}
	}
	return values
}

func anySecret(bindings []binding) bool {
	return slices.ContainsFunc(bindings, func(b binding) bool { return b.secret })
}
