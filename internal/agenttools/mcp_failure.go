package agenttools

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/sony/gobreaker/v2"

	"github.com/flowai/flowai/internal/guard"
)

const (
	failuresToTrip = 5
	// cooldown is how long a server that has failed is left alone.
	cooldown = 10 * time.Second
)

var (
	errTooLarge = errors.New("the answer is larger than the limit")
	errTimedOut = errors.New("timed out")
)

func withTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%w: no complete answer within %s", errTimedOut, timeout))
}

// statusError is an answer that is not 2xx.
type statusError struct {
	status   int
	location string
}

func (e statusError) Error() string {
	text := strings.TrimSpace(fmt.Sprintf("the server answered %d %s", e.status, http.StatusText(e.status)))
	if e.location != "" {
		// Following it might take the secrets elsewhere.
		return fmt.Sprintf("%s: a redirect is not followed, so set url to %s if that is the server", text, e.location)
	}
	return text
}

// refusalIn finds the error with which the server itself answered. The SDK has the same type for failures of transport.
func refusalIn(err error) (*jsonrpc.Error, bool) {
	if _, failed := errors.AsType[*url.Error](err); failed {
		return nil, false
	}
	return errors.AsType[*jsonrpc.Error](err)
}

// describe leaves out the layers that the SDK and net/http put around a cause.
func describe(err error) string {
	if errors.Is(err, gobreaker.ErrOpenState) || errors.Is(err, gobreaker.ErrTooManyRequests) {
		return fmt.Sprintf("the server is taken to be down after %d failures in a row, and is tried again every %s", failuresToTrip, cooldown)
	}
	if refusal, is := refusalIn(err); is {
		return "the server refused: " + refusal.Message
	}
	failure, is := errors.AsType[*url.Error](err)
	if !is {
		return err.Error()
	}
	if _, answered := errors.AsType[statusError](err); answered || errors.Is(err, guard.ErrRefused) || errors.Is(err, errTooLarge) {
		return failure.Err.Error()
	}
	return "the connection failed: " + failure.Err.Error()
}

// isAnswer reports whether the server has said no. A 500 counts, as one customer's odd input can cause it.
func isAnswer(err error) bool {
	if answer, is := errors.AsType[statusError](err); is {
		return answer.status < http.StatusBadGateway
	}
	_, refused := refusalIn(err)
	return refused
}

// newBreaker spares customers a wait for a server that lists its tools, or did, but answers no call.
func newBreaker() *gobreaker.CircuitBreaker[*mcp.CallToolResult] {
	return gobreaker.NewCircuitBreaker[*mcp.CallToolResult](gobreaker.Settings{
		Timeout:      cooldown,
		ReadyToTrip:  func(c gobreaker.Counts) bool { return c.ConsecutiveFailures >= failuresToTrip },
		IsSuccessful: func(err error) bool { return err == nil || isAnswer(err) || errors.Is(err, errTooLarge) },
		// A turn that ran out of its own time says nothing against the server.
		IsExcluded: func(err error) bool {
			return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) ||
				errors.Is(err, guard.ErrRefused) || errors.Is(err, errSessionLost)
		},
	})
}
