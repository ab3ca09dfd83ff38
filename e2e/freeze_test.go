//go:build unix

package e2e

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

// Each test here freezes the only process of a role while it holds work, lets
// another take over, and thaws the first. Stopping that one cleanly is the
// barrier: by then it has tried to commit all that it held.

func TestAThawedGatewayDoesNotReportItsStaleSend(t *testing.T) {
	w := newWorld(t, postgres, shortLease)
	frozen, ana := w.startMany("meta-api", "orchestrator,engine,core")[0], w.customer(1)
	statuses, answer := make(chan struct{}), make(chan struct{})
	// The answer that the frozen gateway will find is a refusal, which would outrank "sent".
	held := w.failSends("1 a", sandbox.Fault{
		AcceptAnyway: true, Code: 131026, BlockAnswer: answer, Statuses: sandbox.Statuses("sent"), HoldStatuses: statuses,
	})
	ana.say("a", "b")
	held.await()
	frozen.freeze()

	w.start("meta-api")
	close(statuses)
	ana.expect("1 a", "2 b")
	close(answer)
	frozen.thaw()
	frozen.stop()

	w.expectNoDeadLetters()
	ana.expect("1 a", "2 b")
	ana.expectStored("out", "1 a: sent", "2 b: read")
}

func TestAThawedOrchestratorDoesNotRouteItsMessageAgain(t *testing.T) {
	w := newWorld(t, postgres, shortLease)
	frozen, ana := w.startMany("orchestrator", "meta-api,engine,core")[0], w.customer(1)
	ana.say("a")
	ana.expectStored("out", "1 a: read")
	w.settle()

	w.freezeAtLock(frozen, "messages", func() { ana.say("b") })
	w.start("orchestrator")
	ana.say("c")
	ana.expect("1 a", "2 b", "3 c")
	frozen.thaw()
	frozen.stop()

	ana.say("d")
	w.expectNoDeadLetters()
	ana.expect("1 a", "2 b", "3 c", "4 d")
	ana.expectStored("in", "a: received", "b: received", "c: received", "d: received")
}

func TestAThawedEngineDoesNotRewindTheSession(t *testing.T) {
	w := newWorld(t, postgres, shortLease)
	frozen, ana := w.startMany("engine", "meta-api,orchestrator,core")[0], w.customer(1)
	ana.say("a")
	ana.expect("1 a")
	// A new engine must read a session's version from SQL if it is not the latest.
	w.apply(strings.Replace(counterFlow, "turn + 1", "turn + 100", 1))
	frozen.stop()
	frozen.restart()

	w.freezeAtLock(frozen, "flow_versions", func() { ana.say("b") })
	w.start("engine")
	ana.say("c")
	ana.expect("1 a", "2 b", "3 c")
	frozen.thaw()
	frozen.stop()

	ana.say("d")
	w.expectNoDeadLetters()
	ana.expect("1 a", "2 b", "3 c", "4 d")
	ana.expectStored("out", "1 a: read", "2 b: read", "3 c: read", "4 d: read")
}

// freezeAtLock freezes p while the work that cause gives it waits for a table.
func (w *world) freezeAtLock(p *process, table string, cause func()) {
	w.t.Helper()
	lock, err := w.sql().Begin()
	w.must(err)
	_, err = lock.Exec("LOCK TABLE " + table)
	w.must(err)
	cause()
	w.eventually(p.roles+" to wait for the lock", func() bool {
		return w.count("pg_locks JOIN pg_stat_activity USING (pid) WHERE datname = current_database() AND NOT granted AND relation = $1::regclass", table) > 0
	})
	p.freeze()
	w.must(lock.Rollback())
}
