package choreo

import (
	"bytes"
	"context"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/testserver"
)

func TestAFullRedisRefusesNewWorkButDrains(t *testing.T) {
	t.Parallel()
	w := newWorld(t, onServer(testserver.StartRedis(t, "--appendonly", "no").URL()))
	tr := newTraffic(w)
	tr.say("wa-a", count(50)...)
	must(t, w.redis.ConfigSet(t.Context(), "maxmemory", "1").Err())

	before := w.bus.HealthySince()
	if err := w.bus.Publish(t.Context(), says("wa-a", "refused")...); !redis.HasErrorPrefix(err, "OOM") {
		t.Fatalf("Publish: %v", err)
	}
	equal(t, "trouble noted", w.bus.HealthySince().After(before), true)
	w.runOn(w.replica(), pipeline(counter)...)
	tr.check()

	must(t, w.redis.ConfigSet(t.Context(), "maxmemory", "0").Err())
	w.publish(says("wa-a", "accepted")...)
}

func TestAnOutageOfRedisUnderLoadLosesNothingAndMovesNoLease(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]struct{ begin, end func(*testserver.Redis) }{
		"kill":   {(*testserver.Redis).Kill, (*testserver.Redis).Start},
		"freeze": {(*testserver.Redis).Freeze, (*testserver.Redis).Thaw},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := testserver.StartRedis(t)
			w := newWorld(t, onServer(server.URL()), stoppedClock)
			tr, release := newTraffic(w), newLatch()
			var held journal[turn]
			answer := func(ctx context.Context, d turn) (Outcome, error) {
				if d.job.cut > 0 {
					t.Errorf("%s was taken from a live process", d.Key)
				}
				if d.Key == "wa-slow" {
					held.add(d)
					if err := release.wait(ctx); err != nil {
						return Outcome{}, err
					}
				}
				return counter(ctx, d)
			}
			for range 2 {
				w.runOn(w.replica(func(o *Options) { o.URL += "?read_timeout=1s" }), pipeline(answer)...)
			}
			tr.say("wa-slow", "held throughout")
			held.await(t, 1)

			for range 2 {
				tr.wave()
				w.logs.TakeAll()
				fault.begin(server)
				w.advance(10 * w.opts.Lease)
				w.eventually("a consumer to notice", func() bool { return w.logs.FilterMessageSnippet("Redis is failing").Len() > 0 })
				fault.end(server)
				w.eventually("the bus to reconnect", func() bool { return w.bus.Ping(t.Context()) == nil })
			}
			tr.wave()
			release.open()
			tr.check()
		})
	}
}

// A cutter is a proxy to Redis that once, for the first exchange with its
// text in it, forwards the request and hangs up instead of answering.
type cutter struct {
	text []byte
	cut  atomic.Bool
}

func (c *cutter) listen(t *testing.T, url string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	var relays sync.WaitGroup
	t.Cleanup(func() { _ = listener.Close(); relays.Wait() })
	relays.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := net.Dial("tcp", strings.TrimPrefix(url, "redis://"))
			if err != nil {
				t.Error(err)
				return
			}
			var asked atomic.Bool
			relays.Go(func() {
				relay(client, server, func(request []byte) bool {
					asked.Store(bytes.Contains(request, c.text))
					return true
				})
			})
			relays.Go(func() {
				relay(server, client, func(reply []byte) bool {
					// Of the replies that matter, only a step's is a list of seven.
					matches := bytes.HasPrefix(reply, []byte("*7\r\n")) && (asked.Load() || bytes.Contains(reply, c.text))
					return !matches || c.cut.Swap(true)
				})
			})
		}
	})
	return "redis://" + listener.Addr().String()
}

func relay(from, to net.Conn, allow func([]byte) bool) {
	defer from.Close()
	defer to.Close()
	buffer := make([]byte, 1<<16)
	for n, err := from.Read(buffer); err == nil && allow(buffer[:n]); n, err = from.Read(buffer) {
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func TestALostReplyRunsNothingTwice(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{"take": "first", "checkpoint": `"act":"checkpoint"`, "commit": `"act":"finish"`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// No lease runs out in this test, so recovery cannot be waiting for that.
			w := newWorld(t, hourLease)
			proxy := &cutter{text: []byte(text)}
			url := proxy.listen(t, w.opts.URL)
			var runs journal[task]
			w.publish(tasks("k", "first", "second")...)
			stop := w.runOn(w.replica(func(o *Options) { o.URL = url }), worker(func(_ context.Context, d task) (Outcome, error) {
				runs.add(d)
				return emitting("end of " + textOf(d)), d.Checkpoint(emitting("middle of " + textOf(d)))
			}))
			runs.await(t, 2)
			stop()
			equal(t, "a reply was lost", proxy.cut.Load(), true)
			equal(t, "runs", each(runs.all(), textOf), []string{"first", "second"})
			equal(t, "outputs", records(w), []string{"middle of first", "end of first", "middle of second", "end of second"})
		})
	}
}
