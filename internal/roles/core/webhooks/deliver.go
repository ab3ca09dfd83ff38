package webhooks

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	// patience counts from the event and not from its first try, which bounds what Redis holds.
	patience = 24 * time.Hour

	// An event backs off by its own failures, and its webhook's gate by those in a row of any event.
	firstRetry   = time.Second
	longestRetry = 10 * time.Minute
	longestShut  = time.Minute

	firstEarlyWait   = 100 * time.Millisecond
	longestEarlyWait = 30 * time.Second
	// busyShut makes events queue at the gate while an endpoint has all the calls that it may.
	busyShut = 100 * time.Millisecond
)

// Delivery is an entry of stream:notifications that has a Happening.
type Delivery = choreo.Delivery[event.Notification]

// tries is an event's progress.
type tries struct {
	Failures int    `json:"failures,omitempty"`
	Cause    string `json:"cause,omitempty"`
	// GivenUp is found only by a replayed dead letter, which is then patient again from ReplayedAt.
	GivenUp    bool      `json:"givenUp,omitempty"`
	ReplayedAt time.Time `json:"replayedAt,omitzero"`
}

func (t tries) encode() []byte {
	encoded, _ := json.Marshal(t) // only numbers, text and a time of today
	return encoded
}

// Deliver makes at most one call.
func (w *Webhooks) Deliver(ctx context.Context, d Delivery) (choreo.Outcome, error) {
	name := d.Event.Happening.Webhook
	webhook, err := w.Catalog.Webhook(ctx, name)
	if errors.Is(err, catalog.ErrUnknown) {
		return w.over(name, w.Now(), false), nil // it was deleted
	} else if err != nil {
		return choreo.Outcome{}, err
	}
	var t tries
	if len(d.Progress) > 0 {
		_ = json.Unmarshal(d.Progress, &t) // at worst it starts afresh
	}
	if t.GivenUp {
		t = tries{Failures: 1, ReplayedAt: w.Now()}
	}
	if w.Now().Sub(cmp.Or(t.ReplayedAt, d.Event.At)) > patience {
		return choreo.Outcome{}, giveUp(d, t)
	}

	if !w.endpoints.enter(name) {
		return choreo.Outcome{Wait: time.Millisecond, Shut: &choreo.Closure{Gate: name, For: busyShut}}, nil
	}
	defer w.endpoints.leave(name)
	gate := &choreo.Gate{Name: name, PerSecond: cmp.Or(webhook.EventsPerSecond, resource.DefaultEventsPerSecond)}
	if err := d.Checkpoint(choreo.Outcome{Through: gate, Progress: t.encode()}); err != nil {
		return choreo.Outcome{}, err
	}
	return w.try(ctx, d, webhook, t)
}

func (w *Webhooks) try(ctx context.Context, d Delivery, webhook *resource.Webhook, t tries) (choreo.Outcome, error) {
	n, err := w.newsOf(ctx, d)
	if err != nil || n.void {
		return choreo.Outcome{}, err
	}
	if n.early {
		return choreo.Outcome{Wait: choreo.Backoff(firstEarlyWait, longestEarlyWait, d.Waits)}, nil
	}
	if allowed, err := w.mayHear(ctx, webhook, n.queues); !allowed {
		return choreo.Outcome{}, err
	}
	body, err := json.Marshal(struct {
		Type      string    `json:"type"`
		Timestamp time.Time `json:"timestamp"`
		Data      any       `json:"data"`
	}{d.Event.Happening.Type, d.Event.At.UTC(), n.data})
	if err != nil {
		return choreo.Outcome{}, choreo.Permanent(err)
	}

	began := w.Now()
	calling, call := telemetry.StartCall(ctx, telemetry.Webhook, webhook.Name)
	retryAfter, err := w.post(calling, webhook, n.id, body)
	call.End(err == nil)
	switch {
	case err == nil:
		return w.over(webhook.Name, began, t.Failures > 0), nil
	case ctx.Err() != nil:
		return choreo.Outcome{}, ctx.Err() // it says nothing of the endpoint
	}
	t.Failures, t.Cause = t.Failures+1, err.Error()
	return w.failed(ctx, webhook.Name, began, t, min(retryAfter, longestRetry)), nil
}

// over finishes an event, and resolves its webhook's alert if there may be one.
func (w *Webhooks) over(name string, began time.Time, hadFailed bool) (outcome choreo.Outcome) {
	if w.endpoints.succeeded(name, began) || hadFailed {
		outcome.Emit = w.alert(name, event.Alert{Resolved: true})
	}
	return outcome
}

func (w *Webhooks) failed(ctx context.Context, name string, began time.Time, t tries, retryAfter time.Duration) choreo.Outcome {
	streak := w.endpoints.failed(name, began, w.Now())
	outcome := choreo.Outcome{
		Wait: max(retryAfter, choreo.Backoff(firstRetry, longestRetry, t.Failures-1)), Progress: t.encode(),
		Shut: &choreo.Closure{Gate: name, For: max(retryAfter, choreo.Backoff(firstRetry, longestShut, streak-1))},
	}
	w.Log.Warn("a webhook failed and will be tried again", telemetry.IDs(ctx), zap.String("webhook", name), zap.String("cause", t.Cause), zap.Duration("after", outcome.Wait))
	// One failure alone is not worth a person's time.
	if t.Failures > 1 || streak > 1 {
		outcome.Emit = w.alert(name, event.Alert{Message: fmt.Sprintf("The webhook %s is failing, and its events wait for up to a day: %s", name, t.Cause)})
	}
	return outcome
}

func (w *Webhooks) alert(name string, alert event.Alert) []choreo.Output {
	// No lane of events has a key like this, for a name holds no colon.
	alert.Key = "webhook:" + name
	return []choreo.Output{choreo.To(topology.Notifications, alert.Key, event.Notification{Alert: &alert, At: w.Now().UTC()})}
}

func giveUp(d Delivery, t tries) error {
	t.GivenUp = true
	if err := d.Checkpoint(choreo.Outcome{Progress: t.encode()}); err != nil {
		return err
	}
	h := d.Event.Happening
	return choreo.Permanent(fmt.Errorf("the webhook %s did not get a %s event within a day: %s", h.Webhook, h.Type, cmp.Or(t.Cause, "its turn never came")))
}
