// Package guard keeps requests whose address comes from outside, such as a
// tool's or a file's, off the networks around the server.
package guard

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"code.dny.dev/ssrf"
)

const dialTimeout = time.Minute

// ErrRefused follows, in an error, the address that was not dialled.
var ErrRefused = errors.New("is not a public address")

// Guard judges the address being dialled, so neither a DNS answer nor a redirect
// gets past it. A transport that uses it must have no proxy, whose address is all that it would see.
type Guard struct {
	public *ssrf.Guardian
	// hosts holds the allowed "host" and "host:port", as a URL writes them.
	hosts    map[string]bool
	networks []netip.Prefix
}

// New returns a guard that lets through public addresses, and the listed hosts, addresses
// and networks. It passes over entries that CheckAllow refuses, which allow nothing.
func New(allow []string) *Guard {
	g := &Guard{public: ssrf.New(), hosts: map[string]bool{}}
	for _, entry := range allow {
		if network, ok := parseNetwork(entry); ok {
			g.networks = append(g.networks, network)
		} else if CheckAllow(entry) == nil {
			g.hosts[strings.ToLower(entry)] = true
		}
	}
	return g
}

var hostEntry = regexp.MustCompile(`^([\w-]+\.)*[\w-]*[A-Za-z][\w-]*(:\d{1,5})?$`)

// CheckAllow checks one entry of the list that [New] takes.
func CheckAllow(entry string) error {
	_, isNetwork := parseNetwork(entry)
	if _, err := netip.ParseAddrPort(entry); err == nil || isNetwork || hostEntry.MatchString(entry) {
		return nil
	}
	return errors.New("write hosts, addresses or networks, such as erp.internal, localhost:3000, 10.0.0.7 or 10.1.0.0/16")
}

func parseNetwork(entry string) (netip.Prefix, bool) {
	if ip, err := netip.ParseAddr(entry); err == nil {
		return netip.PrefixFrom(ip.Unmap(), ip.Unmap().BitLen()), true
	}
	network, err := netip.ParsePrefix(entry)
	return network, err == nil
}

// check says whether an address may be dialled. It does no I/O.
func (g *Guard) check(ip netip.Addr) error {
	ip = ip.Unmap().WithZone("")
	if g.public.SafeAddr(ip) == nil || slices.ContainsFunc(g.networks, func(n netip.Prefix) bool { return n.Contains(ip) }) {
		return nil
	}
	return fmt.Errorf("%s %w", ip, ErrRefused)
}

// Dial is for [net/http.Transport.DialContext].
func (g *Guard) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: dialTimeout}
	address = strings.ToLower(address)
	if host, _, _ := net.SplitHostPort(address); !g.hosts[host] && !g.hosts[address] {
		dialer.Control = func(_, resolved string, _ syscall.RawConn) error {
			target, err := netip.ParseAddrPort(resolved)
			if err != nil {
				return err
			}
			return g.check(target.Addr())
		}
	}
	return dialer.DialContext(ctx, network, address)
}
