//go:build unix && !linux

package testserver

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

// dieWithParent has no equivalent here: a test binary that panics leaves its servers behind.
func dieWithParent(*syscall.SysProcAttr) {}

func childrenOf(parent int) []int {
	output, _ := exec.Command("pgrep", "-P", strconv.Itoa(parent)).Output() // fails when there are none
	var children []int
	for field := range strings.FieldsSeq(string(output)) {
		if pid, err := strconv.Atoi(field); err == nil {
			children = append(children, pid)
		}
	}
	return children
}

func isStopped(pid int) bool {
	state, _ := exec.Command("ps", "-o", "state=", "-p", strconv.Itoa(pid)).Output()
	return strings.HasPrefix(strings.TrimSpace(string(state)), "T")
}
