package llm

import (
	"cmp"
	"errors"
	"time"
)

// Fault says what can be done about an [Error].
type Fault int

const (
	// Rejected will fail again as it is.
	Rejected Fault = iota
	// Transient may pass: a rate limit, an overload, or a broken connection.
	Transient
	// TooLong needs a shorter history.
	TooLong
	// Account needs a person: the key is refused, or the credit is spent.
	Account
	// BadReasoning needs the history without its reasoning items.
	BadReasoning
)

// Error is a failed call. Its message holds no key.
type Error struct {
	Fault Fault
	// Status is 0 if no answer came.
	Status  int
	Message string
	// RetryAfter is the provider's wish, if it had one.
	RetryAfter time.Duration
	// MayBeBilled is set unless it is known that the model did no work.
	MayBeBilled bool

	// summary is the message without the provider's own words, if it has any.
	summary string
	// cause is the context's error, if that ended the call.
	cause error
}

func (e *Error) Error() string { return e.Message }

// Discreet is for logs. A provider's words may quote what it was asked.
func (e *Error) Discreet() string { return cmp.Or(e.summary, e.Message) }

func (e *Error) Unwrap() error { return e.cause }

// Is reports whether an error is a failed call with that fault.
func Is(err error, fault Fault) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Fault == fault
}
