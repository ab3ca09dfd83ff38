package main

import (
	"context"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/agenttools"
	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/inference"
	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/roles/core"
	"github.com/flowai/flowai/internal/roles/engine"
	"github.com/flowai/flowai/internal/roles/orchestrator"
	"github.com/flowai/flowai/internal/server"
	"github.com/flowai/flowai/internal/store"
)

func roleNames() []string {
	return []string{topology.RoleMetaAPI, topology.RoleIGAPI, topology.RoleWebchat, topology.RoleOrchestrator, topology.RoleEngine, topology.RoleAgent, topology.RoleCore}
}

// wiring is a server in the making, with the parts that its roles share.
type wiring struct {
	*process
	server.Server
	resources *catalog.Catalog
	graph     *meta.Graph
	files     *media.Files
	models    *inference.Service
	toolbox   *agenttools.Toolbox
}

func (w *wiring) runs(roles ...string) bool {
	return slices.ContainsFunc(roles, func(role string) bool { return slices.Contains(w.config.Roles, role) })
}

// wire builds the configured roles, giving each only what it uses.
func (p *process) wire(ctx context.Context, resources *catalog.Catalog) (server.Server, error) {
	w := &wiring{process: p, resources: resources, graph: meta.NewGraph(p.config.MetaGraphURL), Server: server.Server{
		Bus: p.bus, Log: p.log, DrainTimeout: p.config.DrainTimeout, TrustedProxies: p.config.TrustedProxies,
		Private: p.private(resources), Telemetry: p.telemetry,
		Ready:      map[string]func(context.Context) error{"Redis": p.bus.Ping},
		Background: []func(context.Context){func(ctx context.Context) { resources.Follow(ctx, p.bus, p.log) }, p.attend},
	}}
	// A gateway must stay in its load balancer while the database is away: it goes on accepting.
	if !w.runs(topology.RoleMetaAPI, topology.RoleIGAPI, topology.RoleWebchat) {
		w.Ready["the database"] = p.store.Ping
	}
	if err := w.media(ctx); err != nil {
		return server.Server{}, err
	}
	w.ai()
	roles := map[string]func(context.Context) error{
		topology.RoleMetaAPI: w.metaAPI, topology.RoleIGAPI: w.igAPI, topology.RoleWebchat: w.webchat,
		topology.RoleOrchestrator: w.orchestrator, topology.RoleEngine: w.engine, topology.RoleAgent: w.agent, topology.RoleCore: w.core,
	}
	for _, role := range p.config.Roles {
		if err := roles[role](ctx); err != nil {
			return server.Server{}, err
		}
	}
	return w.Server, nil
}

func (w *wiring) orchestrator(context.Context) error {
	w.Workers = append(w.Workers, orchestrator.Orchestrator{Store: w.store, Channels: w.resources, Sessions: w.bus, Herald: w.resources.Webhooks, Now: time.Now}.Workers()...)
	return nil
}

func (w *wiring) engine(context.Context) error {
	w.Workers = append(w.Workers, engine.Engine{Catalog: w.resources, Profiles: w.store, Messages: w.store, Tools: w.tools, Log: w.log, Now: time.Now}.Workers()...)
	return nil
}

func (w *wiring) core(context.Context) error {
	c := core.Core{
		Store: w.store, Bus: w.bus, Catalog: w.resources, Files: w.files, Graph: w.graph, Tools: w.tools, PublicURL: w.config.PublicURL,
		AI:       w.coreAI(),
		Alerts:   core.Alerts(w.config.Alerts),
		DevToken: w.devToken, OutboundAllow: w.config.ToolAllow, Limits: store.Retention(w.config.Retention), Timezone: w.config.Timezone,
		ReadAsChannel: channelReader(w.config, w.graph, w.store), Retention: w.config.RecordRetention, Version: buildVersion(), Log: w.log, Now: time.Now,
	}.Parts()
	w.Workers, w.Routes, w.Background = append(w.Workers, c.Workers...), append(w.Routes, c.Routes), append(w.Background, c.Background...)
	w.Closers = append(w.Closers, c.Close)
	if err := w.scheduleBackups(); err != nil {
		return err
	}
	return w.console()
}
