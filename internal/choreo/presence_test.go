package choreo

import (
	"context"
	"testing"
	"time"
)

func TestAProcessIsInTheRegisterUntilItLeavesOrFallsSilent(t *testing.T) {
	conform(t, func(t *testing.T, w *world) {
		present := func() []Process {
			processes, err := w.bus.Processes(t.Context())
			must(t, err)
			return processes
		}
		hosts := func() []string { return each(present(), func(p Process) string { return p.Host }) }
		attend := func(host string, want int) (leave func()) {
			leave = w.background(func(ctx context.Context) {
				w.bus.Attend(ctx, Process{Host: host, PID: 1, Version: "v1", Roles: []string{"engine"}})
			})
			w.eventually(host+" to be in the register", func() bool { return len(present()) == want })
			return leave
		}
		began := w.now()
		attend("silent", 1)
		w.advance(time.Second)
		leave := attend("polite", 2)
		equal(t, "hosts", hosts(), []string{"silent", "polite"})
		first := present()[0]
		equal(t, "the first", first, Process{ID: first.ID, Host: "silent", PID: 1, Version: "v1", Roles: []string{"engine"}, Since: began})

		leave()
		equal(t, "hosts after one has left", hosts(), []string{"silent"})
		w.advance(time.Hour)
		equal(t, "hosts after a lease", hosts(), nil)
		equal(t, "whether the register expires", w.redis.PTTL(t.Context(), w.key("processes")).Val() > 0, true)
	}, stoppedClock, hourLease)
}
