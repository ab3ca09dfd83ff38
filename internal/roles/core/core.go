// Package core serves the REST API and keeps the records that are not messages.
// Each feature is a sub-package.
package core

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/password"
	"github.com/flowai/flowai/internal/realtime"
	"github.com/flowai/flowai/internal/roles/core/auth"
	"github.com/flowai/flowai/internal/roles/core/channels"
	"github.com/flowai/flowai/internal/roles/core/chats"
	"github.com/flowai/flowai/internal/roles/core/deadletters"
	"github.com/flowai/flowai/internal/roles/core/flows"
	"github.com/flowai/flowai/internal/roles/core/helpdesk"
	"github.com/flowai/flowai/internal/roles/core/livemap"
	"github.com/flowai/flowai/internal/roles/core/records"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/roles/core/sessions"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/tool"
)

// Tools makes calls to a business's own systems.
type Tools interface {
	Run(ctx context.Context, t *tool.Tool, call tool.Call) tool.Result
}

// Core is the role.
type Core struct {
	Store   *store.Store
	Bus     *choreo.Bus
	Catalog *catalog.Catalog
	Files   *media.Files
	Graph   *meta.Graph
	Tools   Tools
	AI      AI
	Alerts  Alerts
	// OutboundAllow lists the hosts and networks that webhooks may call though they are not public.
	OutboundAllow []string
	// ReadAsChannel asks Meta with a channel's current token.
	ReadAsChannel channels.Reader
	// PublicURL may be empty.
	PublicURL string
	// DevToken logs in as the dev admin. Only `flowai dev` has one.
	DevToken string
	// Retention is how long records of turns and tool runs are kept.
	Retention time.Duration
	// Limits say how long everything else about people is kept.
	Limits store.Retention
	// Timezone is the business's.
	Timezone string
	Version  string
	Log      *zap.Logger
	Now      func() time.Time
}

// A feature is what one sub-package adds to the role. Any field may be empty.
type feature struct {
	routes     func(rest.API)
	workers    []choreo.Worker
	background func(context.Context)
}

// Parts is what a process must run for the role.
type Parts struct {
	// Routes adds the API and its OpenAPI document.
	Routes     func(*echo.Echo)
	Workers    []choreo.Worker
	Background []func(context.Context)
	// Close is called once HTTP has stopped.
	Close func()

	api func(*echo.Echo) rest.API
}

// Parts puts the features together.
func (c Core) Parts() (parts Parts) {
	// The hub asks the gate who may connect, and the gate has the hub disconnect them.
	var gate *auth.Auth
	authorize := func(r *http.Request) ([]string, error) { return gate.Authorize(r) }
	hub := realtime.New(realtime.Options{Name: deskHub, Bus: c.Bus, Authorize: authorize, Log: c.Log})
	desk := helpdesk.New(helpdesk.Options{
		Store: c.Store, Catalog: c.Catalog, Bus: c.Bus, Consoles: hub, Log: c.Log, Now: c.Now,
		Summaries: c.AI.Summaries, DefaultModel: c.AI.Model != "",
	})
	gate = auth.New(auth.Options{
		Store: c.Store, Catalog: c.Catalog, Desk: desk, Sockets: hub, Passwords: password.NewHasher(),
		PublicURL: c.PublicURL, DevToken: c.DevToken, Log: c.Log, Now: c.Now,
	})
	parts.Close = hub.Close
	features := []feature{
		{background: hub.Run}, {background: gate.Watch}, c.access(gate),
		{routes: desk.Register, workers: []choreo.Worker{desk.Worker()}, background: desk.Run},
		{routes: func(api rest.API) { chats.Register(api, c.Store, c.Now) }},
		{routes: func(api rest.API) { flows.Register(api, c.Store, c.Bus) }},
		{routes: sessions.Sessions{Store: c.Store, Bus: c.Bus, Catalog: c.Catalog, Desk: desk, Now: c.Now}.Register},
		{routes: deadletters.Letters{Store: c.Store, Bus: c.Bus}.Register, workers: []choreo.Worker{deadletters.Keeper(c.Store)}},
		{routes: livemap.Surveyor{Store: c.Store, Bus: c.Bus}.Register},
		{workers: records.Keepers(c.Store), background: func(ctx context.Context) { records.Prune(ctx, c.Store, c.Retention, c.Now, c.Log) }},
		c.privacy(desk), c.reports(),
		c.search(), c.resources(), c.previews(), c.tools(), c.timeline(), c.knowledge(), c.webhooks(desk), c.ai(desk),
		c.alerts(), c.files(), c.templates(), c.forms(), c.comments(), c.campaigns(), c.notices(), c.lists(),
		c.trials(), c.imports(),
	}
	for _, f := range features {
		if parts.Workers = append(parts.Workers, f.workers...); f.background != nil {
			parts.Background = append(parts.Background, f.background)
		}
	}
	parts.Routes = func(e *echo.Echo) {
		e.GET("/api/socket.io/", echo.WrapHandler(hub))
		parts.api(e)
	}
	parts.api = func(e *echo.Echo) rest.API {
		api := rest.New(e, gate, c.Version, c.Log)
		for _, f := range features {
			if f.routes != nil {
				f.routes(api)
			}
		}
		return api
	}
	return parts
}
