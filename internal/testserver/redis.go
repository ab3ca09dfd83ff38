//go:build unix

package testserver

import (
	"bufio"
	"net"
	"strings"
	"testing"
	"time"
)

// Redis is a redis-server process with the methods Kill, Start, Freeze and Thaw.
type Redis struct {
	server
	addr string
}

// StartRedis starts an empty Redis that syncs every write and evicts nothing.
// args, such as "--maxmemory", "2mb", come last and so override that.
func StartRedis(t testing.TB, args ...string) *Redis {
	t.Helper()
	r := &Redis{addr: FreeAddr(t)}
	host, port, _ := net.SplitHostPort(r.addr)
	r.server = server{t: t, dir: t.TempDir(), answers: r.answersPing, argv: append([]string{
		findRedis(t), "--bind", host, "--port", port, "--save", "",
		"--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction",
	}, args...)}
	t.Cleanup(r.Kill)
	r.Start()
	return r
}

func findRedis(t testing.TB) string {
	t.Helper()
	return findBinary(t, []string{"redis-server", "valkey-server"}, "/opt/homebrew/bin", "/usr/local/bin")
}

// URL returns the server's redis:// address.
func (r *Redis) URL() string { return "redis://" + r.addr }

// answersPing is false while Redis still loads its data.
func (r *Redis) answersPing() bool {
	conn, err := net.DialTimeout("tcp", r.addr, time.Second)
	if err != nil {
		return false
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Second))
	if _, err := conn.Write([]byte("PING\r\n")); err != nil {
		return false
	}
	reply, _ := bufio.NewReader(conn).ReadString('\n')
	return strings.HasPrefix(reply, "+PONG") || strings.HasPrefix(reply, "-NOAUTH")
}
