package guard

import (
	"net/netip"
	"strings"
	"testing"
)

// Nothing is dialled here.
func TestWhichAddressesAreAllowed(t *testing.T) {
	g := New([]string{"10.1.0.0/16", "192.168.0.7", "fd00:1::/32"})
	for want, addresses := range map[bool]string{
		true: "93.184.216.34 2606:2800:220:1::1 10.1.2.3 ::ffff:10.1.2.3 192.168.0.7 fd00:1::9",
		false: "127.0.0.1 127.9.9.9 ::1 ::ffff:127.0.0.1 0.0.0.0 :: 10.2.0.1 172.16.0.1 192.168.0.8 100.64.0.1 " +
			"169.254.1.1 fe80::1%eth0 fd00:2::1 224.0.0.1 64:ff9b::a00:1 2002:a00:1::",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if err := g.check(netip.MustParseAddr(address)); (err == nil) != want {
				t.Errorf("%s: %v; want allowed = %t", address, err, want)
			}
		}
	}
}
