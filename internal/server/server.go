// Package server runs the roles of one process: its listener, its consumers,
// and the order in which they stop.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/telemetry"
)

// Server is what a process runs.
type Server struct {
	Bus     *choreo.Bus
	Workers []choreo.Worker
	Routes  []func(*echo.Echo)
	// Ready lists, by name, what must answer for /readyz to say 200.
	Ready map[string]func(context.Context) error
	// Background tasks run until the workers have drained.
	Background []func(context.Context)
	// TrustedProxies may say, in X-Forwarded-For, whom they speak for.
	TrustedProxies []netip.Prefix
	Private        Private
	// Closers run once HTTP has stopped.
	Closers      []func()
	DrainTimeout time.Duration
	Log          *zap.Logger
	Telemetry    *telemetry.Telemetry
}

// Run serves until ctx ends or a part fails. Then it stops reading streams,
// stops accepting requests, and returns when the work in hand is committed.
// Closing the stores, Redis last, is left to the caller that opened them.
func (s Server) Run(ctx context.Context, listener net.Listener) error {
	reading, stopReading := context.WithCancel(ctx)
	defer stopReading()
	alive, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	var unused unusedConnections
	web := &http.Server{
		Handler: s.handler(reading), ErrorLog: zap.NewStdLog(s.Log), ConnState: unused.track,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute,
	}
	web.RegisterOnShutdown(unused.close)

	var workers, others sync.WaitGroup
	var serveErr, upkeepErr error
	others.Go(func() {
		defer stopReading()
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			serveErr = err
		}
	})
	others.Go(func() {
		defer stopReading()
		upkeepErr = s.Bus.Maintain(reading)
	})
	for _, task := range s.Background {
		others.Go(func() { task(alive) })
	}
	for _, worker := range s.Workers {
		workers.Go(func() { worker.Run(reading, s.Bus) })
	}

	<-reading.Done()
	s.Log.Info("stopping: finishing the work in hand")
	patience, cancel := context.WithTimeout(alive, s.DrainTimeout)
	defer cancel()
	if err := web.Shutdown(patience); err != nil {
		s.Log.Warn("cutting off requests that did not finish in time")
		_ = web.Close()
	}
	for _, closer := range s.Closers {
		closer()
	}
	workers.Wait()
	end()
	others.Wait()
	return errors.Join(serveErr, upkeepErr)
}
