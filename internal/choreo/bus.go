package choreo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/telemetry"
)

// Options configure a Bus. URL, Installation, Log and Now are required.
type Options struct {
	URL string
	// Prefix goes before every key, so that installations can share a Redis.
	Prefix string
	// Installation is the id in the database that this Redis must be paired with.
	Installation string
	Log          *zap.Logger
	Now          func() time.Time
	Telemetry    *telemetry.Telemetry

	// Lease is how long a silent process keeps its work. Default 10 s.
	Lease time.Duration
	// SessionTTL is how long an idle session without ticket or timer is kept. Default 72 h.
	SessionTTL time.Duration
	// DrainTimeout is how long a stopping consumer waits for its handlers. Default 25 s.
	DrainTimeout time.Duration
	// RetryDelay is the wait after a handler's first failure; it doubles with each. Default 1 s.
	RetryDelay time.Duration
	// PlainScripts leaves out the scripts' "#!lua" line, which the in-memory stand-in for Redis cannot read.
	PlainScripts bool

	// Unpaired has Open write nothing, and accept any installation's Redis. Such a bus serves only to back up and to restore.
	Unpaired bool

	// simulatedTime makes the scripts go by Now instead of Redis's clock.
	simulatedTime bool
}

// ErrWrongInstallation means that Redis holds the work of another database.
var ErrWrongInstallation = errors.New("this Redis belongs to another flowai database")

// Bus is a process's connection to the streams. It is safe for concurrent use.
type Bus struct {
	opts    Options
	log     *zap.Logger
	redis   *redis.Client
	dial    redis.Options
	scripts scripts
	// groups lists, by stream, the groups that must exist.
	groups      map[string][]string
	viaSentinel bool

	troubledAt atomic.Pointer[time.Time]
	// alone is held while an entry suspected of crashing the process runs.
	alone chan struct{}

	publications chan *publication
	closed       chan struct{}
	background   sync.WaitGroup
}

// Open connects to Redis, checks that it belongs to this installation, and
// creates the groups that are missing. It waits for a Redis that is loading its data.
func Open(ctx context.Context, opts Options) (*Bus, error) {
	b, err := Inspect(opts)
	if err != nil {
		return nil, err
	}
	greet := b.upkeep
	if opts.Unpaired {
		greet = b.Ping
	}
	for err = greet(ctx); redis.HasErrorPrefix(err, "LOADING") && sleep(ctx, reconnectDelay); {
		err = greet(ctx)
	}
	if err != nil {
		return nil, errors.Join(explainFirstContact(opts.URL, err), b.redis.Close())
	}
	b.background.Go(b.publishLoop)
	return b, nil
}

// Inspect gives a bus that only serves to look at Redis, to which it has said nothing yet.
func Inspect(opts Options) (*Bus, error) {
	client, dial, err := newClient(opts.URL)
	if err != nil {
		return nil, err
	}
	opts.Lease = cmp.Or(opts.Lease, 10*time.Second)
	opts.SessionTTL = cmp.Or(opts.SessionTTL, 72*time.Hour)
	opts.DrainTimeout = cmp.Or(opts.DrainTimeout, 25*time.Second)
	opts.RetryDelay = cmp.Or(opts.RetryDelay, time.Second)
	b := &Bus{
		opts: opts, log: opts.Log, dial: *dial, redis: client,
		scripts:      newScripts(opts.PlainScripts),
		groups:       map[string][]string{},
		viaSentinel:  masterName(opts.URL) != "",
		alone:        make(chan struct{}, 1),
		publications: make(chan *publication, maxPublications),
		closed:       make(chan struct{}),
	}
	for _, g := range topology.Groups() {
		b.groups[g.Stream] = append(b.groups[g.Stream], g.Name)
	}
	b.noteTrouble()
	return b, nil
}

// Close disconnects. Call it last, when every consumer has returned.
func (b *Bus) Close() error {
	close(b.closed)
	b.background.Wait()
	return b.redis.Close()
}

// Ping reports whether Redis answers.
func (b *Bus) Ping(ctx context.Context) error {
	if err := b.redis.Ping(ctx).Err(); err != nil {
		return fmt.Errorf("redis: %w", err)
	}
	return nil
}

// HealthySince is the time since which this process has been running and has
// had nothing refused by Redis: since when it could have accepted any webhook.
func (b *Bus) HealthySince() time.Time { return *b.troubledAt.Load() }

func (b *Bus) noteTrouble() {
	now := b.opts.Now()
	b.troubledAt.Store(&now)
}

// reconnectDelay is the pause between two tries of an absent Redis.
const reconnectDelay = 50 * time.Millisecond

// sleep waits, and reports whether ctx is still live.
func sleep(ctx context.Context, d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-ctx.Done():
		return false
	}
}

// Backoff doubles first n times, up to limit.
func Backoff(first, limit time.Duration, n int) time.Duration {
	for ; n > 0 && first < limit; n-- {
		first *= 2
	}
	return min(first, limit)
}

// SetClientLog sends the Redis client's own chatter to log at debug level. The
// client has one logger for the whole process, so call this once, from main.
func SetClientLog(log *zap.Logger) { redis.SetLogger(clientLog{log.Sugar()}) }

type clientLog struct{ log *zap.SugaredLogger }

func (l clientLog) Printf(_ context.Context, format string, args ...any) {
	l.log.Debugf(format, args...)
}
