//go:build unix

package chaos

import (
	"fmt"
	"time"
)

// What flowai logs when it meets an outage.
const (
	redisAway    = "Redis is failing"
	postgresAway = "a service that the handler needs is failing"
)

func storeFaults() []fault {
	return append([]fault{
		restartRedis(),
		{"kill -9 PostgreSQL", func(s *stage) {
			s.noticed(postgresAway, s.postgres.Kill)
			s.linger(lease / 2)
			s.postgres.Start()
		}},
		{"freeze Redis past the lease", func(s *stage) {
			s.redisServer.Freeze()
			s.expectSilent(s.redisLink, lease*5/4)
			s.redisServer.Thaw()
		}},
		{"freeze PostgreSQL past the lease", func(s *stage) {
			s.postgres.Freeze()
			s.expectSilent(s.postgresLink, lease*5/4)
			s.postgres.Thaw()
		}},
		{"fill Redis", fillRedis},
	}, append(linkFaults("Redis", redisAway, redisLink), linkFaults("PostgreSQL", postgresAway, postgresLink)...)...)
}

func redisLink(s *stage) *link    { return s.redisLink }
func postgresLink(s *stage) *link { return s.postgresLink }

func restartRedis() fault {
	return fault{"kill -9 Redis", func(s *stage) {
		s.noticed(redisAway, s.redisServer.Kill)
		s.linger(lease / 2)
		s.redisServer.Start()
	}}
}

func linkFaults(store, away string, of func(*stage) *link) []fault {
	const latency = 100 * time.Millisecond
	return []fault{
		loseAnswers(store, away, of),
		{"slow the connections to " + store, func(s *stage) {
			of(s).poison("latency", fmt.Sprintf(`"latency": %d, "jitter": %d`, latency.Milliseconds(), latency.Milliseconds()/2))
			s.expectSilent(of(s), latency/3)
			s.linger(lease)
			of(s).cure()
		}},
	}
}

// loseAnswers lets commands run, drops their answers, and then cuts the connections.
func loseAnswers(store, away string, of func(*stage) *link) fault {
	return fault{"lose the answers of " + store + ", and cut its connections", func(s *stage) {
		of(s).poison("timeout", `"timeout": 0`)
		s.expectSilent(of(s), 200*time.Millisecond)
		s.noticed(away, of(s).cut)
		of(s).cure()
		s.linger(lease / 4)
		of(s).mend()
	}}
}

func (s *stage) expectSilent(l *link, period time.Duration) {
	if s.t.Helper(); l.answersWithin(period) {
		s.t.Fatalf("the store still answers within %v", period)
	}
}

// fillRedis sets a limit that Redis is over, whatever it drains.
func fillRedis(s *stage) {
	ctx := s.t.Context()
	refusals := func() string { return s.redis.InfoMap(ctx, "errorstats").Item("Errorstats", "errorstat_OOM") }
	before := refusals()
	s.must(s.redis.ConfigSet(ctx, "maxmemory", "1").Err())
	s.await("Redis to refuse a write", func() bool { return refusals() != before })
	s.linger(lease)
	s.must(s.redis.ConfigSet(ctx, "maxmemory", "0").Err())
}
