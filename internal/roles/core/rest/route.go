package rest

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/store"
)

// Anybody is the Role of a route that needs no credentials.
const Anybody = "anybody"

// SessionCookie is the name of the console's cookie.
const SessionCookie = "flowai_session"

// Route describes an operation.
type Route struct {
	ID, Method, Path, Summary string
	// Role is the least that may call it. By default, an admin.
	Role string
	// Personal refuses keys: the route is about the user who calls it.
	Personal bool
	// Unaudited keeps a change that is frequent and harmless out of the audit log.
	Unaudited bool
	// Audited puts a read in it, such as an export of personal data.
	Audited bool
	// Status is that of success, 200 by default. MaxBody is 1 MiB by default.
	Status  int
	MaxBody int64
	// Timeout is for a route that waits on more than the database.
	Timeout time.Duration
}

func (r Route) role() string { return cmp.Or(r.Role, store.RoleAdmin) }

func (r Route) changes() bool { return r.Method != http.MethodGet }

// scope is what a key that has scopes needs: the path's first word, and whether the route reads or writes.
func (r Route) scope() string {
	area, _, _ := strings.Cut(strings.TrimPrefix(r.Path, "/"), "/")
	if r.changes() {
		return area + ":write"
	}
	return area + ":read"
}

// Scopes lists all that a key can be given. It is complete once every route has been added.
func (a API) Scopes() []string { return slices.Sorted(maps.Keys(a.scopes)) }

func securitySchemes() map[string]*huma.SecurityScheme {
	return map[string]*huma.SecurityScheme{
		"apiKey":  {Type: "http", Scheme: "bearer", Description: "A key with at least the operation's x-role and, if it has scopes, the one named."},
		"session": {Type: "apiKey", In: "cookie", Name: SessionCookie, Description: "The log-in of a user with at least the operation's x-role."},
	}
}

// operation guards a route, and says in the OpenAPI document how.
func (a API) operation(route Route) huma.Operation {
	operation := huma.Operation{
		OperationID: route.ID, Method: route.Method, Path: route.Path, Summary: route.Summary,
		DefaultStatus: route.Status, MaxBodyBytes: route.MaxBody,
		Middlewares: huma.Middlewares{a.guard(route)}, Extensions: map[string]any{"x-role": route.role()},
	}
	switch {
	case route.Role == Anybody:
		operation.Security = []map[string][]string{{}}
	case route.Personal:
		operation.Security = []map[string][]string{{"session": {}}}
	default:
		operation.Security = []map[string][]string{{"session": {}}, {"apiKey": {route.scope()}}}
		a.scopes[route.scope()] = true
	}
	return operation
}
