//go:build unix

package localredis

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	logName = "redis.log"
	// stopPatience can be short: every acknowledged write is already on disk.
	stopPatience = 5 * time.Second

	// watchdogScript kills its process group when its input closes, which the
	// kernel sees to however flowai ends. Unlike a parent-death signal, that also
	// works on macOS, and reaches the child that Redis forks to rewrite its log.
	watchdogScript = `trap '' HUP INT TERM; read -r _; kill -s KILL 0`
)

// process is one run of Redis. It shares a process group with a watchdog and
// not with flowai, so Ctrl-C leaves it up while flowai drains.
type process struct {
	redis   *exec.Cmd
	logPath string
	leash   io.Closer     // the watchdog's input
	exited  chan struct{} // closed once the whole group is gone
}

func startProcess(binary string, folder *folder) (*process, error) {
	p := &process{logPath: filepath.Join(folder.path, logName), exited: make(chan struct{})}
	log, err := os.OpenFile(p.logPath, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()

	watchdog := exec.Command("/bin/sh", "-c", watchdogScript)
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if p.leash, err = watchdog.StdinPipe(); err != nil {
		return nil, err
	}
	if err := watchdog.Start(); err != nil {
		return nil, err
	}

	p.redis = exec.Command(binary,
		"--port", "0", "--unixsocket", socketName, "--unixsocketperm", "600",
		"--appendonly", "yes", "--appendfsync", "always", "--save", "",
		"--maxmemory-policy", "noeviction", "--loglevel", "warning")
	p.redis.Dir = folder.path
	p.redis.Env = append(os.Environ(), "LC_ALL=C") // Redis refuses a locale that is not installed
	p.redis.Stdout, p.redis.Stderr = log, log
	p.redis.ExtraFiles = []*os.File{folder.lock} // the folder stays locked for as long as Redis can write to it
	p.redis.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: watchdog.Process.Pid}
	if err := p.redis.Start(); err != nil {
		_ = p.leash.Close()
		_ = watchdog.Wait()
		return nil, err
	}
	go p.reap(watchdog)
	return p, nil
}

// reap ends each of the pair when the other ends, so Redis never runs unwatched.
func (p *process) reap(watchdog *exec.Cmd) {
	defer close(p.exited)
	watchdogGone := make(chan struct{})
	go func() {
		defer close(watchdogGone)
		_ = watchdog.Wait()
		_ = p.redis.Process.Kill()
	}()
	_ = p.redis.Wait()
	_ = p.leash.Close()
	<-watchdogGone
}

// waitUntilReady has no deadline of its own, as a large log takes long to load.
func (p *process) waitUntilReady(ctx context.Context, socket string) error {
	for !answersPing(socket) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-p.exited:
			return p.exitError()
		case <-time.After(pollInterval):
		}
	}
	return nil
}

func (p *process) stop() {
	_ = p.redis.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.exited:
	case <-time.After(stopPatience):
		_ = p.redis.Process.Kill()
		<-p.exited
	}
}

// exitError may be called once exited is closed.
func (p *process) exitError() error {
	log, _ := os.ReadFile(p.logPath)
	text := strings.TrimSpace(string(log))
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	return fmt.Errorf("%s ended (%s); %s ends with %q", filepath.Base(p.redis.Path), p.redis.ProcessState, p.logPath, lastLine)
}
