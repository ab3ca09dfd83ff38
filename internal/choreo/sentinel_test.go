package choreo

import (
	"context"
	"crypto/x509"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/testserver"
)

func TestAfterAFailoverEveryConnectionFindsTheNewMaster(t *testing.T) {
	t.Parallel()
	for name, failOver := range map[string]func(*world, *testserver.Sentinel){
		"killed master": func(_ *world, s *testserver.Sentinel) {
			s.Master().Kill()
			s.FailOver()
		},
		"demoted master": func(_ *world, s *testserver.Sentinel) { s.SwitchOver() },
		// Nobody hangs up on the process, and nobody tells it of the new master.
		"frozen master and Sentinel": func(w *world, s *testserver.Sentinel) {
			watchedSentinel(w, s).Freeze()
			s.Master().Freeze()
			s.FailOver()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := testserver.StartSentinel(t, "appendonly no")
			// The world itself goes straight to the master, so that a short time-out fails only the process under test.
			w := newWorld(t, onServer(s.ServerURL(s.Master())))
			process := w.replica(func(o *Options) { o.URL = s.URL() + "&read_timeout=1s&dial_timeout=1s" })
			tr, release := newTraffic(w), newLatch()
			var held journal[turn]
			w.runOn(process, pipeline(func(ctx context.Context, d turn) (Outcome, error) {
				if d.Key == "wa-slow" {
					held.add(d)
					if err := release.wait(ctx); err != nil {
						return Outcome{}, err
					}
				}
				return counter(ctx, d)
			})...)
			var announced, broadcast journal[bool]
			w.background(func(ctx context.Context) { process.Watch(ctx, "flows", func() { announced.add(true) }) })
			w.background(func(ctx context.Context) {
				process.Listen(ctx, "desk", func() {}, func(string) { broadcast.add(true) })
			})
			tr.wave()
			tr.say("wa-slow", "held throughout", "waiting throughout")
			held.await(t, 1)
			w.eventually("the wave's answers", func() bool { return tr.answered() == tr.total-2 })
			s.AwaitReplica()

			failOver(w, s)
			promoted := newWorld(t, onServer(s.ServerURL(s.Master())), func(p *world) { p.opts.Prefix = w.opts.Prefix })
			w.bus, w.redis = promoted.bus, promoted.redis
			w.eventually("a transaction to reach the new master", func() bool {
				_, err := process.redis.TxPipelined(t.Context(), func(tx redis.Pipeliner) error { return tx.Incr(t.Context(), w.key("test:new")).Err() })
				return err == nil && w.redis.Exists(t.Context(), w.key("test:new")).Val() == 1
			})
			release.open()
			tr.wave()
			tr.check()
			equal(t, "runs of the turn that was held, and of the next", held.len(), 2)

			w.eventually("the wakers to block on the new master", func() bool {
				return strings.Count(w.redis.ClientList(t.Context()).Val(), "cmd=xread") >= 4
			})
			for channel, calls := range map[string]*journal[bool]{w.bus.channel("flows"): &announced, w.bus.broadcastChannel("desk"): &broadcast} {
				w.eventually("a subscription to "+channel, func() bool { return w.redis.PubSubNumSub(t.Context(), channel).Val()[channel] == 1 })
				before := calls.len()
				must(t, w.redis.Publish(t.Context(), channel, "").Err())
				calls.await(t, before+1)
			}
		})
	}
}

// watchedSentinel finds the one that the world's only Sentinel client has subscribed to.
func watchedSentinel(w *world, s *testserver.Sentinel) (watched *testserver.Redis) {
	failover, err := redis.ParseFailoverURL(s.URL())
	must(w.t, err)
	w.eventually("a subscription to a Sentinel", func() bool {
		for i, addr := range failover.SentinelAddrs {
			client := redis.NewClient(&redis.Options{Addr: addr, Password: failover.SentinelPassword, Protocol: 2})
			if strings.Contains(client.ClientList(w.t.Context()).Val(), " sub=2 ") {
				watched = s.Sentinels[i]
			}
			must(w.t, client.Close())
		}
		return watched != nil
	})
	return watched
}

func TestAMasterThatRefusesWritesIsWaitedOut(t *testing.T) {
	t.Parallel()
	for refusal, fault := range map[string]struct{ begin, end []any }{
		"READONLY":   {[]any{"REPLICAOF", "127.0.0.1", strings.TrimPrefix(testserver.FreeAddr(t), "127.0.0.1:")}, []any{"REPLICAOF", "NO", "ONE"}},
		"NOREPLICAS": {[]any{"CONFIG", "SET", "min-replicas-to-write", 1}, []any{"CONFIG", "SET", "min-replicas-to-write", 0}},
	} {
		t.Run(refusal, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, onServer(testserver.StartRedis(t, "--appendonly", "no").URL()))
			tr := newTraffic(w)
			w.run(pipeline(counter)...)
			tr.wave()
			must(t, w.redis.Do(t.Context(), fault.begin...).Err())
			if err := w.bus.Publish(t.Context(), says("wa-1", "refused")...); err == nil || !strings.Contains(err.Error(), refusal) {
				t.Fatalf("Publish: %v", err)
			}
			w.eventually("a consumer to notice", func() bool { return w.logs.FilterMessageSnippet("Redis is failing").Len() > 0 })
			must(t, w.redis.Do(t.Context(), fault.end...).Err())
			tr.wave()
			tr.check()
		})
	}
}

func TestAWrongSentinelURLIsExplainedWithoutItsPasswords(t *testing.T) {
	t.Parallel()
	url := testserver.StartSentinel(t, "appendonly no").URL()
	for bad, want := range map[string]string{
		strings.Replace(url, "master_name=flowai", "master_name=other", 1): `watch no master named "other"`,
		strings.Replace(url, ":sentinel-secret", ":wrong-secret", 1):       "WRONGPASS",
		strings.Replace(url, "=redis-secret", "=wrong-secret", 1):          "WRONGPASS",
		url + "&more-secret":         "write it like",
		url + "&addr=no-port":        "write it like",
		url + "&route_randomly=true": "only to the master",
		url + "&replica_only=true":   "only to the master",
		url + "&read_timeout=-1":     "for ever",
	} {
		_, err := Open(t.Context(), Options{URL: bad, Installation: "ours", Log: zap.NewNop(), Now: time.Now})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "-secret") {
			t.Errorf("%s: got %v, want %q", bad, err, want)
		}
	}
}

func TestEachServerBehindSentinelsIsVerifiedByItsOwnName(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(nil)
	server.Config.ErrorLog = zap.NewStdLog(zap.NewNop())
	server.StartTLS() // its certificate is for 127.0.0.1
	defer server.Close()
	failover, err := parseSentinelURL("rediss://first-sentinel.invalid:26379?master_name=flowai")
	must(t, err)
	failover.TLSConfig.RootCAs = x509.NewCertPool()
	if _, err := failover.Dialer(t.Context(), "tcp", server.Listener.Addr().String()); err == nil {
		t.Fatal("an unknown authority's certificate was accepted")
	}
	failover.TLSConfig.RootCAs.AddCert(server.Certificate())
	conn, err := failover.Dialer(t.Context(), "tcp", server.Listener.Addr().String())
	must(t, err)
	must(t, conn.Close())
}
