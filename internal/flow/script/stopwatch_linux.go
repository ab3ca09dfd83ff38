package script

import (
	"time"

	"golang.org/x/sys/unix"
)

// stopwatch gives the processor time that the calling thread has had since. Any thread may read it.
func stopwatch() func() time.Duration {
	clock := int32(^unix.Gettid()<<3 | 6) // what pthread_getcpuclockid gives
	read := func() time.Duration {
		var t unix.Timespec
		_ = unix.ClockGettime(clock, &t) // if it fails, maxAttempts is the limit
		return time.Duration(t.Nano())
	}
	began := read()
	return func() time.Duration { return max(read()-began, 0) }
}
