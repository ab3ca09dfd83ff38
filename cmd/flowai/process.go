package main

import (
	"context"
	"errors"
	"net"
	"os"
	"slices"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/collector"
	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/localredis"
	"github.com/flowai/flowai/internal/roles/engine"
	"github.com/flowai/flowai/internal/tool"
)

// watchdogGrace is how long past the drain timeout a shutdown may take.
const watchdogGrace = 5 * time.Second

// process is an installation with all that it takes to serve.
type process struct {
	*installation
	listener net.Listener
	bus      *choreo.Bus
	tools    engine.Tools
	// inMemory is set if Redis is only imitated.
	inMemory bool
	// simulatesModel is set if the default provider of models is the sandbox.
	simulatesModel bool
	// devToken is that of the link which `flowai dev` prints.
	devToken string
	// closers run last to first.
	closers []func() error
}

// openProcess acquires everything that can fail before any work is taken.
func openProcess(cmd *cobra.Command, cfg config.Config, mayImitateRedis bool) (*process, error) {
	in, err := openInstallation(cmd, cfg)
	if err != nil {
		return nil, err
	}
	p := &process{installation: in, tools: tool.NewRunner(tool.Options{Allow: cfg.ToolAllow, Now: time.Now})}
	p.observe()
	if err := p.connect(cmd.Context(), mayImitateRedis); err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func (p *process) connect(ctx context.Context, mayImitateRedis bool) (err error) {
	if p.listener, err = net.Listen("tcp", p.config.HTTPAddr); err != nil {
		return explainListen(p.config, err)
	}
	url := p.config.RedisURL
	if url == "" {
		embedded, err := localredis.Start(ctx, p.config.DataDir, p.log)
		if p.inMemory = errors.Is(err, localredis.ErrNotInstalled) && mayImitateRedis; p.inMemory {
			embedded, err = localredis.StartInMemory(p.config.DataDir)
		}
		if err != nil {
			return err
		}
		url, p.closers = embedded.URL(), append(p.closers, embedded.Close)
	}
	if p.bus, err = p.openBus(ctx, url, p.inMemory); err != nil {
		return err
	}
	p.closers = append(p.closers, p.bus.Close)
	return nil
}

// serve runs the roles until ctx ends and they have drained.
func (p *process) serve(ctx context.Context, resources *catalog.Catalog, routes ...func(*echo.Echo)) error {
	// It is never disarmed: closing the stores can hang too, and exiting ends it.
	context.AfterFunc(ctx, func() {
		time.AfterFunc(p.config.DrainTimeout+watchdogGrace, func() {
			p.log.Error("the shutdown is stuck; exiting, and leaving the work in hand to another process")
			os.Exit(1)
		})
	})
	roles, err := p.wire(ctx, resources)
	if err != nil {
		return err
	}
	roles.Routes, roles.Background = append(roles.Routes, routes...), append(roles.Background, collector.Tidy)
	err = roles.Run(ctx, p.listener)
	if errors.Is(err, choreo.ErrWrongInstallation) {
		return explainRedis(p.config, err)
	}
	return err
}

// attend shows the process on the map while it serves.
func (p *process) attend(ctx context.Context) {
	host, _ := os.Hostname() // a process without one is still worth showing
	p.bus.Attend(ctx, choreo.Process{Host: host, PID: os.Getpid(), Version: buildVersion(), Roles: p.config.Roles, KeyID: p.store.KeyIDs()[0]})
}

// close closes the database first and Redis last.
func (p *process) close() error {
	err := p.store.Close()
	for _, closer := range slices.Backward(p.closers) {
		err = errors.Join(err, closer())
	}
	return err
}
