// Package forms is core's part in WhatsApp Flows: the keys of the data endpoint,
// the record of its exchanges, the actions that they defer, and the forms' health.
package forms

import (
	"context"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/form"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/roles/core/records"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

const (
	pruneInterval = 10 * time.Minute
	// deferredTimeout only catches a hang: each call has its own limit.
	deferredTimeout = time.Hour
	// sqlTimeout is when a silent database counts as away.
	sqlTimeout = 20 * time.Second
)

// Store holds keys and records.
type Store interface {
	FormKeys(ctx context.Context, phoneNumberID string) (map[string]string, error)
	ChangeFormKeys(ctx context.Context, phoneNumberID string, change func(keys map[string]string)) error
	SaveFormLogs(ctx context.Context, records []store.Record[event.WAFlowLog]) error
	FormLogs(ctx context.Context, q store.FormLogQuery) ([]store.FormLog, error)
	Unseal(owner string, sealed []byte) ([]byte, error)
	NoteDeferred(ctx context.Context, id string, done int) error
	PruneFormLogs(ctx context.Context, before time.Time) error
}

// Bus takes outside events, once for each id.
type Bus interface {
	Notify(ctx context.Context, id, key string, mail *choreo.Mail) error
}

// Forms is the feature.
type Forms struct {
	Store     Store
	Bus       Bus
	Channels  rest.ChannelFinder
	Graph     *meta.Graph
	Caller    form.Caller
	PublicURL string
	Retention time.Duration
	Log       *zap.Logger
	Now       func() time.Time
}

// Register adds the routes.
func (f Forms) Register(api rest.API) {
	rest.Handle(api, rest.Route{ID: "registerFormKey", Method: http.MethodPost, Path: "/channels/{name}/form-key", Summary: "Make a key for WhatsApp Flows, and register it with Meta"}, f.registerKey)
	rest.Handle(api, rest.Route{ID: "getFormSetup", Method: http.MethodGet, Path: "/channels/{name}/form-key", Summary: "Tell whether a channel has a key for WhatsApp Flows"}, f.setup)
	rest.Handle(api, rest.Route{ID: "listFormLogs", Method: http.MethodGet, Path: "/form-logs", Summary: "List the exchanges and health events of WhatsApp Flows, newest first"}, f.list)
}

// Workers returns the two consumers of stream:wa-flow-logs.
func (f Forms) Workers() []choreo.Worker {
	return []choreo.Worker{
		records.Keeper(topology.WAFlowLogs, "core-wa-flow-logs", f.Store.SaveFormLogs),
		choreo.Consumer[event.WAFlowLog]{Stream: topology.WAFlowLogs, Group: "core-wa-flow-deferred", Each: f.followUp, Timeout: deferredTimeout},
	}
}

type delivery = choreo.Delivery[event.WAFlowLog]

func (f Forms) followUp(ctx context.Context, d delivery) (choreo.Outcome, error) {
	switch {
	case d.Event.Kind == event.FormHealth:
		return f.judgeHealth(ctx, d)
	case d.Event.Deferred > 0:
		return choreo.Outcome{}, f.runDeferred(ctx, d)
	}
	return choreo.Outcome{}, nil
}

// newest stores the delivery, which the other group may not have yet, and returns the newest record that q selects.
func (f Forms) newest(ctx context.Context, d delivery, q store.FormLogQuery) (store.FormLog, error) {
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	if err := f.Store.SaveFormLogs(ctx, []store.Record[event.WAFlowLog]{{ID: d.ID, Event: d.Event}}); err != nil {
		return store.FormLog{}, err
	}
	q.Limit = 1
	logs, err := f.Store.FormLogs(ctx, q)
	if len(logs) == 0 {
		return store.FormLog{}, err
	}
	return logs[0], err
}

// Prune deletes records as they pass the retention, until ctx ends.
func (f Forms) Prune(ctx context.Context) {
	ticker := time.NewTicker(pruneInterval)
	defer ticker.Stop()
	for {
		if err := f.Store.PruneFormLogs(ctx, f.Now().Add(-f.Retention)); err != nil && ctx.Err() == nil {
			f.Log.Warn("cannot delete old records of forms; will try again", zap.Error(err))
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
