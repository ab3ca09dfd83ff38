//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/flowai/flowai/internal/testserver"
)

// sharedPostgres serves every test that does not crash it, each with a database
// of its own. Making a cluster costs more than most tests do.
var sharedPostgres = sync.OnceValue(func() *testserver.Postgres { return testserver.StartPostgres(&wholeRun) })

// wholeRun owns what outlives a test. TestMain ends it.
var wholeRun run

// run is as much of a testing.TB as starting a server takes.
type run struct {
	testing.TB
	cleanups []func()
}

func (*run) Helper()                           {}
func (*run) Fatal(args ...any)                 { panic(fmt.Sprint(args...)) }
func (*run) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
func (r *run) Cleanup(f func())                { r.cleanups = append(r.cleanups, f) }

func (r *run) end() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
}
