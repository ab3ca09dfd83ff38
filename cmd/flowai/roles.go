package main

import (
	"context"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/roles/core"
	"github.com/flowai/flowai/internal/roles/engine"
	"github.com/flowai/flowai/internal/roles/metaapi"
	"github.com/flowai/flowai/internal/roles/orchestrator"
	"github.com/flowai/flowai/internal/server"
)

func roleNames() []string {
	return []string{topology.RoleMetaAPI, topology.RoleOrchestrator, topology.RoleEngine, topology.RoleCore}
}

// wire builds the configured roles, giving each only what it uses.
func (in *installation) wire(bus *choreo.Bus, resources *catalog.Catalog, tools engine.Tools) server.Server {
	s := server.Server{
		Bus: bus, Log: in.log, DrainTimeout: in.config.DrainTimeout,
		Ready:      map[string]func(context.Context) error{"Redis": bus.Ping},
		Background: []func(context.Context){func(ctx context.Context) { resources.Follow(ctx, bus, in.log) }},
	}
	// A gateway must stay in its load balancer while the database is away: it goes on accepting.
	if !slices.Contains(in.config.Roles, topology.RoleMetaAPI) {
		s.Ready["the database"] = in.store.Ping
	}
	for _, role := range in.config.Roles {
		var workers []choreo.Worker
		switch role {
		case topology.RoleMetaAPI:
			gateway := metaapi.New(metaapi.Options{
				Bus: bus, Channels: resources, GraphURL: in.config.MetaGraphURL, ResendAfter: in.config.ResendAfter, Log: in.log, Now: time.Now,
			})
			workers, s.Routes = gateway.Workers(), append(s.Routes, gateway.Routes)
		case topology.RoleOrchestrator:
			workers = orchestrator.Orchestrator{Store: in.store, Channels: resources, Now: time.Now}.Workers()
		case topology.RoleEngine:
			workers = engine.Engine{Catalog: resources, Profiles: in.store, Tools: tools, Log: in.log, Now: time.Now}.Workers()
		case topology.RoleCore:
			c := core.Core{Store: in.store, Bus: bus, Catalog: resources, Retention: in.config.RecordRetention, Version: buildVersion(), Log: in.log, Now: time.Now}
			workers, s.Routes = c.Workers(), append(s.Routes, c.Routes)
			s.Background = append(s.Background, c.Prune)
		}
		s.Workers = append(s.Workers, workers...)
	}
	return s
}
