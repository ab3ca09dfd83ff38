//go:build unix

package testserver

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// startAttempts allows for a predecessor that the kernel is still tearing down.
const startAttempts = 20

// server is the life cycle that the servers share.
type server struct {
	t       testing.TB
	argv    []string
	dir     string
	owner   *syscall.Credential // nil: the current user
	answers func() bool

	pid    int
	exited chan struct{}
	frozen bool
}

// Start runs the server again after Kill, on the same port and data, and waits
// until it answers.
func (s *server) Start() {
	s.t.Helper()
	if s.running() {
		s.t.Fatalf("%s is already running", s.name())
	}
	for attempt := range startAttempts {
		time.Sleep(time.Duration(attempt) * pollInterval)
		if err := s.spawn(); err != nil {
			s.t.Fatalf("start %s: %v", s.name(), err)
		}
		Eventually(s.t, s.name()+" to answer", func() bool { return !s.running() || s.answers() })
		if s.running() {
			return
		}
	}
	output, _ := os.ReadFile(s.logPath())
	s.t.Fatalf("%s exits at start:\n%s", s.name(), output)
}

// Kill crashes the server, with all its processes, and waits until it is gone.
func (s *server) Kill() {
	s.t.Helper()
	if s.running() {
		s.signalAll(syscall.SIGKILL)
		<-s.exited
	}
}

// Freeze suspends the server: connections stay open and get no answer.
func (s *server) Freeze() {
	s.t.Helper()
	s.signalAll(syscall.SIGSTOP)
}

// Thaw resumes a frozen server.
func (s *server) Thaw() {
	s.t.Helper()
	s.signalAll(syscall.SIGCONT)
}

// signalAll goes process by process, because PostgreSQL's children leave its
// process group. The parent is stopped first so that it forks no more of them.
func (s *server) signalAll(signal syscall.Signal) {
	s.t.Helper()
	if !s.running() {
		s.t.Fatalf("%s is not running", s.name())
	}
	_ = syscall.Kill(s.pid, syscall.SIGSTOP)
	Eventually(s.t, s.name()+" to stop", func() bool { return !s.running() || isStopped(s.pid) })
	for _, pid := range append(childrenOf(s.pid), s.pid) {
		_ = syscall.Kill(pid, signal) // it may have ended by itself
	}
	s.frozen = signal == syscall.SIGSTOP
}

func (s *server) spawn() error {
	log, err := os.Create(s.logPath())
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := s.command(s.argv...)
	cmd.Stdout, cmd.Stderr = log, log

	started, exited := make(chan error), make(chan struct{})
	go func() {
		defer close(exited)
		// The parent-death signal fires when the forking thread ends, so keep it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		return err
	}
	s.pid, s.exited = cmd.Process.Pid, exited
	return nil
}

func (s *server) command(argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = s.dir
	cmd.Env = append(os.Environ(), "LC_ALL=C") // Redis and PostgreSQL refuse a locale that is not installed
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: s.owner}
	dieWithParent(cmd.SysProcAttr)
	return cmd
}

func (s *server) running() bool {
	select {
	case <-s.exited:
		return false
	default:
		return s.exited != nil
	}
}

func (s *server) name() string    { return filepath.Base(s.argv[0]) }
func (s *server) logPath() string { return filepath.Join(s.dir, "server.log") }
