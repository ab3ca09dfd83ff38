//go:build unix

package e2e

import (
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/flowai/flowai/internal/testserver"
)

// shownLogLines is how much of each process's log a failed test prints.
const shownLogLines = 40

// A process is a `flowai run`. It keeps its address and its log across restarts.
type process struct {
	w       *world
	roles   string
	addr    string
	logFile string
	// serving is what a load balancer would know: it is ready, and neither stopped nor frozen.
	serving atomic.Bool

	os     *os.Process
	exited chan struct{}
	exit   error // set before exited is closed
}

// start runs a process with roles, such as "all" or "engine,core", and waits until it is ready.
func (w *world) start(roles string) *process {
	w.t.Helper()
	return w.startMany(roles)[0]
}

// startMany starts a process for each argument, all at once.
func (w *world) startMany(roles ...string) []*process {
	w.t.Helper()
	started := make([]*process, len(roles))
	for i := range roles {
		log, err := os.CreateTemp(w.dir, "*.log")
		w.must(err)
		w.must(log.Close())
		p := &process{w: w, roles: roles[i], addr: testserver.FreeAddr(w.t), logFile: log.Name()}
		p.spawn()
		w.t.Cleanup(p.end)
		started[i] = p
	}
	w.mu.Lock()
	w.processes = append(w.processes, started...)
	w.mu.Unlock()
	for _, p := range started {
		p.awaitReady()
	}
	return started
}

// startReplicas starts two processes of each role.
func (w *world) startReplicas() []*process {
	w.t.Helper()
	return w.startMany("meta-api", "orchestrator", "engine", "core", "meta-api", "orchestrator", "engine", "core")
}

// serving lists the processes that can be asked to do a role's work now.
func (w *world) serving(role string) []*process {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.processes), func(p *process) bool {
		return !p.serving.Load() || p.roles != "all" && !slices.Contains(strings.Split(p.roles, ","), role)
	})
}

// logs is all that the world's processes have written.
func (w *world) logs() string {
	var all strings.Builder
	for _, p := range w.processes {
		all.WriteString(p.log())
	}
	return all.String()
}

func (w *world) awaitLog(text string) {
	w.t.Helper()
	w.eventually("a log line with: "+text, func() bool { return strings.Contains(w.logs(), text) })
}

func (p *process) spawn() {
	p.w.t.Helper()
	p.launch("run", "--roles", p.roles)
}

func (p *process) launch(args ...string) {
	p.w.t.Helper()
	log, err := os.OpenFile(p.logFile, os.O_WRONLY|os.O_APPEND, 0)
	p.w.must(err)
	defer log.Close()
	cmd := p.w.command(append(args, "--http-addr", p.addr)...)
	cmd.Stdout, cmd.Stderr = log, log
	p.w.must(cmd.Start())
	p.os, p.exited = cmd.Process, make(chan struct{})
	go func() {
		p.exit = cmd.Wait()
		close(p.exited)
	}()
}

func (p *process) awaitReady() {
	p.w.t.Helper()
	p.w.eventually(p.roles+" to be ready", func() bool { return !p.running() || p.ready() })
	if !p.running() {
		p.w.t.Fatalf("%s ended as it started: %v", p.roles, p.exit)
	}
	p.serving.Store(true)
}

func (p *process) ready() bool {
	response, err := client.Get(p.url("/readyz"))
	if err != nil {
		return false
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode == http.StatusOK
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) url(path string) string { return "http://" + p.addr + path }

func (p *process) log() string {
	text, _ := os.ReadFile(p.logFile)
	return string(text)
}

// signal takes the process out of service only afterwards, so that requests are under way when it strikes.
func (p *process) signal(signal syscall.Signal) {
	p.w.t.Helper()
	p.w.must(p.os.Signal(signal))
	p.serving.Store(false)
}

// kill is kill -9.
func (p *process) kill() {
	p.w.t.Helper()
	p.signal(syscall.SIGKILL)
	<-p.exited
}

// stop sends SIGTERM and expects a clean exit.
func (p *process) stop() {
	p.w.t.Helper()
	p.signal(syscall.SIGTERM)
	p.awaitCleanExit()
}

func (p *process) awaitCleanExit() {
	p.w.t.Helper()
	p.w.eventually(p.roles+" to exit", func() bool { return !p.running() })
	if p.exit != nil {
		p.w.t.Fatalf("%s did not exit cleanly: %v", p.roles, p.exit)
	}
}

// restart follows kill or stop.
func (p *process) restart() {
	p.w.t.Helper()
	p.spawn()
	p.awaitReady()
}

// freeze returns once the process is suspended.
func (p *process) freeze() {
	p.w.t.Helper()
	p.signal(syscall.SIGSTOP)
	p.w.eventually(p.roles+" to freeze", func() bool {
		pid, _ := syscall.Wait4(p.os.Pid, nil, syscall.WUNTRACED|syscall.WNOHANG, nil)
		return pid == p.os.Pid
	})
}

func (p *process) thaw() {
	p.w.t.Helper()
	p.signal(syscall.SIGCONT)
	p.awaitReady()
}

// end also fails the test for a crash that it did not happen to notice.
func (p *process) end() {
	t := p.w.t
	if p.serving.Load() && !p.running() {
		t.Errorf("%s ended by itself: %v", p.roles, p.exit)
	}
	_ = p.os.Kill() // it may have ended
	<-p.exited
	log := p.log()
	for _, mark := range []string{"panic", "DATA RACE"} {
		if at := strings.Index(log, mark); at >= 0 {
			t.Errorf("%s reported: %.4000s", p.roles, log[at:])
		}
	}
	if t.Failed() {
		lines := strings.Split(log, "\n")
		t.Logf("the log of %s at %s ends:\n%s", p.roles, p.addr, strings.Join(lines[max(0, len(lines)-shownLogLines):], "\n"))
	}
}
