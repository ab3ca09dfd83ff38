package freeport

import (
	"net"
	"testing"
)

func TestAnAddressIsUsableAndGivenToNobodyElse(t *testing.T) {
	addr, release, err := Reserve()
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if _, err := hold(addr); err == nil {
		t.Errorf("%s was reserved twice", addr)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	release()
	if _, err := hold(addr); err == nil {
		t.Errorf("%s was reserved while a server listens there", addr)
	}
}
