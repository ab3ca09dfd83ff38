package alerts

import (
	"context"
	"encoding/base64"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Register adds the routes.
func (a Alerts) Register(api rest.API) {
	rest.Handle(api, rest.Route{ID: "listAlerts", Method: http.MethodGet, Path: "/alerts", Summary: "List the troubles that need a person, newest first", Role: store.RoleSupervisor}, a.list)
	rest.Handle(api, rest.Route{ID: "resolveAlert", Method: http.MethodPost, Path: "/alerts/{id}/resolve", Summary: "Close an alert; it opens again if its cause is met again", Role: store.RoleSupervisor}, a.resolve)
}

// Alert is trouble that needs a person.
type Alert struct {
	ID         string            `json:"id"`
	Key        string            `json:"key" doc:"Names the trouble, such as paused/CHANNEL."`
	Kind       string            `json:"kind" doc:"What begins the key."`
	Subject    string            `json:"subject,omitempty" doc:"The rest of the key."`
	Channel    string            `json:"channel,omitempty"`
	Message    string            `json:"message" doc:"In English."`
	Params     map[string]string `json:"params,omitempty" doc:"The figures of the message, for wording it in another language."`
	Path       string            `json:"path" doc:"The console's page on which to look into it."`
	RaisedAt   time.Time         `json:"raisedAt"`
	ResolvedAt time.Time         `json:"resolvedAt,omitzero" required:"false"`
}

func present(row store.Alert) Alert {
	// A key has slashes, so it cannot stand in a path as it is.
	alert := Alert{
		ID: base64.RawURLEncoding.EncodeToString([]byte(row.Key)), Key: row.Key, Channel: row.Channel,
		Message: row.Message, Params: row.Params, Path: pathOf(row.Key), RaisedAt: row.RaisedAt.UTC(),
	}
	alert.Kind, alert.Subject = split(row.Key)
	if row.ResolvedAt != nil {
		alert.ResolvedAt = row.ResolvedAt.UTC()
	}
	return alert
}

type alertQuery struct {
	rest.Paging
	Status string `query:"status" enum:"open,resolved,all" default:"open"`
}

func (a Alerts) list(ctx context.Context, in *alertQuery) (rest.Page[Alert], error) {
	var resolved *bool
	if in.Status != "all" {
		resolved = new(in.Status == "resolved")
	}
	return rest.List(in.Paging, func(after store.AlertPosition, limit int) ([]store.Alert, error) {
		return a.Store.Alerts(ctx, store.AlertQuery{Resolved: resolved, After: after, Limit: limit})
	}, func(row store.Alert) (Alert, store.AlertPosition) {
		return present(row), store.AlertPosition{RaisedAt: row.RaisedAt, Key: row.Key}
	})
}

type alertPath struct {
	ID string `path:"id"`
}

func (a Alerts) resolve(ctx context.Context, path *alertPath) (Alert, error) {
	key, err := base64.RawURLEncoding.DecodeString(path.ID)
	if err != nil {
		return Alert{}, store.ErrNotFound
	}
	if err := a.Store.ResolveAlert(ctx, string(key), a.Now()); err != nil {
		return Alert{}, err
	}
	row, err := a.Store.Alert(ctx, string(key))
	return present(row), err
}
