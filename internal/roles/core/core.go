// Package core serves the REST API and keeps the records that are not messages.
// Each feature is a sub-package.
package core

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/roles/core/chats"
	"github.com/flowai/flowai/internal/roles/core/deadletters"
	"github.com/flowai/flowai/internal/roles/core/flows"
	"github.com/flowai/flowai/internal/roles/core/records"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/roles/core/sessions"
	"github.com/flowai/flowai/internal/store"
)

// Core is the role.
type Core struct {
	Store   *store.Store
	Bus     *choreo.Bus
	Catalog sessions.Catalog
	// Retention is how long records of turns and tool runs are kept.
	Retention time.Duration
	Version   string
	Log       *zap.Logger
	Now       func() time.Time
}

// Routes adds the API and its OpenAPI document.
func (c Core) Routes(e *echo.Echo) {
	api := rest.New(e, c.Store, c.Version, c.Log)
	chats.Register(api, c.Store, c.Now)
	flows.Register(api, c.Store, c.Bus)
	sessions.Sessions{Store: c.Store, Bus: c.Bus, Catalog: c.Catalog, Now: c.Now}.Register(api)
	deadletters.Register(api, c.Store, c.Bus)
}

// Workers returns its consumers.
func (c Core) Workers() []choreo.Worker {
	return append(records.Keepers(c.Store), deadletters.Keeper(c.Store))
}

// Prune deletes old records until ctx ends.
func (c Core) Prune(ctx context.Context) { records.Prune(ctx, c.Store, c.Retention, c.Now, c.Log) }
