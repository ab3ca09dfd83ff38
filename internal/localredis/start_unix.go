//go:build unix

package localredis

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"time"

	"go.uber.org/zap"
)

const (
	firstRestartDelay = 50 * time.Millisecond
	maxRestartDelay   = 5 * time.Second
)

// Start runs redis-server or valkey-server on dataDir, durably and on a private
// socket, and returns once it answers. It is restarted whenever it dies, and
// never outlives this process.
//
// ctx bounds only the start. The server runs until Close, because a shutdown
// needs Redis to the last.
func Start(ctx context.Context, dataDir string, log *zap.Logger) (*Server, error) {
	binary, err := findBinary(ctx)
	if err != nil {
		return nil, err
	}
	folder, err := acquireFolder(ctx, dataDir)
	if err != nil {
		return nil, err
	}
	socket, removeShortcut, err := dialablePath(folder.path)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("make a short path to the Redis socket: %w", err), folder.release())
	}
	s := supervisor{binary: binary, folder: folder, socket: socket, log: log}
	first, err := s.launch(ctx)
	if err != nil {
		removeShortcut()
		return nil, errors.Join(fmt.Errorf("start the embedded Redis: %w", err), folder.release())
	}

	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var supervising sync.WaitGroup
	supervising.Go(func() { s.keepRunning(ctx, first) })
	return publish(folder, (&url.URL{Scheme: "unix", Path: socket}).String(), func() {
		cancel()
		supervising.Wait()
		removeShortcut()
	})
}

type supervisor struct {
	binary string
	folder *folder
	socket string
	log    *zap.Logger
}

func (s supervisor) launch(ctx context.Context) (*process, error) {
	p, err := startProcess(s.binary, s.folder)
	if err != nil {
		return nil, err
	}
	if err := p.waitUntilReady(ctx, s.socket); err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

func (s supervisor) keepRunning(ctx context.Context, p *process) {
	for p != nil {
		select {
		case <-ctx.Done():
			p.stop()
			return
		case <-p.exited:
			p = s.relaunch(ctx, p.exitError())
		}
	}
}

// relaunch tries until Redis answers. It returns nil if ctx ends first.
func (s supervisor) relaunch(ctx context.Context, cause error) *process {
	for delay := firstRestartDelay; ctx.Err() == nil; delay = min(2*delay, maxRestartDelay) {
		s.log.Error("the embedded Redis is down; restarting it", zap.Error(cause))
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(delay):
		}
		p, err := s.launch(ctx)
		if err == nil {
			s.log.Info("the embedded Redis is back")
			return p
		}
		cause = err
	}
	return nil
}
