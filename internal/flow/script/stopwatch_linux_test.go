package script

import (
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
	"time"
)

func TestTheStopwatchCountsWorkAndNotWaiting(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	const span = 50 * time.Millisecond
	read := stopwatch()
	if time.Sleep(span); read() >= span {
		t.Errorf("it counted %v of sleep", read())
	}
	for deadline := time.Now().Add(time.Minute); read() < span; {
		if time.Now().After(deadline) {
			t.Fatal("it does not count work")
		}
	}
}

// starved is an argument that keeps a script from the processor for its first few attempts.
type starved struct{ attempts *atomic.Int32 }

func (s starved) MarshalJSON() ([]byte, error) {
	if s.attempts.Add(-1) >= 0 {
		time.Sleep(4 * MaxDuration)
	}
	return []byte("9"), nil
}

func TestAScriptIsNotBlamedForABusyMachine(t *testing.T) {
	t.Parallel()
	program, err := Compile("return order % 7")
	order := starved{new(atomic.Int32)}
	order.attempts.Store(3)
	value, failure := program.Run(map[string]any{"order": order}, time.Time{}, 0)
	if err = errors.Join(err, failure); err != nil || value != 2 {
		t.Errorf("got %v, %v", value, err)
	}
}
