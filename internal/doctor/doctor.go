// Package doctor examines an installation, running or not, and says what to
// mend. It changes nothing, and no check waits for another that it does not need.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/roles/core/channels"
	"github.com/flowai/flowai/internal/store"
)

// Options are all required.
type Options struct {
	Config config.Config
	// Version is this flowai's.
	Version string
	// Timeout bounds connecting, and then each check.
	Timeout time.Duration
	// MinFree is the disk space, in bytes, below which to warn.
	MinFree int64
	// ReadAsChannel gives the way to ask Meta with the tokens in a store.
	ReadAsChannel func(*store.Store) channels.Reader
	// Cause shortens a driver's error.
	Cause func(error) string
	Now   func() time.Time
}

// exam holds what the checks share. They only read it.
type exam struct {
	Options
	key      secretKey
	database database
	redis    redisServer
}

// A need gives the reason for skipping a check, or "".
type need func() string

type check struct {
	name  string
	run   func(context.Context) Report
	needs []need
}

func (e *exam) checks() []check {
	redis, paired, data, secrets := e.needRedis, e.needPaired, e.needData, e.needSecrets
	return []check{
		{"redis", e.checkRedis, nil},
		{"redis-writes", e.checkWrites, []need{redis}},
		{"redis-durability", e.checkDurability, []need{redis, e.needInfo}},
		{"redis-eviction", e.checkEviction, []need{redis, e.needInfo}},
		{"redis-memory", e.checkMemory, []need{redis, e.needInfo}},
		{"database", e.checkDatabase, nil},
		{"database-safety", e.checkSafety, []need{e.needDatabase}},
		{"schema", e.checkSchema, []need{e.needDatabase}},
		{"pairing", e.checkPairing, []need{redis, data}},
		{"clock", e.checkClocks, nil},
		{"secret-key", e.checkKey, nil},
		{"media", e.checkMedia, nil},
		{"disk", e.checkDisk, nil},
		{"channels", e.checkChannels, []need{data, secrets}},
		{"processes", e.checkProcesses, []need{redis, paired}},
		{"groups", e.checkGroups, []need{redis, paired}},
		{"dead-letters", e.checkDeadLetters, []need{data}},
		{"backup", e.checkBackup, []need{data}},
		{"alerts", e.checkAlerts, []need{data}},
		{"alert-delivery", e.checkDelivery, nil},
	}
}

// Examine makes every check, in at most twice the time-out.
func Examine(ctx context.Context, opts Options) Report {
	e := &exam{Options: opts, key: readKey(opts.Config)}
	var running sync.WaitGroup
	running.Go(func() {
		e.database = within(ctx, e.Timeout, e.openDatabase, func(err error) database { return database{err: err} })
	})
	running.Go(func() {
		e.redis = within(ctx, e.Timeout, e.openRedis, func(err error) redisServer { return redisServer{err: err} })
	})
	running.Wait()
	defer e.close()

	checks := e.checks()
	reports := make([]Report, len(checks))
	for i, c := range checks {
		running.Go(func() { reports[i] = e.make(ctx, c) })
	}
	running.Wait()
	return slices.Concat(reports...)
}

func (e *exam) make(ctx context.Context, c check) Report {
	for _, need := range c.needs {
		if reason := need(); reason != "" {
			return Report{{Check: c.name, Level: Skipped, Summary: reason}}
		}
	}
	report := within(ctx, e.Timeout, c.run, unanswered)
	for i, f := range report {
		report[i] = Finding{c.name, f.Level, oneLine(f.Summary), oneLine(f.Remedy)}
	}
	return report
}

// within abandons work that does not heed its context, such as a call to a disk that hangs.
func within[T any](ctx context.Context, timeout time.Duration, work func(context.Context) T, late func(error) T) T {
	const grace = time.Second // in which work that does heed it says what it was waiting for
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	done := make(chan T, 1)
	go func() { done <- work(ctx) }()
	select {
	case result := <-done:
		return result
	case <-time.After(timeout + grace):
		return late(fmt.Errorf("no answer within %s", timeout))
	}
}

// close has no error worth reporting, since nothing was written.
func (e *exam) close() {
	if e.redis.bus != nil {
		_ = e.redis.bus.Close()
	}
	if e.database.store != nil {
		_ = e.database.store.Close()
	}
}
