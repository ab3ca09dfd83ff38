//go:build unix

package chaos

import (
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/flowai/flowai/internal/bench/fleet"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// A fault returns once it is over, and fails the test unless it has really happened.
type fault struct {
	name   string
	strike func(*stage)
}

func allRoles() (roles []string) {
	for _, group := range topology.Groups() {
		if group.Order == topology.Ordered && !slices.Contains(roles, group.Role) {
			roles = append(roles, group.Role)
		}
	}
	return roles
}

// kill leaves the work in a process's hand to its peer.
func kill(role string) fault {
	return fault{"kill -9 one " + role, func(s *stage) {
		victim, _ := s.catchAtWork(role)
		victim.Kill()
		s.restart(victim)
	}}
}

// killAll leaves it to a successor.
func killAll(role string) fault {
	return fault{"kill -9 every " + role, func(s *stage) {
		s.catchAtWork(role)
		for _, p := range s.replicas(role) {
			p.Kill()
		}
		s.linger(lease / 2)
		for _, p := range s.replicas(role) {
			s.restart(p)
		}
	}}
}

// freeze wakes a process when its peer has just taken its work over, is at it, or has finished it.
func freeze(role string) fault {
	return fault{"freeze one " + role + " past its lease", func(s *stage) {
		victim, group := s.catchAtWork(role)
		s.await("the lease to be lost", func() bool { return s.redis.ZCard(s.t.Context(), group+":leases").Val() < int64(len(s.replicas(role))) })
		s.linger([]time.Duration{time.Millisecond, lease / 4, resendAfter}[s.random.IntN(3)])
		s.thaw(victim)
	}}
}

// rollingRestart drains the processes of each role one after another, as an upgrade would.
func rollingRestart(roles ...string) fault {
	return fault{"a rolling restart of " + strings.Join(roles, ", "), func(s *stage) {
		for _, role := range roles {
			for _, p := range s.replicas(role) {
				s.must(p.Stop())
				s.restart(p)
			}
		}
	}}
}

func (s *stage) replicas(role string) []*fleet.Process {
	return slices.DeleteFunc(slices.Clone(s.Fleet.Processes), func(p *fleet.Process) bool { return !p.Has(role) })
}

// restart tries again, as a supervisor would: a process does not start while a store is too slow to answer.
func (s *stage) restart(p *fleet.Process) {
	s.await(p.Roles+" to start", func() bool {
		err := p.Start(s.t.Context())
		if err != nil && !strings.Contains(err.Error(), "timeout") {
			s.t.Fatal(err)
		}
		return err == nil
	})
}

func (s *stage) thaw(p *fleet.Process) {
	s.must(p.Signal(syscall.SIGCONT))
	s.must(p.AwaitReady(s.t.Context()))
}

// catchAtWork returns a process that it has frozen while the process held the
// head of a lane, and the start of that group's keys. A run that outlasts any
// call to Meta, the model or a tool is taken to be the frozen one's.
func (s *stage) catchAtWork(role string) (victim *fleet.Process, group string) {
	s.t.Helper()
	replicas := s.replicas(role)
	first := s.random.IntN(len(replicas))
	// Tries are counted, not timed: on a busy machine each is slow.
	for try := range 1000 {
		victim = replicas[(first+try)%len(replicas)]
		// A turn can be over in a millisecond, so look first, and many times.
		for look := 0; look < 50 && len(s.runs(role)) == 0; look++ {
			time.Sleep(time.Millisecond)
		}
		s.must(victim.Signal(syscall.SIGSTOP))
		if before := s.runs(role); len(before) > 0 {
			time.Sleep(100 * time.Millisecond)
			for run, in := range s.runs(role) {
				if before[run] != "" {
					return victim, in
				}
			}
		}
		s.thaw(victim)
	}
	s.t.Fatalf("%s was never caught at work", role)
	return nil, ""
}

// listRuns gives each run of some groups, and then its group. docs/choreography.md lists the keys.
const listRuns = `
local runs = {}
for _, group in ipairs(ARGV) do
  for _, consumer in ipairs(redis.call('ZRANGE', group .. ':leases', 0, -1)) do
    local held = redis.call('HGETALL', group .. ':held:' .. consumer)
    for i = 1, #held, 2 do
      table.insert(runs, held[i] .. held[i + 1])
      table.insert(runs, group)
    end
  end
end
return runs`

// runs maps each run in a role's ordered groups to the start of its group's keys.
func (s *stage) runs(role string) map[string]string {
	var groups []any
	for _, g := range topology.Groups() {
		if g.Role == role && g.Order == topology.Ordered {
			groups = append(groups, s.Prefix+"group:"+strings.TrimPrefix(g.Stream, "stream:")+":"+g.Name)
		}
	}
	list, err := s.redis.Eval(s.t.Context(), listRuns, nil, groups...).StringSlice()
	s.must(err)
	runs := map[string]string{}
	for pair := range slices.Chunk(list, 2) {
		runs[pair[0]] = pair[1]
	}
	return runs
}
