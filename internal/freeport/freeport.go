// Package freeport finds a loopback address for a server that another process will open.
// Listening on port 0 and closing would not do: the system may give that port to the next who asks.
package freeport

import (
	"fmt"
	"math/rand/v2"
	"net"
)

// These ports lie below every system's ephemeral range, so that no outgoing
// connection can take one while its server is down.
const (
	firstPort = 20000
	portCount = 12000
)

// Reserve returns a host:port that nothing listens on. No other call, in this
// or another process, returns it until release.
func Reserve() (addr string, release func(), err error) {
	for range 1000 {
		addr = fmt.Sprintf("127.0.0.1:%d", firstPort+rand.IntN(portCount))
		if release, err = hold(addr); err == nil {
			return addr, release, nil
		}
	}
	return "", nil, fmt.Errorf("no free loopback port: %w", err)
}

// hold takes the UDP port of the same number. That is a lock which all
// processes see, which dies with its holder, and which leaves TCP free.
func hold(addr string) (release func(), err error) {
	lock, err := net.ListenPacket("udp", addr)
	if err != nil {
		return nil, err
	}
	release = func() { _ = lock.Close() }
	probe, err := net.Listen("tcp", addr)
	if err == nil {
		err = probe.Close()
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}
