package form

import (
	"fmt"
	"maps"

	"github.com/flowai/flowai/internal/flow"
)

// value is something computed, and what a record may show of it.
type value struct{ actual, masked any }

func plain(v any) value { return value{v, v} }

func (v value) wrap(in func(any) any) value { return value{in(v.actual), in(v.masked)} }

func (v value) under(name string) value {
	return v.wrap(func(inner any) any { return map[string]any{name: inner} })
}

// assign takes an object's fields as names for expressions.
func (x *exchange) assign(object value) {
	maps.Copy(x.actual, object.actual.(map[string]any))
	maps.Copy(x.masked, object.masked.(map[string]any))
}

// holds is true of no condition.
func (x *exchange) holds(condition *flow.Formula) (bool, error) {
	if condition == nil {
		return true, nil
	}
	truth, err := condition.Evaluate(x.actual, x.env)
	return truth == true, err
}

// evaluate also runs the formula over the masked values. What comes out
// differently was made from a sensitive one, as is a CPF without its dots.
func (x *exchange) evaluate(formula flow.Formula) (value, error) {
	actual, err := formula.Evaluate(x.actual, x.env)
	if err != nil || len(x.sensitive) == 0 {
		return plain(actual), err
	}
	blind, err := formula.Evaluate(x.masked, x.env)
	if err != nil {
		blind = flow.Mask
	}
	return value{actual, x.secrets.maskChanges(actual, blind)}, nil
}

func (x *exchange) object(all fields) (value, error) {
	actual, masked := make(map[string]any, len(all)), make(map[string]any, len(all))
	for _, f := range all {
		v, err := x.evaluate(f.formula)
		if err != nil {
			return value{}, fmt.Errorf("%s: %w", f.name, err)
		}
		actual[f.name], masked[f.name] = v.actual, v.masked
	}
	x.secrets.learn(actual)
	return value{actual, x.secrets.mask(masked)}, nil
}
