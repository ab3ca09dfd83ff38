// Package rest holds the conventions of the API: who may call a route, its errors and its pages.
package rest

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

const prefix = "/api/v1"

// API is the routes under /api/v1.
type API struct {
	huma huma.API
	gate Gate
	// scopes are those of the routes added so far.
	scopes map[string]bool
	log    *zap.Logger
}

// New mounts the API, and its description at /api/openapi.json.
func New(e *echo.Echo, gate Gate, version string, log *zap.Logger) API {
	config := huma.DefaultConfig("flowai", version)
	// Huma's documentation page loads scripts from elsewhere, and its hooks add a field to every answer.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "/api/openapi", "", "", nil
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaNames{}.of)
	config.Components.SecuritySchemes = securitySchemes()
	config.Transformers = append(config.Transformers, withholdBodies)
	return API{huma: huma.NewGroup(humaecho.NewV4(e, config), prefix), gate: gate, scopes: map[string]bool{}, log: log}
}

// Document describes the routes added so far.
func (a API) Document() *huma.OpenAPI { return a.huma.OpenAPI() }

type answer[T any] struct{ Body T }

// Handle adds an operation whose result is the body of the answer.
func Handle[In, Out any](api API, route Route, handler func(context.Context, *In) (Out, error)) {
	huma.Register(api.huma, api.operation(route), func(ctx context.Context, in *In) (*answer[Out], error) {
		out, err := handler(ctx, in)
		if err != nil {
			return nil, api.problem(ctx, err)
		}
		api.audit(ctx, route)
		return &answer[Out]{out}, nil
	})
}

// Do adds an operation that answers 204, with no body.
func Do[In any](api API, route Route, handler func(context.Context, *In) error) {
	route.Status = http.StatusNoContent
	huma.Register(api.huma, api.operation(route), func(ctx context.Context, in *In) (*struct{}, error) {
		if err := handler(ctx, in); err != nil {
			return nil, api.problem(ctx, err)
		}
		api.audit(ctx, route)
		return &struct{}{}, nil
	})
}

// problem keeps the causes of our own failures in the log, out of the answer.
func (a API) problem(ctx context.Context, err error) huma.StatusError {
	if problem, ok := errors.AsType[huma.StatusError](err); ok {
		return problem
	}
	if errors.Is(err, store.ErrNotFound) {
		return huma.Error404NotFound("nothing has this id")
	}
	// A client that hangs up, as a browser does on leaving a page, is no failure of ours.
	if !errors.Is(ctx.Err(), context.Canceled) {
		a.log.Error("an API request failed", telemetry.IDs(ctx), zap.Error(err))
	}
	return huma.Error503ServiceUnavailable("the database or Redis did not answer as it should; try again")
}

// withholdBodies keeps huma from quoting a body that it refuses, which may hold a password or a token.
func withholdBodies(_ huma.Context, _ string, body any) (any, error) {
	if problem, ok := body.(*huma.ErrorModel); ok {
		for _, detail := range problem.Errors {
			if detail != nil && strings.HasPrefix(detail.Location, "body") {
				detail.Value = nil
			}
		}
	}
	return body, nil
}
