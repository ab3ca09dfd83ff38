//go:build !linux

package script

import "time"

// stopwatch goes by the clock, for want of a thread's processor time.
func stopwatch() func() time.Duration {
	began := time.Now()
	return func() time.Duration { return time.Since(began) }
}
