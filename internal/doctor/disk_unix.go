//go:build unix

package doctor

import "golang.org/x/sys/unix"

func freeSpace(path string) (int64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(path, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err //nolint:unconvert // the types differ by system
}

func mayWrite(path string) error { return unix.Access(path, unix.W_OK|unix.X_OK) }
