package tool

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/sony/gobreaker/v2"

	"github.com/flowai/flowai/internal/guard"
)

const (
	failuresToTrip  = 5
	breakerCooldown = 10 * time.Second
)

var errHostDown = errors.New("is taken to be down")

// breakers spare customers a wait for a host that is not answering. There is
// one for each host that a definition names.
type breakers struct {
	cooldown time.Duration
	byHost   sync.Map
}

// through makes an attempt, unless the host is down.
func (b *breakers) through(u *url.URL, attempt func() error) error {
	found, known := b.byHost.Load(u.Host)
	if !known {
		found, _ = b.byHost.LoadOrStore(u.Host, gobreaker.NewCircuitBreaker[struct{}](gobreaker.Settings{
			Timeout:      b.cooldown,
			ReadyToTrip:  func(c gobreaker.Counts) bool { return c.ConsecutiveFailures >= failuresToTrip },
			IsSuccessful: func(err error) bool { return !showsHostDown(err) },
			IsExcluded:   func(err error) bool { return errors.Is(err, guard.ErrRefused) || errors.Is(err, context.Canceled) },
		}))
	}
	_, err := found.(*gobreaker.CircuitBreaker[struct{}]).Execute(func() (struct{}, error) { return struct{}{}, attempt() })
	if errors.Is(err, gobreaker.ErrOpenState) || errors.Is(err, gobreaker.ErrTooManyRequests) {
		return fmt.Errorf("%s %w after %d failures in a row, and is tried again every %s", u.Host, errHostDown, failuresToTrip, b.cooldown)
	}
	return err
}

// showsHostDown leaves out 500, which one customer's odd input can cause, and
// which must not shut the others out.
func showsHostDown(err error) bool {
	if answer, is := errors.AsType[*statusError](err); is {
		return answer.status >= http.StatusBadGateway && answer.status <= http.StatusGatewayTimeout
	}
	return isTransient(err)
}
