// Package audit serves the audit log.
package audit

import (
	"context"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store reads the log.
type Store interface {
	AuditLog(ctx context.Context, q store.AuditQuery) ([]store.AuditEntry, error)
}

// AuditEntry is a change, a log-in, or a failed attempt at one.
type AuditEntry struct { //nolint:revive // its name is that of its schema
	ID      string    `json:"id"`
	At      time.Time `json:"at"`
	Actor   string    `json:"actor" doc:"A user's e-mail address, key:NAME, or cli. Empty for a failed log-in."`
	Action  string    `json:"action" doc:"The operation's id, logInFailed or logInThrottled."`
	Target  string    `json:"target" doc:"The request's path, or the user or key concerned."`
	Detail  string    `json:"detail,omitempty" doc:"What a user or key was given."`
	Address string    `json:"address" doc:"The client's. Empty for the command line."`
}

type query struct {
	rest.Paging
	Actor  string `query:"actor"`
	Action string `query:"action"`
}

// Register adds the route.
func Register(api rest.API, s Store) {
	route := rest.Route{ID: "listAudit", Method: http.MethodGet, Path: "/audit", Summary: "List who changed what, and who logged in, newest first"}
	rest.Handle(api, route, func(ctx context.Context, q *query) (rest.Page[AuditEntry], error) {
		return rest.List(q.Paging, func(before string, limit int) ([]store.AuditEntry, error) {
			return s.AuditLog(ctx, store.AuditQuery{Actor: q.Actor, Action: q.Action, BeforeID: before, Limit: limit})
		}, func(e store.AuditEntry) (AuditEntry, string) {
			return AuditEntry{ID: e.ID, At: e.CreatedAt.UTC(), Actor: e.Actor, Action: e.Action, Target: e.Target, Detail: e.Detail, Address: e.Address}, e.ID
		})
	})
}
