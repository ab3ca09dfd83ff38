// Package rest holds the conventions of the API: its keys, errors and pages.
package rest

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/store"
)

// requestTimeout is when a request gives up on a silent database.
const requestTimeout = 15 * time.Second

// Keys checks credentials.
type Keys interface {
	APIKeyBySecret(ctx context.Context, secret string) (store.APIKey, error)
}

// API is the routes under /api/v1. All of them need a key.
type API struct {
	huma huma.API
	log  *zap.Logger
}

// New mounts the API, and its description at /api/openapi.json.
func New(e *echo.Echo, keys Keys, version string, log *zap.Logger) API {
	config := huma.DefaultConfig("flowai", version)
	// Huma's documentation page loads scripts from elsewhere, and its hooks add a field to every answer.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "/api/openapi", "", "", nil
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"apiKey": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"apiKey": {}}}

	api := API{huma: huma.NewGroup(humaecho.NewV4(e, config), "/api/v1"), log: log}
	api.huma.UseMiddleware(func(c huma.Context, next func(huma.Context)) {
		ctx, cancel := context.WithTimeout(c.Context(), requestTimeout)
		defer cancel()
		scheme, secret, _ := strings.Cut(c.Header("Authorization"), " ")
		key, err := store.APIKey{}, store.ErrNotFound
		if strings.EqualFold(scheme, "Bearer") {
			key, err = keys.APIKeyBySecret(ctx, strings.TrimSpace(secret))
		}
		switch {
		case err == nil:
			next(huma.WithContext(c, context.WithValue(ctx, callerKey{}, Caller{Name: key.Name, Role: key.Role})))
		case errors.Is(err, store.ErrNotFound):
			c.SetHeader("WWW-Authenticate", "Bearer")
			_ = huma.WriteErr(api.huma, c, http.StatusUnauthorized, "send \"Authorization: Bearer KEY\" with a key from `flowai apikey create`")
		default:
			problem := api.problem(err)
			_ = huma.WriteErr(api.huma, c, problem.GetStatus(), problem.Error())
		}
	})
	return api
}

// Route describes an operation.
type Route struct {
	ID, Method, Path, Summary string
	// Role is the least that may call it. By default, an admin.
	Role string
	// Unaudited keeps a change that is frequent and harmless out of the audit log.
	Unaudited bool
	// Status is that of success, 200 by default. MaxBody is 1 MiB by default.
	Status  int
	MaxBody int64
}

type answer[T any] struct{ Body T }

// Handle adds an operation whose result is the body of the answer.
func Handle[In, Out any](api API, route Route, handler func(context.Context, *In) (Out, error)) {
	operation := huma.Operation{
		OperationID: route.ID, Method: route.Method, Path: route.Path, Summary: route.Summary,
		DefaultStatus: route.Status, MaxBodyBytes: route.MaxBody,
	}
	huma.Register(api.huma, operation, func(ctx context.Context, in *In) (*answer[Out], error) {
		out, err := handler(ctx, in)
		if err != nil {
			return nil, api.problem(err)
		}
		return &answer[Out]{out}, nil
	})
}

// problem keeps the causes of our own failures in the log, out of the answer.
func (a API) problem(err error) huma.StatusError {
	if problem, ok := errors.AsType[huma.StatusError](err); ok {
		return problem
	}
	if errors.Is(err, store.ErrNotFound) {
		return huma.Error404NotFound("nothing has this id")
	}
	a.log.Error("an API request failed", zap.Error(err))
	return huma.Error503ServiceUnavailable("the database or Redis did not answer as it should; try again")
}
