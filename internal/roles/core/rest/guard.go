package rest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"

	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

// requestTimeout is when a request gives up on a silent database.
const requestTimeout = 15 * time.Second

// Gate knows who makes a request. Its refusals are made by [Refuse].
type Gate interface {
	// CheckOrigin refuses a change that a browser asks for on behalf of another site.
	CheckOrigin(r *http.Request) error
	Identify(ctx context.Context, r *http.Request) (Caller, error)
	Audit(ctx context.Context, entry store.AuditEntry)
}

// Exchange is what a handler may need of HTTP beyond its typed input and output.
type Exchange struct {
	Request *http.Request
	// Address is the client's, as far as trusted proxies tell.
	Address string
	// Header is the answer's.
	Header http.Header
	// Target and Detail go to the audit log. Target is the path, unless the handler knows better.
	Target, Detail string
}

type exchangeKey struct{}

// ExchangeOf is the exchange that a handler is serving.
func ExchangeOf(ctx context.Context) *Exchange { return ctx.Value(exchangeKey{}).(*Exchange) }

// guard lets through the callers that a route is for, before any of their input is read.
func (a API) guard(route Route) func(huma.Context, func(huma.Context)) {
	return func(c huma.Context, next func(huma.Context)) {
		ctx, cancel := context.WithTimeout(c.Context(), max(route.Timeout, requestTimeout))
		defer cancel()
		raw := humaecho.UnwrapV4(c)
		exchange := &Exchange{Request: raw.Request(), Address: raw.RealIP(), Header: raw.Response().Header(), Target: strings.TrimPrefix(raw.Request().URL.Path, prefix)}
		exchange.Header.Set("Cache-Control", "no-store")
		caller, err := a.admit(ctx, route, exchange.Request)
		if err != nil {
			a.writeProblem(ctx, raw.Response(), err)
			return
		}
		next(huma.WithContext(c, context.WithValue(context.WithValue(ctx, exchangeKey{}, exchange), callerKey{}, caller)))
	}
}

func (a API) admit(ctx context.Context, route Route, r *http.Request) (Caller, error) {
	if err := a.gate.CheckOrigin(r); err != nil || route.Role == Anybody {
		return Caller{}, err
	}
	caller, err := a.gate.Identify(ctx, r)
	switch {
	case err != nil:
	case !caller.AtLeast(route.role()):
		err = Forbid(fmt.Sprintf("this needs the role %s, and yours is %s", route.role(), caller.Role))
	case route.Personal && caller.UserID == "":
		err = Forbid("this is for a user who has logged in, and not for a key")
	case !caller.HasScope(route.scope()):
		err = Forbid("this needs a key with the scope " + route.scope())
	default:
		telemetry.TrustCaller(ctx)
	}
	return caller, err
}

func (a API) writeProblem(ctx context.Context, w http.ResponseWriter, err error) {
	problem := a.problem(ctx, err)
	if problem.GetStatus() == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(problem.GetStatus())
	_ = json.NewEncoder(w).Encode(problem) // fails only if the caller has left
}

// audit records a change that has been made. Routes for anybody have no caller to name, and record their own.
func (a API) audit(ctx context.Context, route Route) {
	if (route.changes() || route.Audited) && !route.Unaudited && route.Role != Anybody {
		x := ExchangeOf(ctx)
		a.gate.Audit(ctx, store.AuditEntry{Actor: CallerOf(ctx).Actor(), Action: route.ID, Target: x.Target, Detail: x.Detail, Address: x.Address})
	}
}
