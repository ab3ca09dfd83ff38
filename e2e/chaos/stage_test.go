//go:build unix

package chaos

import (
	"context"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/bench"
	"github.com/flowai/flowai/internal/bench/load"
	"github.com/flowai/flowai/internal/testserver"
)

// Short, so that a run meets many expired leases and resends.
const (
	lease       = time.Second
	resendAfter = 2 * time.Second
)

// shownLogLines is how much of each process's log a failed test prints.
const shownLogLines = 12

// A stage is an installation with a day under way.
type stage struct {
	*bench.Rig
	t      *testing.T
	random *rand.Rand
	began  time.Time

	// redis goes straight to the master. The other fields are set if the stage has such a thing.
	redis                   *redis.Client
	redisServer             *testserver.Redis
	postgres                *testserver.Postgres
	redisLink, postgresLink *link
	sentinel                *testserver.Sentinel

	closeDay func()
	ended    chan struct{}
	report   *bench.Report // set, or else err, before ended is closed
	err      error
}

// mixedDay is a modest load, which leaves a busy machine room for the faults.
func mixedDay(roles ...string) bench.Options {
	return bench.Options{
		Plan: load.Plan{
			Workload: load.Mixed, Customers: 24, Rate: 40, MetaDelay: 20 * time.Millisecond, Seed: *seed,
			Duration: max(*duration, 30*time.Second), Patience: 5 * time.Minute, // on a starved machine, a reply has taken over three
		},
		Binary: binary, Roles: roles, Lease: lease, ResendAfter: resendAfter, Keep: *keep,
	}
}

// onPostgres reaches one Redis and PostgreSQL through links that can fail.
func onPostgres(t *testing.T, opts bench.Options) *stage {
	s := &stage{t: t, redisServer: testserver.StartRedis(t), postgres: testserver.StartPostgres(t)}
	s.redis = s.connect(s.redisServer.URL())
	s.redisLink, s.postgresLink = newLink(t, s.redisServer.URL()), newLink(t, s.postgres.NewDatabase(t))
	opts.RedisURL, opts.DatabaseURL = s.redisLink.url, s.postgresLink.url
	return s.begin(opts)
}

// onSentinel has a Redis that can fail over, and SQLite.
func onSentinel(t *testing.T, opts bench.Options) *stage {
	s := &stage{t: t, sentinel: testserver.StartSentinel(t)}
	s.redis, opts.RedisURL = s.connect(s.sentinel.ServerURL(s.sentinel.Master())), s.sentinel.URL()
	return s.begin(opts)
}

func (s *stage) connect(url string) *redis.Client {
	options, err := redis.ParseURL(url)
	s.must(err)
	options.Protocol, options.DisableIdentity, options.ReadTimeout = 2, true, time.Minute
	client := redis.NewClient(options)
	s.t.Cleanup(func() { _ = client.Close() })
	return client
}

func (s *stage) begin(opts bench.Options) *stage {
	ctx, abort := context.WithCancel(context.Background())
	s.t.Cleanup(abort)
	var err error
	s.Rig, err = bench.Open(ctx, opts)
	s.must(err)
	closing := make(chan struct{})
	s.random, s.began = rand.New(rand.NewPCG(opts.Seed, 0)), time.Now()
	s.closeDay, s.ended = sync.OnceFunc(func() { close(closing) }), make(chan struct{})
	go func() {
		defer close(s.ended)
		s.report, s.err = s.Run(closing, func(bench.Sample) {})
	}()
	s.t.Cleanup(func() {
		abort()
		<-s.ended
		s.showLogs()
		if err := s.Close(); err != nil && !s.t.Failed() {
			s.t.Error(err)
		}
	})
	s.t.Logf("seed %d; logs in %s", opts.Seed, s.Dir)
	s.progress()
	return s
}

func (s *stage) showLogs() {
	for _, p := range s.Fleet.Processes {
		log, _ := os.ReadFile(p.LogFile)
		if at := strings.Index(string(log), "panic"); at >= 0 {
			s.t.Errorf("%s reported: %.4000s", p.Roles, log[at:])
		}
		if lines := strings.Split(string(log), "\n"); s.t.Failed() {
			s.t.Logf("the log of %s ends:\n%s", p.Roles, strings.Join(lines[max(0, len(lines)-shownLogLines):], "\n"))
		}
	}
}

// end closes the day, and returns its report.
func (s *stage) end() *bench.Report {
	s.t.Helper()
	s.note("the day closes")
	s.closeDay()
	<-s.ended
	s.must(s.err)
	s.t.Logf("\n%s", s.report)
	for _, sample := range s.report.Samples {
		if peak := s.report.Memory.PeakBytes; sample.ResidentBytes > peak {
			s.t.Errorf("flowai had %d bytes after %d s, and the report's peak is %d", sample.ResidentBytes, sample.Seconds, peak)
		}
	}
	return s.report
}

// expectKept ends the day. A mixed one must have had some of everything.
func (s *stage) expectKept() *bench.Report {
	s.t.Helper()
	report := s.end()
	if !report.Kept {
		s.t.Fatalf("promises were broken; repeat with `make chaos SEED=%d`", report.Seed)
	}
	if a := report.Audit; report.Workload == load.Mixed && (len(report.ReplyTimes) < 3 || a.ToolEffects == 0 || a.Offers == 0) {
		s.t.Fatal("the day lacked the flow, the agent, the desk, a tool or the campaign")
	}
	return report
}

func (s *stage) note(what string) {
	s.t.Helper()
	s.t.Logf("%5.1f s, turn %d: %s", time.Since(s.began).Seconds(), s.Day.Turns(), what)
}

func (s *stage) must(err error) {
	if s.t.Helper(); err != nil {
		s.t.Fatal(err)
	}
}

// await waits for cond, unless the run is cut short. what completes the sentence "timed out waiting for …".
func (s *stage) await(what string, cond func() bool) {
	s.t.Helper()
	testserver.Eventually(s.t, what, func() bool {
		select {
		case <-s.ended:
			s.t.Fatalf("the day ended while waiting for %s: %v\n%v", what, s.err, s.report)
		default:
		}
		return cond()
	})
}

// progress waits until customers are being answered.
func (s *stage) progress() {
	s.t.Helper()
	s.answer(10)
}

// answer waits for a turn at a time, so that only a stall runs out of patience, never a slow machine.
func (s *stage) answer(more int) {
	s.t.Helper()
	for turns, enough := s.Day.Turns(), s.Day.Turns()+more; turns < enough; turns = s.Day.Turns() {
		s.await("customers to be answered", func() bool { return s.Day.Turns() > turns })
	}
}

// logged counts the matches of a pattern in what all processes have written.
func (s *stage) logged(pattern string) (n int) {
	matcher := regexp.MustCompile(pattern)
	for _, p := range s.Fleet.Processes {
		log, err := os.ReadFile(p.LogFile)
		s.must(err)
		n += len(matcher.FindAllIndex(log, -1))
	}
	return n
}

// noticed runs strike, and waits until flowai has logged a pattern anew.
func (s *stage) noticed(pattern string, strike func()) {
	s.t.Helper()
	before := s.logged(pattern)
	strike()
	s.await("flowai to log "+pattern, func() bool { return s.logged(pattern) > before })
}

// linger lets a fault last for between least and twice that.
func (s *stage) linger(least time.Duration) {
	time.Sleep(least + time.Duration(s.random.Int64N(int64(least))))
}
