package testserver

import (
	"testing"

	"github.com/flowai/flowai/internal/freeport"
)

// FreeAddr returns a loopback host:port that nothing listens on, and keeps it for the test.
func FreeAddr(t testing.TB) string {
	t.Helper()
	addr, release, err := freeport.Reserve()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	return addr
}
