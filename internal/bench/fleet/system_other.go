//go:build !linux

package fleet

import "syscall"

func attributes() *syscall.SysProcAttr { return nil }

// Memory is known only on Linux.
func (p *Process) Memory() (now, peak int64) { return 0, 0 }
