package flow

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/file"
)

const goType = `(?:<nil>|nil|bool|int|float64|string|\[\](?:int|string|interface \{\})|map\[string\]interface \{\})`

// typesOnly matches the messages of expr that name types and no value.
var typesOnly = regexp.MustCompile(`^(?:invalid operation: ` + goType + ` [-+*/%<>=]{1,2} ` + goType +
	`|invalid argument for \w+ \(type ` + goType + `\))$`)

// safeCause says why an evaluation failed without repeating any value. The
// messages of expr often hold their operands, which may be what a customer
// wrote, so only those known to be harmless are passed on.
func safeCause(err error) error {
	if own, ok := errors.AsType[functionError](err); ok {
		return own
	}
	var cause string
	if located, ok := errors.AsType[*file.Error](err); ok {
		cause = located.Message
	}
	begins := func(prefix string) bool { return strings.HasPrefix(cause, prefix) }
	switch {
	case typesOnly.MatchString(cause):
		return errors.New(cause)
	case begins("memory budget exceeded"):
		return fmt.Errorf("it costs more than the limit of %d", MaxExpressionCost)
	case begins("invalid operation: int("), begins("invalid operation: float("):
		return errors.New("the value is not a number")
	case begins("runtime error: integer divide by zero"):
		return errNotFinite
	case begins("index out of range"):
		return errors.New("the list has no item at that index")
	case begins("cannot fetch"):
		return errors.New("the value has no such field or item")
	case begins("error parsing regexp"):
		return errors.New("the pattern is not a regular expression")
	}
	return errors.New("a value is not of the type that the operation needs")
}
