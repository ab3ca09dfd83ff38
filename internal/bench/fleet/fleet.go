// Package fleet runs real flowai processes on loopback, and knows which of them a load balancer would use.
package fleet

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// Fleet is the processes of one installation.
type Fleet struct {
	Processes []*Process

	binary, dir string
	env         []string
	crashed     func(error)
}

// New prepares a process for each of roles, such as "all" or "engine,core". They
// get env and no other variable, and log into dir. crashed hears of one that ends unasked.
func New(binary, dir string, env, roles []string, crashed func(error)) *Fleet {
	f := &Fleet{binary: binary, dir: dir, env: env, crashed: crashed}
	for i, r := range roles {
		f.Processes = append(f.Processes, &Process{Roles: r, LogFile: filepath.Join(dir, fmt.Sprintf("process-%d.log", i+1)), fleet: f})
	}
	return f
}

// Start runs them all, and returns when they are ready.
func (f *Fleet) Start(ctx context.Context) error {
	starting, ctx := errgroup.WithContext(ctx)
	for _, p := range f.Processes {
		starting.Go(func() error { return p.Start(ctx) })
	}
	return starting.Wait()
}

// Kill ends them all at once.
func (f *Fleet) Kill() {
	for _, p := range f.Processes {
		p.Kill()
	}
}

// URLs lists those of the processes that serve a role now.
func (f *Fleet) URLs(role string) (urls []string) {
	for _, p := range f.Processes {
		if l := p.life.Load(); l != nil && l.serving.Load() && p.Has(role) {
			urls = append(urls, l.url)
		}
	}
	return urls
}

// Has reports whether the process runs a role.
func (p *Process) Has(role string) bool {
	return p.Roles == "all" || slices.Contains(strings.Split(p.Roles, ","), role)
}

// Run runs a command of flowai's to its end, and returns its standard output.
func (f *Fleet) Run(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := f.command(ctx, args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("flowai %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(output)), nil
}

func (f *Fleet) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, f.binary, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = f.dir, f.env, attributes()
	return cmd
}
