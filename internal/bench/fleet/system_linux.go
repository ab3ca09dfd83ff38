package fleet

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// attributes keep a terminal's Ctrl-C from the processes, and end them if this one is killed.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// Memory is how many bytes the process has resident, and the most that it has had. Both are 0 if it is not running.
func (p *Process) Memory() (now, peak int64) {
	l := p.life.Load()
	if l == nil {
		return 0, 0
	}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", l.os.Pid))
	read := func(name string) int64 {
		_, rest, _ := strings.Cut(string(status), name)
		value, _, _ := strings.Cut(rest, "kB")
		kilobytes, _ := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
		return kilobytes << 10
	}
	return read("VmRSS:"), read("VmHWM:")
}
