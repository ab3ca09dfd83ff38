// Package alerts keeps the troubles that need a person, for as long as they last, and tells people of them.
package alerts

import (
	"context"
	"errors"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
)

// Store holds alerts.
type Store interface {
	RaiseAlert(ctx context.Context, alert store.Alert) error
	ResolveAlert(ctx context.Context, key string, at time.Time) error
	Alert(ctx context.Context, key string) (store.Alert, error)
	Alerts(ctx context.Context, q store.AlertQuery) ([]store.Alert, error)
}

// Alerts is the feature.
type Alerts struct {
	Store Store
	Now   func() time.Time
}

// Keeper moves alerts from their stream to SQL, those of one key in order. The stream's events for webhooks go to deliver.
func (a Alerts) Keeper(deliver func(context.Context, choreo.Delivery[event.Notification]) (choreo.Outcome, error)) choreo.Worker {
	return choreo.Consumer[event.Notification]{
		Stream: topology.Notifications, Group: "core-notifications", Timeout: 40 * time.Second,
		Each: func(ctx context.Context, d choreo.Delivery[event.Notification]) (choreo.Outcome, error) {
			if d.Event.Happening != nil {
				return deliver(ctx, d)
			}
			return a.keep(ctx, d)
		},
	}
}

func (a Alerts) keep(ctx context.Context, d choreo.Delivery[event.Notification]) (choreo.Outcome, error) {
	alert, at := d.Event.Alert, d.Event.At
	if now := a.Now(); at.IsZero() || at.After(now) {
		at = now // an alert from the future could not be resolved
	}
	switch {
	case alert == nil || alert.Key == "":
		return choreo.Outcome{}, choreo.Permanent(errors.New("the notification holds no alert with a key"))
	case alert.Resolved:
		return choreo.Outcome{}, a.Store.ResolveAlert(ctx, alert.Key, at)
	}
	return choreo.Outcome{}, a.Store.RaiseAlert(ctx, store.Alert{Key: alert.Key, Channel: alert.Channel, Message: alert.Message, RaisedAt: at})
}
