package choreo

import (
	"flag"
	"log"
	"os"
	"slices"
	"testing"

	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/testserver"
)

// sharedRedis is the URL of the Redis for tests that do it no harm. Each has a prefix of its own.
var sharedRedis string

func TestMain(m *testing.M) {
	SetClientLog(zap.NewNop())
	if url := os.Getenv(workerRedisVariable); url != "" {
		workerMain(url, os.Getenv(workerPrefixVariable))
		return
	}
	// These are defaults: the command line is read later, and wins.
	for name, value := range map[string]string{
		"test.parallel": "8", // the tests mostly wait
		"rapid.seed":    "1", "rapid.checks": "30", "rapid.steps": "120", "rapid.nofailfile": "true",
	} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	goleak.VerifyTestMain(&suite{m: m})
}

// suite stands in for a test, as the owner of the shared Redis.
type suite struct {
	testing.TB
	m        *testing.M
	cleanups []func()
}

func (s *suite) Run() int {
	defer func() {
		for _, cleanup := range slices.Backward(s.cleanups) {
			cleanup()
		}
	}()
	sharedRedis = testserver.StartRedis(s, "--appendonly", "no").URL()
	return s.m.Run()
}

func (s *suite) Helper()                           {}
func (s *suite) Cleanup(f func())                  { s.cleanups = append(s.cleanups, f) }
func (s *suite) Fatal(args ...any)                 { log.Panic(args...) }
func (s *suite) Fatalf(format string, args ...any) { log.Panicf(format, args...) }

func (s *suite) TempDir() string {
	dir, err := os.MkdirTemp("", "choreo")
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}
