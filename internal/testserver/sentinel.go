//go:build unix

package testserver

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	masterName       = "flowai"
	redisPassword    = "redis-secret"
	sentinelPassword = "sentinel-secret"
	// Three Sentinels never reach noQuorum, so a busy machine causes no failover of its own.
	quorum, noQuorum = 2, 4
)

// Sentinel is a Redis master, its replica and three Sentinels, all with passwords.
//
//	old := s.Master()
//	old.Kill() // or Freeze
//	s.FailOver()
//	old.Start() // or Thaw
//	s.AwaitReplica()
type Sentinel struct {
	Servers, Sentinels []*Redis

	t      testing.TB
	master *Redis
}

// StartSentinel returns when the replica is in step and could be promoted. Both
// servers sync every write; settings, such as "maxmemory 2mb", come last.
func StartSentinel(t testing.TB, settings ...string) *Sentinel {
	t.Helper()
	settings = append([]string{
		`save ""`, "appendonly yes", "appendfsync always", "maxmemory-policy noeviction", "repl-diskless-sync-delay 0",
		"requirepass " + redisPassword, "masterauth " + redisPassword,
	}, settings...)
	master := startFromFile(t, settings)
	at := strings.Replace(master.addr, ":", " ", 1)
	s := &Sentinel{t: t, master: master, Servers: []*Redis{master, startFromFile(t, append(settings, "replicaof "+at))}}
	for range 3 {
		sentinel := startFromFile(t, []string{
			"requirepass " + sentinelPassword,
			fmt.Sprintf("sentinel monitor %s %s %d", masterName, at, noQuorum),
			"sentinel auth-pass " + masterName + " " + redisPassword,
			"sentinel down-after-milliseconds " + masterName + " 1000",
			"sentinel failover-timeout " + masterName + " 3000",
		}, "--sentinel")
		s.Sentinels = append(s.Sentinels, sentinel)
		// At their usual pace they take ten seconds to find each other and the replica.
		s.command(sentinel, "SENTINEL", "DEBUG", "INFO-PERIOD", 300, "PUBLISH-PERIOD", 200, "PING-PERIOD", 200, "ASK-PERIOD", 200, "TILT-PERIOD", 1000)
	}
	s.AwaitReplica()
	return s
}

// startFromFile gives a server a file, because a failover is recorded there and must outlast a restart.
func startFromFile(t testing.TB, settings []string, args ...string) *Redis {
	t.Helper()
	r, dir := &Redis{addr: FreeAddr(t)}, t.TempDir()
	host, port, _ := net.SplitHostPort(r.addr)
	file := filepath.Join(dir, "redis.conf")
	if err := os.WriteFile(file, fmt.Appendf(nil, "bind %s\nport %s\n%s\n", host, port, strings.Join(settings, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	r.server = server{t: t, dir: dir, answers: r.answersPing, argv: append([]string{findRedis(t), file}, args...)}
	t.Cleanup(r.Kill)
	r.Start()
	return r
}

// URL names the Sentinels, as FLOWAI_REDIS_URL and redis.ParseFailoverURL take them.
func (s *Sentinel) URL() string {
	return fmt.Sprintf("redis://:%s@%s?master_name=%s&addr=%s&addr=%s&password=%s",
		sentinelPassword, s.Sentinels[0].addr, masterName, s.Sentinels[1].addr, s.Sentinels[2].addr, redisPassword)
}

// ServerURL reaches one of Servers directly.
func (s *Sentinel) ServerURL(server *Redis) string {
	return "redis://:" + redisPassword + "@" + server.addr
}

// Master is the server that was last promoted.
func (s *Sentinel) Master() *Redis { return s.master }

// Replica is the other one.
func (s *Sentinel) Replica() *Redis {
	return s.Servers[1-slices.Index(s.Servers, s.master)]
}

// FailOver lets the Sentinels act on a master that was killed or frozen, and
// returns when they have promoted the replica. Two of them must be running.
func (s *Sentinel) FailOver() {
	s.t.Helper()
	for _, sentinel := range s.liveSentinels() {
		s.command(sentinel, "SENTINEL", "SET", masterName, "quorum", quorum)
	}
	s.awaitPromotion()
	for _, sentinel := range s.liveSentinels() {
		s.command(sentinel, "SENTINEL", "SET", masterName, "quorum", noQuorum)
	}
}

// SwitchOver has the Sentinels promote the replica while the master is well, as an operator would.
func (s *Sentinel) SwitchOver() {
	s.t.Helper()
	Eventually(s.t, "a Sentinel to begin a failover", func() bool {
		return s.ask(s.liveSentinels()[0], "SENTINEL", "FAILOVER", masterName).Err() == nil
	})
	s.awaitPromotion()
}

func (s *Sentinel) awaitPromotion() {
	s.t.Helper()
	_, port, _ := net.SplitHostPort(s.Replica().addr)
	s.awaitAll("the replica's promotion", func(sentinel *Redis) bool {
		return fields(s.ask(sentinel, "SENTINEL", "MASTER", masterName).Val())["port"] == port
	})
	s.master = s.Replica()
}

// AwaitReplica returns when the replica has all that the master had when it was called, and the Sentinels could promote it.
func (s *Sentinel) AwaitReplica() {
	s.t.Helper()
	s.awaitAll("the Sentinels to know each other and a replica", func(sentinel *Redis) bool {
		replicas, _ := s.ask(sentinel, "SENTINEL", "REPLICAS", masterName).Slice()
		return len(replicas) == 1 && fields(replicas[0])["flags"] == "slave" && fields(replicas[0])["master-link-status"] == "ok" &&
			fields(s.ask(sentinel, "SENTINEL", "MASTER", masterName).Val())["num-other-sentinels"] == "2"
	})
	// Replication keeps order, so whatever came before this key has arrived once it has.
	mark := time.Now().String()
	s.command(s.master, "SET", "testserver:mark", mark)
	Eventually(s.t, "the replica to catch up", func() bool { return s.ask(s.Replica(), "GET", "testserver:mark").Val() == mark })
	s.command(s.master, "DEL", "testserver:mark")
}

func (s *Sentinel) awaitAll(what string, holds func(sentinel *Redis) bool) {
	s.t.Helper()
	for _, sentinel := range s.liveSentinels() {
		Eventually(s.t, what, func() bool { return holds(sentinel) })
	}
}

func (s *Sentinel) liveSentinels() []*Redis {
	return slices.DeleteFunc(slices.Clone(s.Sentinels), func(r *Redis) bool { return !r.running() || r.frozen })
}

func (s *Sentinel) command(to *Redis, args ...any) {
	s.t.Helper()
	if err := s.ask(to, args...).Err(); err != nil {
		s.t.Fatalf("%v: %v", args, err)
	}
}

func (s *Sentinel) ask(to *Redis, args ...any) *redis.Cmd {
	password := redisPassword
	if slices.Contains(s.Sentinels, to) {
		password = sentinelPassword
	}
	client := redis.NewClient(&redis.Options{Addr: to.addr, Password: password, Protocol: 2, DisableIdentity: true, ReadTimeout: patience})
	defer client.Close()
	return client.Do(context.Background(), args...)
}

// fields reads a reply of names and values.
func fields(reply any) map[any]any {
	list, _ := reply.([]any)
	named := map[any]any{}
	for pair := range slices.Chunk(list, 2) {
		named[pair[0]] = pair[1]
	}
	return named
}
