// Package bench runs a workload against real flowai processes on throwaway
// stores, measures it, and audits what came of it.
package bench

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/bench/fleet"
	"github.com/flowai/flowai/internal/bench/load"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/localredis"
	"github.com/flowai/flowai/internal/store"
)

// cleanUpTimeout bounds the removal of what a run left on a server.
const cleanUpTimeout = 30 * time.Second

// Options configure a Rig.
type Options struct {
	load.Plan
	// Binary is the flowai to run, and Roles has those of each process.
	Binary string
	Roles  []string
	// RedisURL and DatabaseURL default to an embedded Redis and SQLite. The database must be an empty one of PostgreSQL's.
	RedisURL, DatabaseURL string
	// Lease and ResendAfter are the settings of those names.
	Lease, ResendAfter time.Duration
	// Keep leaves the folder, the schema and the keys behind.
	Keep bool
}

// Rig is a throwaway installation with everybody around it.
type Rig struct {
	Fleet *fleet.Fleet
	Day   *load.Day
	// Dir has the logs of the processes and of the customers. Prefix goes before every key in Redis.
	Dir, Prefix string
	// Schema is the one in PostgreSQL, if that is the database.
	Schema string

	opts   Options
	apiKey string
	store  *store.Store
	bus    *choreo.Bus
	// ctx ends, with a cause, when the run cannot go on.
	ctx   context.Context //nolint:containedctx // lives exactly as long as the rig
	abort context.CancelCauseFunc
	// closers run last to first.
	closers []func() error
}

// Open sets it all up, and returns when the processes are ready. ctx bounds the whole run.
func Open(ctx context.Context, opts Options) (*Rig, error) {
	r := &Rig{opts: opts, Prefix: "flowai-bench-" + strings.ToLower(rand.Text()[:8]) + ":"}
	r.ctx, r.abort = context.WithCancelCause(ctx)
	if err := r.setUp(); err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Rig) setUp() (err error) {
	if r.Dir, err = os.MkdirTemp("", "flowai-bench-"); err != nil {
		return fmt.Errorf("make a temporary folder: %w", err)
	}
	r.discardLater(func(context.Context) error { return os.RemoveAll(r.Dir) })
	if r.Dir, err = filepath.Abs(r.Dir); err != nil {
		return err
	}
	key := make([]byte, 32)
	_, _ = rand.Read(key) // never fails
	databaseURL, err := r.openDatabase(key)
	if err != nil {
		return fmt.Errorf("the database: %w", err)
	}
	redisURL, err := r.openRedis()
	if err != nil {
		return fmt.Errorf("redis: %w", err)
	}
	if r.Day, err = load.New(r.opts.Plan, r.Dir, func(role string) []string { return r.Fleet.URLs(role) }, r.abort); err != nil {
		return err
	}
	r.closers = append(r.closers, r.Day.Close)

	env := slices.Concat(inherited(os.Environ()), r.Day.Settings(), []string{
		"FLOWAI_DATA_DIR=" + r.Dir, "FLOWAI_DATABASE_URL=" + databaseURL, "FLOWAI_SECRET_KEY=" + hex.EncodeToString(key),
		"FLOWAI_REDIS_URL=" + redisURL, "FLOWAI_REDIS_PREFIX=" + r.Prefix,
		"FLOWAI_CHOREO_LEASE=" + r.opts.Lease.String(), "FLOWAI_META_RESEND_AFTER=" + r.opts.ResendAfter.String(),
	})
	r.Fleet = fleet.New(r.opts.Binary, r.Dir, env, r.opts.Roles, r.abort)
	r.closers = append(r.closers, func() error {
		r.Fleet.Kill()
		return nil
	})
	return r.start()
}

// inherited is all that the processes get of this one's environment: nothing that could name an installation.
func inherited(environ []string) []string {
	harmless := []string{"PATH", "HOME", "TMPDIR", "SYSTEMROOT", "GOGC", "GOMAXPROCS", "GOMEMLIMIT", "GODEBUG", "PGPASSWORD", "PGPASSFILE"}
	return slices.DeleteFunc(environ, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains(harmless, strings.ToUpper(name))
	})
}

func (r *Rig) openDatabase(key []byte) (url string, err error) {
	url = "sqlite://" + filepath.Join(r.Dir, "flowai.db")
	if r.opts.DatabaseURL != "" {
		scratch, err := store.NewScratch(r.ctx, r.opts.DatabaseURL)
		if err != nil {
			return "", err
		}
		url, r.Schema = scratch.URL, scratch.Schema
		r.discardLater(scratch.Drop)
	}
	if r.store, err = store.Open(r.ctx, store.Options{URL: url, Key: key, Now: time.Now}); err != nil {
		return "", err
	}
	r.closers = append(r.closers, r.store.Close)
	return url, nil
}

func (r *Rig) openRedis() (url string, err error) {
	if url = r.opts.RedisURL; url == "" {
		embedded, err := localredis.Start(r.ctx, r.Dir, zap.NewNop())
		if err != nil {
			return "", err
		}
		url, r.closers = embedded.URL(), append(r.closers, embedded.Close)
	}
	id, err := r.store.InstallationID(r.ctx)
	if err != nil {
		return "", err
	}
	if r.bus, err = choreo.Open(r.ctx, choreo.Options{URL: url, Prefix: r.Prefix, Installation: id, Log: zap.NewNop(), Now: time.Now}); err != nil {
		return "", err
	}
	r.closers = append(r.closers, r.bus.Close)
	r.discardLater(r.bus.Erase)
	return url, nil
}

func (r *Rig) start() (err error) {
	file := filepath.Join(r.Dir, "resources.yaml")
	if err := os.WriteFile(file, []byte(r.Day.Resources()), 0o600); err != nil {
		return err
	}
	if _, err := r.Fleet.Run(r.ctx, "apply", file); err != nil {
		return err
	}
	if r.apiKey, err = r.Fleet.Run(r.ctx, "apikey", "create", "bench"); err != nil {
		return err
	}
	if err := r.Fleet.Start(r.ctx); err != nil {
		return err
	}
	return r.Day.Prepare(r.ctx, r.apiKey)
}

func (r *Rig) discardLater(discard func(context.Context) error) {
	if r.opts.Keep {
		return
	}
	r.closers = append(r.closers, func() error {
		ctx, cancel := context.WithTimeout(context.Background(), cleanUpTimeout)
		defer cancel()
		return discard(ctx)
	})
}

// Close ends the processes, and removes all that the run stored.
func (r *Rig) Close() (err error) {
	r.abort(nil)
	for _, closer := range slices.Backward(r.closers) {
		err = errors.Join(err, closer())
	}
	r.closers = nil
	return err
}
