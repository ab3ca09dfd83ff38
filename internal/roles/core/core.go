// Package core serves the REST API and keeps the records that are not messages.
// Each feature is a sub-package.
package core

import (
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/roles/core/chats"
	"github.com/flowai/flowai/internal/roles/core/deadletters"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Core is the role.
type Core struct {
	Store   *store.Store
	Bus     deadletters.Replayer
	Version string
	Log     *zap.Logger
	Now     func() time.Time
}

// Routes adds the API and its OpenAPI document.
func (c Core) Routes(e *echo.Echo) {
	api := rest.New(e, c.Store, c.Version, c.Log)
	chats.Register(api, c.Store, c.Now)
	deadletters.Register(api, c.Store, c.Bus)
}

// Workers returns its consumers.
func (c Core) Workers() []choreo.Worker {
	return []choreo.Worker{deadletters.Keeper(c.Store)}
}
