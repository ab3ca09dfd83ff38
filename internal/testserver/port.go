package testserver

import (
	"fmt"
	"math/rand/v2"
	"net"
	"testing"
)

// These ports lie below every system's ephemeral range, so that no outgoing
// connection can take one while its server is down.
const (
	firstPort = 20000
	portCount = 12000
)

// FreeAddr returns a loopback host:port that nothing listens on. No other call,
// in this or another test binary, returns it until the test ends.
func FreeAddr(t testing.TB) string {
	t.Helper()
	var err error
	for range 1000 {
		addr := fmt.Sprintf("127.0.0.1:%d", firstPort+rand.IntN(portCount))
		if err = reserve(t, addr); err == nil {
			return addr
		}
	}
	t.Fatalf("no free loopback port: %v", err)
	return ""
}

// reserve holds the UDP port of the same number. That is a lock which all
// processes see, which dies with its holder, and which leaves TCP free.
func reserve(t testing.TB, addr string) error {
	lock, err := net.ListenPacket("udp", addr)
	if err != nil {
		return err
	}
	probe, err := net.Listen("tcp", addr)
	if err != nil {
		_ = lock.Close()
		return err
	}
	t.Cleanup(func() { _ = lock.Close() })
	return probe.Close()
}
