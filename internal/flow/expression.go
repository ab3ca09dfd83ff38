package flow

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/expr-lang/expr/vm"
)

// expression is compiled once, with its flow.
type expression struct {
	source  string
	program *vm.Program
	reads   []string     // the variables and parts of the event that it uses
	kind    reflect.Kind // of its result; Interface if known only when run
}

var errNotCondition = errors.New("a condition must give true or false")

func (e *expression) value(r *runner) (any, error) {
	for _, name := range e.reads {
		r.bring(name)
	}
	value, err := r.machine.Run(e.program, r.scope)
	if err != nil {
		return nil, e.failure(safeCause(err))
	}
	if value, err = canonical(value); err != nil {
		return nil, e.failure(err)
	}
	return value, nil
}

func (e *expression) text(r *runner) (string, error) {
	value, err := e.value(r)
	if err != nil {
		return "", err
	}
	return format(value)
}

func (e *expression) isTrue(r *runner) (bool, error) {
	value, err := e.value(r)
	if err != nil {
		return false, err
	}
	truth, ok := value.(bool)
	if !ok {
		return false, e.failure(errNotCondition)
	}
	return truth, nil
}

func (e *expression) failure(cause error) error {
	return fmt.Errorf("%s: %w", quote(e.source), cause)
}
