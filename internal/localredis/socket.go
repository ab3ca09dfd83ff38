//go:build unix

package localredis

import (
	"bufio"
	"net"
	"os"
	"path/filepath"
	"time"
)

const (
	socketName = "redis.sock"
	// maxSocketPath is macOS's limit; Linux allows four bytes more.
	maxSocketPath = 103
)

// dialablePath returns a path to the socket in folder that is short enough to
// connect to. Redis itself needs none: it binds relative to its working folder.
func dialablePath(folder string) (path string, remove func(), err error) {
	if path = filepath.Join(folder, socketName); len(path) <= maxSocketPath {
		return path, func() {}, nil
	}
	// Not TMPDIR, which may be too long as well.
	shortcut, err := os.MkdirTemp("/tmp", "flowai-")
	if err != nil {
		return "", nil, err
	}
	remove = func() { _ = os.RemoveAll(shortcut) }
	link := filepath.Join(shortcut, folderName)
	if err := os.Symlink(folder, link); err != nil {
		remove()
		return "", nil, err
	}
	return filepath.Join(link, socketName), remove, nil
}

// answersPing is false while Redis still loads its data. It uses no client
// library, whose retries and logging would only slow a start down.
func answersPing(socket string) bool {
	conn, err := net.DialTimeout("unix", socket, time.Second)
	if err != nil {
		return false
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Second))
	if _, err := conn.Write([]byte("PING\r\n")); err != nil {
		return false
	}
	reply, _ := bufio.NewReader(conn).ReadString('\n')
	return reply == "+PONG\r\n"
}
