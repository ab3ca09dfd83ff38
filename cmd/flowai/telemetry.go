package main

import (
	"context"
	"os"
	"runtime"
	"time"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/server"
	"github.com/flowai/flowai/internal/telemetry"
	"github.com/flowai/flowai/internal/telemetry/gauges"
)

// flushTimeout is how long a shutdown waits for the collector. It is well within the watchdog's grace.
const flushTimeout = 2 * time.Second

// observe starts the process's traces and metrics.
func (p *process) observe() {
	if !p.config.Pprof {
		runtime.MemProfileRate = 0 // nobody could read the samples
	}
	p.telemetry = telemetry.New(telemetry.Options{Getenv: os.Getenv, Version: buildVersion(), Roles: p.config.Roles, Log: p.log, Now: time.Now})
	p.closers = append(p.closers, func() error {
		ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
		defer cancel()
		p.telemetry.Close(ctx)
		return nil
	})
}

// private is what the process shows to its operator.
func (p *process) private(resources *catalog.Catalog) server.Private {
	channels := func() (names []string) {
		for _, channel := range resources.Channels() {
			names = append(names, channel.Name)
		}
		return names
	}
	return server.Private{
		Metrics:  p.telemetry.Handler(channels, gauges.Collector{Bus: p.bus, Store: p.store, Channels: resources.Channels}),
		Profiles: p.config.Pprof, Token: p.config.MetricsToken, PublicURL: p.config.PublicURL,
	}
}
