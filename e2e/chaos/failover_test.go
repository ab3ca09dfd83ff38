//go:build unix

package chaos

import (
	"testing"
	"time"

	"github.com/flowai/flowai/internal/bench/audit"
	"github.com/flowai/flowai/internal/bench/load"
)

// No process dies on this day, so it is also the one on which a call to Meta lives to time out.
func TestAFailoverToAReplicaInStepLosesNothing(t *testing.T) {
	t.Parallel()
	opts := mixedDay("all", "all")
	opts.Customers, opts.Rate, opts.Duration = 15, 15, 20*time.Second
	// A lost lease would call the silent sends off.
	opts.Lease = 10 * time.Second
	s := onSentinel(t, opts)
	silenced := s.silenceMeta()
	s.answer(60)

	s.suffer(fault{"kill -9 a master whose replica has all that it answered for", func(s *stage) {
		ctx := t.Context()
		s.must(s.redis.Do(ctx, "CLIENT", "PAUSE", time.Minute.Milliseconds(), "WRITE").Err())
		replica := s.connect(s.sentinel.ServerURL(s.sentinel.Replica()))
		s.await("the replica to catch up", func() bool {
			offset := s.redis.InfoMap(ctx, "replication").Item("Replication", "master_repl_offset")
			return offset != "" && offset == replica.InfoMap(ctx, "replication").Item("Replication", "master_repl_offset")
		})
		s.failOver()
	}})
	s.await("Meta's silence to time out", func() bool { return s.logged(timedOut) >= silenced })
	s.expectKept()
}

// lag is how long the master goes on answering after its replica has stopped following it.
const lag = time.Second

// This is the one fault under which the guarantees do not hold. The test says what
// it costs, and fails if the audit sees no damage, or if the damage goes on.
func TestAFailoverToAReplicaThatIsBehindLosesOnlyThatTime(t *testing.T) {
	t.Parallel()
	opts := mixedDay("all", "all")
	opts.Workload, opts.Patience = load.Counter, 5*time.Second
	s := onSentinel(t, opts)
	s.answer(2 * opts.Customers)

	var behind int
	s.suffer(fault{"kill -9 a master whose replica is behind", func(s *stage) {
		ctx := t.Context()
		replica := s.connect(s.sentinel.ServerURL(s.sentinel.Replica()))
		password := replica.ConfigGet(ctx, "masterauth").Val()["masterauth"]
		s.must(replica.ConfigSet(ctx, "masterauth", "wrong").Err())
		s.must(s.redis.ClientKillByFilter(ctx, "TYPE", "replica").Err())
		before, parted := s.Day.Turns(), time.Now()
		s.progress()
		time.Sleep(lag - time.Since(parted))
		s.sentinel.Master().Kill()
		behind = s.Day.Turns() - before
		s.must(replica.ConfigSet(ctx, "masterauth", password).Err())
		s.failOver()
	}})

	// A customer whose reply was lost writes again when their patience ends, and sees the damage only then.
	time.Sleep(opts.Patience)
	s.answer(3 * opts.Customers)
	recovered := time.Now()
	s.answer(2 * opts.Customers)
	a := s.end().Audit
	t.Logf("the replica lacked %d turns of %d customers: %v", behind, opts.Customers, a.Broken)
	if a.Broken[audit.Miscounted] == 0 {
		t.Error("no flow was set back, so the replica was not behind")
	}
	if a.Latest.After(recovered) {
		t.Errorf("promises were still being broken %v after the recovery", a.Latest.Sub(recovered))
	}
}

func (s *stage) failOver() {
	old := s.sentinel.Master()
	old.Kill()
	killed := time.Now()
	s.sentinel.FailOver()
	s.redis = s.connect(s.sentinel.ServerURL(s.sentinel.Master()))
	s.progress()
	s.note("customers are answered again, " + time.Since(killed).Round(100*time.Millisecond).String() + " after the master died")
	old.Start()
}
