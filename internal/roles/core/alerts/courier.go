package alerts

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/pager"
	"github.com/flowai/flowai/internal/store"
)

// staleAfter is how long after its end a trouble is still news to a destination that never heard of it.
const staleAfter = 24 * time.Hour

// A courier keeps one destination told. What that knows is in the database, so
// any replica can go on where another stopped, and a lease keeps two from speaking at once.
type courier struct {
	Watch
	destination pager.Destination
	holder      string

	failures int
	retryAt  time.Time
	// unrecorded has been sent, but the database does not know it yet.
	unrecorded []store.Alert
	// failure is why the latest notice could not be sent. The watch reads it.
	failure atomic.Pointer[error]
}

func (c *courier) alertKey() string { return kindDestination + "/" + c.destination.Name }

func (c *courier) round(ctx context.Context) {
	if err := c.deliver(ctx); err != nil && ctx.Err() == nil {
		c.Log.Debug("the alerts to send cannot be read", zap.Error(err))
	}
}

// deliver sends all that is due as one notice.
func (c *courier) deliver(ctx context.Context) error {
	const lease = pager.Timeout + 3*lookTimeout
	ctx, cancel := context.WithTimeout(ctx, lease-lookTimeout)
	defer cancel()
	if err := c.record(ctx); err != nil {
		return err
	}
	due, err := c.due(ctx)
	if len(due) == 0 || c.Now().Before(c.retryAt) {
		return err
	}
	if held, err := c.Store.Lease(ctx, c.alertKey(), c.holder, lease); !held {
		return err
	}
	defer c.release(ctx)
	// Another replica may have sent them since.
	if due, err = c.due(ctx); len(due) == 0 {
		return err
	}
	if err := c.destination.Send(ctx, noticeOf(c.PublicURL, due...)); err != nil {
		c.failure.Store(&err)
		c.retryAt, c.failures = c.Now().Add(choreo.Backoff(c.Interval/2, backoffLooks*c.Interval, c.failures)), c.failures+1
		c.Log.Warn("an alert was not sent, and will be tried again", zap.String("destination", c.destination.Name), zap.Error(err))
		return nil
	}
	c.recovered()
	c.unrecorded = due
	return c.record(ctx)
}

func (c *courier) due(ctx context.Context) ([]store.Alert, error) {
	now := c.Now()
	due, err := c.Store.UntoldAlerts(ctx, c.destination.Name, now.Add(-settleLooks*c.Interval), now.Add(-staleAfter))
	if err != nil {
		return nil, err
	}
	// A destination could hear of its own failure only when that is over.
	if due = slices.DeleteFunc(due, func(a store.Alert) bool { return a.Key == c.alertKey() }); len(due) == 0 {
		c.recovered()
	}
	return due, nil
}

func (c *courier) recovered() {
	c.failures, c.retryAt = 0, time.Time{}
	c.failure.Store(nil)
}

// record goes on through a shutdown, or the next start would send the notice again.
func (c *courier) record(ctx context.Context) error {
	if c.unrecorded == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lookTimeout)
	defer cancel()
	err := c.Store.MarkAlertsTold(ctx, c.destination.Name, c.unrecorded)
	if err == nil {
		c.unrecorded = nil
	}
	return err
}

func (c *courier) release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if c.unrecorded == nil {
		_, _ = c.Store.Lease(ctx, c.alertKey(), c.holder, 0) // otherwise it runs out
	}
}

type couriers []*courier

// failing is a lookout, whose alerts the console and the other destination show.
func (all couriers) failing(context.Context, openAlerts) (troubles []store.Alert, _ error) {
	for _, c := range all {
		if failure := c.failure.Load(); failure != nil {
			troubles = append(troubles, store.Alert{
				Key: c.alertKey(), Params: map[string]string{"cause": (*failure).Error(), "setting": c.destination.Setting},
				Message: fmt.Sprintf("Alerts cannot be sent by %s, and wait (%v). Check %s, and try it with `flowai alerts test`.", c.destination.Name, *failure, c.destination.Setting),
			})
		}
	}
	return troubles, nil
}
