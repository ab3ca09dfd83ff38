//go:build unix

package localredis

import (
	"errors"
	"os"
	"syscall"
)

// tryLock takes a lock that lasts until file is closed in every process that
// inherited it. Locking libraries hide the descriptor, which Redis must inherit.
func tryLock(file *os.File, exclusive bool) (bool, error) {
	mode := syscall.LOCK_SH
	if exclusive {
		mode = syscall.LOCK_EX
	}
	err := syscall.Flock(int(file.Fd()), mode|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return false, nil
	}
	return err == nil, err
}
