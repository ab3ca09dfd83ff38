package choreo

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/testserver"
)

// A world is one installation: a Redis, or a prefix in one, and a bus on it.
type world struct {
	t    testing.TB
	opts Options
	bus  *Bus
	// redis looks and meddles behind the bus's back.
	redis *redis.Client
	logs  *observer.ObservedLogs
	// memory is nil on real Redis.
	memory *miniredis.Miniredis
	// clock is in milliseconds. Only [stoppedClock] makes anything go by it.
	clock atomic.Int64
}

// An option changes a world before its bus opens.
type option func(*world)

// stoppedClock makes time pass only by [world.advance].
func stoppedClock(w *world) {
	w.clock.Store(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli())
	w.opts.simulatedTime, w.opts.Now = true, func() time.Time { return time.UnixMilli(w.clock.Load()).UTC() }
}

func onServer(url string) option { return func(w *world) { w.opts.URL = url } }

func hourLease(w *world) { w.opts.Lease = time.Hour }

func inMemory(w *world) {
	w.memory = miniredis.RunT(w.t)
	w.opts.URL, w.opts.PlainScripts = "redis://"+w.memory.Addr(), true
}

// conform runs a test on real Redis and on its in-memory stand-in.
func conform(t *testing.T, test func(*testing.T, *world), options ...option) {
	t.Parallel()
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		test(t, newWorld(t, options...))
	})
	t.Run("memory", func(t *testing.T) {
		t.Parallel()
		test(t, newWorld(t, append([]option{inMemory}, options...)...))
	})
}

func newWorld(t testing.TB, options ...option) *world {
	core, logs := observer.New(zap.InfoLevel)
	w := &world{t: t, logs: logs, opts: Options{
		URL: sharedRedis, Prefix: rand.Text()[:8] + ":", Installation: "ours", Log: zap.New(core), Now: time.Now,
		// No lease runs out because the machine is busy.
		Lease: time.Minute, RetryDelay: time.Millisecond,
	}}
	for _, apply := range options {
		apply(w)
	}
	dial, err := redis.ParseURL(w.opts.URL)
	must(t, err)
	dial.Protocol = 2
	w.redis = redis.NewClient(dial)
	t.Cleanup(func() {
		_ = w.redis.Close()
		if all := logs.All(); t.Failed() {
			for _, line := range all[:min(len(all), 20)] {
				t.Log(line.Message, line.ContextMap())
			}
		}
	})
	w.bus = w.replica()
	return w
}

// replica opens another bus, as another process would.
func (w *world) replica(changes ...func(*Options)) *Bus {
	opts := w.opts
	for _, change := range changes {
		change(&opts)
	}
	bus, err := Open(context.Background(), opts)
	must(w.t, err)
	w.t.Cleanup(func() { must(w.t, bus.Close()) })
	return bus
}

// background runs f until stop, which waits for it, or the end of the test.
func (w *world) background(f func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { f(ctx) })
	stop = func() { cancel(); running.Wait() }
	w.t.Cleanup(stop)
	return stop
}

func (w *world) run(workers ...Worker) (stop func()) { return w.runOn(w.bus, workers...) }

func (w *world) runOn(bus *Bus, workers ...Worker) (stop func()) {
	return w.background(func(ctx context.Context) {
		var running sync.WaitGroup
		for _, worker := range workers {
			running.Go(func() { worker.Run(ctx, bus) })
		}
		running.Wait()
	})
}

func (w *world) maintain() {
	w.background(func(ctx context.Context) {
		if err := w.bus.Maintain(ctx); err != nil {
			w.t.Error(err)
		}
	})
}

func (w *world) now() time.Time { return w.opts.Now() }

func (w *world) advance(d time.Duration) { w.clock.Add(d.Milliseconds()) }

func (w *world) publish(outputs ...Output) {
	w.t.Helper()
	must(w.t, w.bus.Publish(context.Background(), outputs...))
}

func (w *world) key(name string) string { return w.opts.Prefix + name }

func (w *world) eventually(what string, cond func() bool) {
	w.t.Helper()
	testserver.Eventually(w.t, what, cond)
}

// An entry is one that is still on a stream.
type entry[T any] struct {
	streamID string
	fields   map[string]any
	event    T
}

func entries[T any](w *world, stream topology.Stream[T]) []entry[T] {
	w.t.Helper()
	found, err := w.redis.XRange(context.Background(), w.key(string(stream)), "-", "+").Result()
	must(w.t, err)
	list := make([]entry[T], len(found))
	for i, e := range found {
		list[i] = entry[T]{streamID: e.ID, fields: e.Values}
		must(w.t, json.Unmarshal([]byte(e.Values[fieldPayload].(string)), &list[i].event))
	}
	return list
}

// leftovers lists whatever Redis holds of work: all but sessions at rest, and
// the few keys and fields whose number does not grow with traffic.
func (w *world) leftovers() []string {
	ctx := context.Background()
	keys, err := w.redis.Keys(ctx, w.key("*")).Result()
	if err != nil {
		return []string{err.Error()}
	}
	var left []string
	for _, key := range keys {
		name := strings.TrimPrefix(key, w.opts.Prefix)
		switch kind, _, _ := strings.Cut(name, ":"); {
		case kind == "installation", kind == "test", strings.HasSuffix(name, ":leases"):
		case kind == "once" && w.redis.PTTL(ctx, key).Val() > 0:
		case kind == "stream":
			if n, err := w.redis.XLen(ctx, key).Result(); n > 0 || err != nil {
				left = append(left, fmt.Sprint(name, " has entries: ", n))
			}
		case kind == "session":
			f := w.redis.HGetAll(ctx, key).Val()
			if f["episode"] == "" {
				delete(f, "episode")
			}
			if f["turn"] != "" || f["timers"] != "0" || len(f) != 9 {
				left = append(left, fmt.Sprint(name, f))
			}
		case strings.HasSuffix(name, ":state"):
			for _, field := range w.redis.HKeys(ctx, key).Val() {
				if field != "beat" && field != "handled" && !strings.HasPrefix(field, "gate:") && !strings.HasPrefix(field, "pace:") {
					left = append(left, name+" "+field)
				}
			}
		default:
			left = append(left, name)
		}
	}
	return left
}

// drained waits until all work is done and has left nothing behind.
func (w *world) drained() {
	w.t.Helper()
	var left []string
	defer func() {
		if len(left) > 0 {
			w.t.Logf("left in Redis: %q", left[:min(len(left), 20)])
		}
	}()
	// Work can move from a key not yet looked at to one that has been, so look twice.
	w.eventually("Redis to drain", func() bool {
		if left = w.leftovers(); len(left) == 0 {
			left = w.leftovers()
		}
		return len(left) == 0
	})
	for stream, groups := range w.bus.groups {
		for _, group := range groups {
			if pending := w.redis.XPending(context.Background(), w.key(stream), group).Val(); pending != nil && pending.Count > 0 {
				w.t.Errorf("%s/%s has %d pending entries", stream, group, pending.Count)
			}
		}
	}
}

// A journal is what handlers saw, in order.
type journal[T any] struct {
	mu    sync.Mutex
	items []T
}

func (j *journal[T]) add(items ...T) (length int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.items = append(j.items, items...)
	return len(j.items)
}

func (j *journal[T]) all() []T {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.items)
}

func (j *journal[T]) len() int { return j.add() }

// await returns all items, once there are at least n.
func (j *journal[T]) await(t testing.TB, n int) []T {
	t.Helper()
	testserver.Eventually(t, fmt.Sprintf("%d of %T", n, *new(T)), func() bool { return j.len() >= n })
	return j.all()
}

// A latch holds handlers until the test opens it.
type latch struct {
	opened chan struct{}
	open   func()
}

func newLatch() latch {
	opened := make(chan struct{})
	return latch{opened, sync.OnceFunc(func() { close(opened) })}
}

func (l latch) wait(ctx context.Context) error {
	select {
	case <-l.opened:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if reflect.DeepEqual(got, want) {
		return // far quicker than the diff
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func each[T, U any](list []T, f func(T) U) []U {
	mapped := make([]U, len(list))
	for i, item := range list {
		mapped[i] = f(item)
	}
	return mapped
}

// count gives "1" to "n".
func count(n int) []string {
	numbers := make([]string, n)
	for i := range numbers {
		numbers[i] = fmt.Sprint(i + 1)
	}
	return numbers
}
