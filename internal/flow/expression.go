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
	reads   []string     // the names that it uses
	local   string       // the name, if any, that stands for runner.local
	profile bool         // whether it may read the contact's fields or tags
	kind    reflect.Kind // of its result; Interface if known only when run
}

var errNotCondition = errors.New("a condition must give true or false")

func (e *expression) value(r *runner) (any, error) {
	if err := r.bring(e); err != nil {
		return nil, err
	}
	value, err := r.machine.Run(e.program, r.names)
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
