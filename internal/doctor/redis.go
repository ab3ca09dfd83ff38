package doctor

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/localredis"
)

const oldestRedis = 7

var errStopped = errors.New("stopped")

// redisServer has a bus only if Redis answered.
type redisServer struct {
	choreo.Server
	bus *choreo.Bus
	err error
	// imitated is set for the stand-in of `flowai dev`.
	imitated bool
}

func (e *exam) openRedis(ctx context.Context) (r redisServer) {
	url := e.Config.RedisURL
	if url == "" {
		var running bool
		if url, running = localredis.Find(e.Config.DataDir); !running {
			return redisServer{err: errStopped}
		}
		r.imitated = !strings.HasPrefix(url, "unix:")
	}
	bus, err := choreo.Inspect(choreo.Options{URL: url, Prefix: e.Config.RedisPrefix, PlainScripts: r.imitated, Log: zap.NewNop(), Now: e.Now})
	if err != nil {
		return redisServer{err: err}
	}
	if r.Server, err = bus.Server(ctx); err != nil {
		return redisServer{err: errors.Join(err, bus.Close())}
	}
	r.bus = bus
	return r
}

func (e *exam) needRedis() string {
	if e.redis.err != nil {
		return "needs Redis"
	}
	return ""
}

func (e *exam) needInfo() string {
	if e.redis.imitated || e.redis.InfoErr != nil {
		return "needs a Redis that answers INFO"
	}
	return ""
}

func (e *exam) needPaired() string {
	if theirs, ours := e.redis.Installation, e.database.Installation; theirs != "" && ours != "" && theirs != ours {
		return "needs this database's own Redis"
	}
	return ""
}

func (r redisServer) number(field string) int64 {
	n, _ := strconv.ParseInt(r.Info[field], 10, 64)
	return n
}

func (e *exam) checkRedis(ctx context.Context) Report {
	r := e.redis
	switch {
	case errors.Is(r.err, errStopped):
		if err := localredis.Installed(ctx); err != nil {
			return say(Failure, "flowai cannot start a Redis of its own: %v", err).remedy("Install the package redis-server or valkey-server.")
		}
		return say(Warning, "flowai is not running on %s, and so neither is its own Redis", e.Config.DataDir).
			remedy("Start `flowai run`, or name the right folder with FLOWAI_DATA_DIR.")
	case r.err != nil:
		return say(Failure, "Redis cannot be used: %s", e.Cause(r.err)).remedy("See that it runs, and check the host and the password in FLOWAI_REDIS_URL.")
	case r.imitated:
		return say(Warning, "Redis is only imitated, in memory, by `flowai dev`").remedy("Install redis-server or valkey-server before you serve customers.")
	case r.InfoErr != nil:
		return say(Warning, "Redis answers, but refuses INFO: %v", r.InfoErr).
			remedy("Allow INFO, or see with its provider that it is 7.0 or later, with appendonly yes, appendfsync always and maxmemory-policy noeviction.")
	}
	major, _, _ := strings.Cut(r.Info["redis_version"], ".")
	if version, _ := strconv.Atoi(major); version < oldestRedis {
		return say(Failure, "Redis %s is too old", r.Info["redis_version"]).remedy("Use Redis 7.0 or later, or Valkey.")
	}
	if r.number("cluster_enabled") != 0 {
		return say(Failure, "Redis is a cluster, which flowai's scripts cannot use").remedy("Use a single Redis, or one behind Sentinels.")
	}
	if version := r.Info["valkey_version"]; version != "" {
		return say(OK, "Valkey %s answers", version)
	}
	return say(OK, "Redis %s answers", r.Info["redis_version"])
}

func (e *exam) checkWrites(ctx context.Context) Report {
	if e.redis.Info["role"] == "slave" {
		return say(Failure, "this Redis is a replica").remedy("Point FLOWAI_REDIS_URL at the master, or at the Sentinels.")
	}
	if err := e.redis.bus.Writable(ctx); err != nil {
		return say(Failure, "Redis would refuse a new message: %v", err).
			remedy("After OOM, give it memory; after MISCONF, mend its disk; after NOREPLICAS, bring a replica back; after NOPERM, let its user run scripts.")
	}
	return say(OK, "Redis takes new messages")
}

func (e *exam) checkDurability(context.Context) (report Report) {
	const set = "Set `%s` in redis.conf, and at once with CONFIG SET."
	r := e.redis
	if r.number("aof_enabled") == 0 {
		return say(Failure, "appendonly is no: a restart of Redis loses accepted messages and live sessions").remedy(set, "appendonly yes")
	}
	if r.Info["aof_last_write_status"] == "err" || r.Info["aof_last_bgrewrite_status"] == "err" {
		report = say(Failure, "the latest write or rewrite of Redis's log failed").remedy("See Redis's own log, and that its folder is writable and has room. Then run BGREWRITEAOF.")
	}
	switch fsync := r.Config["appendfsync"]; fsync {
	case "always":
	case "":
		report = append(report, say(Warning, "appendonly is yes, but Redis does not tell its appendfsync: %v", cmp.Or(r.ConfigErr, errors.New("CONFIG GET leaves it out"))).
			remedy("A managed Redis often refuses CONFIG. See with its provider that every write is synced; otherwise a crash can lose accepted messages.")...)
	case "everysec":
		report = append(report, say(Warning, "appendfsync is everysec: a power cut can lose the last second or two of accepted messages").remedy(set, "appendfsync always")...)
	default:
		report = append(report, say(Failure, "appendfsync is %s: a power cut loses all that the system has not yet written", fsync).remedy(set, "appendfsync always")...)
	}
	if r.Config["no-appendfsync-on-rewrite"] == "yes" {
		report = append(report, say(Warning, "no-appendfsync-on-rewrite is yes: nothing is synced while the log is rewritten").remedy(set, "no-appendfsync-on-rewrite no")...)
	}
	return report.orElse("every write is synced to disk")
}

func (e *exam) checkEviction(context.Context) Report {
	const set = "Set `maxmemory-policy noeviction` in redis.conf, and at once with CONFIG SET."
	r := e.redis
	switch policy := r.Info["maxmemory_policy"]; {
	case policy != "noeviction" && r.number("maxmemory") > 0:
		return say(Failure, "maxmemory-policy is %s: a full Redis deletes streams or sessions", policy).remedy(set)
	case policy != "noeviction":
		return say(Warning, "maxmemory-policy is %s: once Redis has a memory limit, it will delete streams or sessions", policy).remedy(set)
	case r.number("evicted_keys") > 0:
		return say(Warning, "Redis evicts nothing now, but has evicted keys before: %d", r.number("evicted_keys")).
			remedy("Look for conversations that stopped. CONFIG RESETSTAT clears the count.")
	}
	return say(OK, "Redis evicts nothing")
}

func (e *exam) checkMemory(context.Context) Report {
	const highPercent, remedy = 80, "Look for a backlog with `flowai streams`, or give Redis more memory."
	used, limit, of := e.redis.number("used_memory"), e.redis.number("maxmemory"), "its limit"
	if limit == 0 {
		limit, of = e.redis.number("total_system_memory"), "its machine"
	}
	level := OK
	switch {
	case limit == 0:
		return say(OK, "Redis uses %s, and has no limit", size(used))
	case used >= limit:
		level = Failure
	case 100*used >= highPercent*limit:
		level = Warning
	}
	report := say(level, "Redis uses %s of the %s of %s", size(used), size(limit), of)
	if level == OK {
		return report
	}
	return report.remedy(remedy)
}

func (e *exam) checkPairing(ctx context.Context) Report {
	if e.redis.InstallationErr != nil {
		return unanswered(e.redis.InstallationErr)
	}
	if e.needPaired() != "" {
		return say(Failure, "this Redis holds the work of another database, so flowai refuses to start").
			remedy("Check FLOWAI_REDIS_URL and FLOWAI_DATABASE_URL, or give this installation its own FLOWAI_REDIS_PREFIX.")
	}
	if e.redis.Installation != "" {
		return say(OK, "Redis and the database belong together")
	}
	if served, err := e.database.store.IsProduction(ctx); err != nil {
		return unanswered(err)
	} else if served {
		return say(Warning, "the database has been in use, but this Redis holds nothing of it").
			remedy("Check FLOWAI_REDIS_URL and FLOWAI_REDIS_PREFIX. If Redis was wiped, the next start pairs them again, without the work that was in flight.")
	}
	return say(OK, "Redis is unused, and the first start will pair it with the database")
}
