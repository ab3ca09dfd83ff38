//go:build unix

package chaos

import (
	"slices"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/bench/load"
)

// Two processes of each role take every kind of fault, in an order that the seed decides.
func TestTheMixedDayKeepsEveryPromise(t *testing.T) {
	t.Parallel()
	s := onPostgres(t, mixedDay(slices.Repeat(allRoles(), 2)...))
	weather := s.startWeather(mishapsOf)
	s.sufferRounds(*duration, s.round)
	weather.clear(s)
	if a := s.expectKept().Audit; a.FlaggedCopies == 0 || a.Refusals == 0 {
		t.Error("no send went twice, or none was refused: Meta's mishaps had no effect")
	}
}

// round has each kind of fault. A long run has each for every role; a short one kills every role, and draws lots for the rest.
func (s *stage) round() []fault {
	faults, roles := storeFaults(), allRoles()
	for _, role := range roles {
		faults = append(faults, kill(role))
	}
	some := func(n int) []string {
		if *duration > 0 {
			return roles
		}
		s.random.Shuffle(len(roles), func(i, j int) { roles[i], roles[j] = roles[j], roles[i] })
		return slices.Clone(roles[:n])
	}
	for _, role := range some(2) {
		faults = append(faults, freeze(role))
	}
	for _, role := range some(1) {
		faults = append(faults, killAll(role))
	}
	return append(faults, rollingRestart(some(2)...))
}

// Groups read and commit in other ways when they are busy, which the mixed day seldom makes them.
func TestARushKeepsEveryPromise(t *testing.T) {
	t.Parallel()
	opts := mixedDay("all", "all")
	opts.Workload, opts.Customers, opts.Rate = load.Counter, 64, 120
	s := onPostgres(t, opts)
	s.sufferRounds(*duration/3, func() []fault {
		return []fault{kill("orchestrator"), freeze("orchestrator"), loseAnswers("Redis", redisAway, redisLink), loseAnswers("PostgreSQL", postgresAway, postgresLink)}
	})
	s.expectKept()
}

// sufferRounds has one round, and more until a period has passed.
func (s *stage) sufferRounds(period time.Duration, round func() []fault) {
	for more := true; more; more = time.Since(s.began) < period {
		faults := round()
		s.random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		for _, f := range faults {
			s.suffer(f)
		}
	}
}

// suffer waits only until some customers are answered again, so the next fault finds the last one's recovery under way.
func (s *stage) suffer(f fault) {
	s.t.Helper()
	s.note(f.name)
	f.strike(s)
	s.progress()
}
