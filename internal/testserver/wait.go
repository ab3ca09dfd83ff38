package testserver

import (
	"testing"
	"time"
)

const (
	// patience is long because it is only ever used up by a failing test.
	patience     = 60 * time.Second
	pollInterval = 10 * time.Millisecond
)

// Eventually polls cond until it holds, and fails the test if it never does.
// what completes the sentence "timed out waiting for …".
func Eventually(t testing.TB, what string, cond func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for !cond() {
		if time.Now().After(deadline) {
			t.Fatalf("timed out after %s waiting for %s", patience, what)
		}
		time.Sleep(pollInterval)
	}
}
