package fleet

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/flowai/flowai/internal/freeport"
)

const (
	startTimeout = 2 * time.Minute
	pollInterval = 20 * time.Millisecond
	// shownLog is how many bytes of its log explain a process's end.
	shownLog = 2000
)

// Process is a `flowai run`. It can be started again after it has ended, and then has another port.
type Process struct {
	Roles, LogFile string

	fleet *Fleet
	life  atomic.Pointer[life]
}

// A life lasts from one start to the exit.
type life struct {
	os  *os.Process
	url string
	// serving is set while it is ready, and has been neither stopped nor frozen.
	serving atomic.Bool
	// wanted is set from when it is first ready until it is told to end.
	wanted atomic.Bool
	exited chan struct{}
	exit   error // set before exited is closed
}

// Start returns when the process is ready.
func (p *Process) Start(ctx context.Context) error {
	log, err := os.OpenFile(p.LogFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	addr, release, err := freeport.Reserve()
	if err != nil {
		return err
	}
	cmd := p.fleet.command(context.WithoutCancel(ctx), "run", "--roles", p.Roles, "--http-addr", addr)
	cmd.Stderr = log
	if err := cmd.Start(); err != nil {
		release()
		return err
	}
	l := &life{os: cmd.Process, url: "http://" + addr, exited: make(chan struct{})}
	p.life.Store(l)
	go func() {
		l.exit = cmd.Wait()
		release()
		l.serving.Store(false)
		close(l.exited)
		if l.wanted.Load() {
			p.fleet.crashed(p.explainExit(l))
		}
	}()
	return p.AwaitReady(ctx)
}

// AwaitReady puts the process in service once /readyz answers 200.
func (p *Process) AwaitReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	l := p.life.Load()
	for !l.ready(ctx) {
		select {
		case <-l.exited:
			return p.explainExit(l)
		case <-ctx.Done():
			return fmt.Errorf("the process with the roles %s is not ready: %w", p.Roles, context.Cause(ctx))
		case <-time.After(pollInterval):
		}
	}
	l.wanted.Store(true)
	l.serving.Store(true)
	return nil
}

func (l *life) ready(ctx context.Context) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, l.url+"/readyz", nil)
	if err != nil {
		return false
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// Signal takes the process out of service only afterwards, so that requests are under way when it strikes.
func (p *Process) Signal(signal os.Signal) error {
	l := p.life.Load()
	defer l.serving.Store(false)
	return l.os.Signal(signal)
}

// Kill is kill -9. It is harmless to a process that is not running.
func (p *Process) Kill() {
	l := p.life.Load()
	if l == nil {
		return
	}
	l.wanted.Store(false)
	_ = p.Signal(os.Kill) // it may have ended
	<-l.exited
}

// Stop sends SIGTERM, and fails unless the process drains and exits cleanly.
func (p *Process) Stop() error {
	l := p.life.Load()
	l.wanted.Store(false)
	if err := p.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	if <-l.exited; l.exit != nil {
		return p.explainExit(l)
	}
	return nil
}

func (p *Process) explainExit(l *life) error {
	log, _ := os.ReadFile(p.LogFile)                                                                                                   // without it, the exit status must do
	return fmt.Errorf("the process with the roles %s ended (%v). Its log ends:\n%s", p.Roles, l.exit, log[max(0, len(log)-shownLog):]) //nolint:errorlint // it may be nil
}
