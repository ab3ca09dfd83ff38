package script

import (
	"runtime"
	"sync"
	"time"
)

// A meter takes the processor time of one goroutine.
type meter struct {
	mu    sync.Mutex
	read  func() time.Duration // nil unless it is running
	total time.Duration
}

// start keeps the calling goroutine on its thread, which is what the system measures, until it calls the result.
func (m *meter) start() (end func()) {
	runtime.LockOSThread()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.read = stopwatch()
	return func() {
		m.stop()
		runtime.UnlockOSThread()
	}
}

func (m *meter) stop() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.read != nil {
		m.total, m.read = m.read(), nil
	}
	return m.total
}
