package testserver

import (
	"testing"
	"time"
)

const (
	// patience is long because it is only ever used up by a failing test.
	patience     = 60 * time.Second
	pollInterval = 10 * time.Millisecond
	longestPause = 80 * time.Millisecond
)

// Eventually polls cond until it holds, and fails the test if it never does.
// what completes the sentence "timed out waiting for …".
func Eventually(t testing.TB, what string, cond func() bool) {
	t.Helper()
	for began := time.Now(); !cond(); Pause(began) {
		if time.Since(began) > patience {
			t.Fatalf("timed out after %s waiting for %s", patience, what)
		}
	}
}

// Pause sleeps between two polls of a wait. A long wait polls less often, to leave the processor to what it waits for.
func Pause(began time.Time) {
	time.Sleep(min(max(time.Since(began)/8, pollInterval), longestPause))
}
