//go:build unix

package doctor

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/testserver"
)

func TestAHealthyInstallationPassesEveryCheckAndIsNotChanged(t *testing.T) {
	t.Parallel()
	p := newPatient(t)
	p.attend("vm", "v2", "core", "engine", "meta-api", "orchestrator")
	p.must(p.store.Close())
	state := func() string {
		files, _ := filepath.Glob(filepath.Join(p.Config.DataDir, "*"))
		content, err := os.ReadFile(p.file())
		p.must(err)
		return fmt.Sprint(files, p.redis.InfoMap(t.Context()).Item("Persistence", "aof_current_size"), string(content))
	}
	before := state()
	if report := p.expect("ok clock: .* Redis", "ok clock: .* Meta", "ok channels: shop: .* does not expire", "ok secret-key: .*: 1"); report.Count(OK) != len(report) {
		t.Errorf("got %+v", report)
	}
	if state() != before {
		t.Error("the examination changed the data folder, or wrote to Redis")
	}
}

func TestFindingsAboutRedis(t *testing.T) {
	t.Parallel()
	p := newPatient(t)
	p.tell("CONFIG SET appendfsync everysec no-appendfsync-on-rewrite yes maxmemory-policy allkeys-lru")
	p.expect("warning redis-durability: appendfsync is everysec.* → Set `appendfsync always`", "warning redis-durability: no-appendfsync-on-rewrite", "warning redis-eviction")
	p.tell("CONFIG SET appendfsync no maxmemory 1gb")
	p.expect("failure redis-durability: appendfsync is no", "failure redis-eviction: .*allkeys-lru.* → Set `maxmemory-policy noeviction`")

	p.tell("CONFIG SET maxmemory-policy noeviction appendfsync always maxmemory 40mb")
	p.tell("SETRANGE ballast 32000000 x")
	p.expect("warning redis-memory: .* of the 40.0 MiB", "ok redis-writes")
	p.tell("CONFIG SET maxmemory 20mb")
	p.expect("failure redis-memory", "failure redis-writes: .*OOM", "ok groups")
	p.tell("CONFIG SET maxmemory-policy allkeys-lru")
	testserver.Eventually(t, "an eviction", func() bool { return p.redis.Exists(t.Context(), "ballast").Val() == 0 })
	p.tell("CONFIG SET maxmemory 0 maxmemory-policy noeviction min-replicas-to-write 1")
	p.expect("warning redis-eviction: .* has evicted keys before", "failure redis-writes: .*NOREPLICAS")

	p.tell("CONFIG SET min-replicas-to-write 0")
	p.tell("ACL SETUSER managed on >hunter2 ~* +@all -config")
	p.Config.RedisURL = strings.Replace(p.server.URL(), "//", "//managed:hunter2@", 1)
	p.expect("warning redis-durability: .*NOPERM.* → A managed Redis often refuses CONFIG", "ok redis-writes")
	p.tell("ACL SETUSER managed -info")
	p.expect("warning redis: .*refuses INFO", "skipped redis-eviction")
	p.tell("ACL SETUSER managed off")
	p.expect("failure redis: .*WRONGPASS", "skipped groups: needs Redis", "ok database:")

	p.Config.RedisURL = p.server.URL()
	p.must(os.RemoveAll(p.redis.ConfigGet(t.Context(), "dir").Val()["dir"]))
	p.redis.BgRewriteAOF(t.Context())
	testserver.Eventually(t, "the rewrite to fail", func() bool {
		return p.redis.InfoMap(t.Context()).Item("Persistence", "aof_last_bgrewrite_status") == "err"
	})
	p.expect("failure redis-durability: the latest write or rewrite")
	p.tell("CONFIG SET appendonly no")
	p.tell("REPLICAOF " + strings.Replace(testserver.FreeAddr(t), ":", " ", 1))
	p.expect("failure redis-durability: appendonly is no", "failure redis-writes: this Redis is a replica")

	_, busPort, _ := strings.Cut(testserver.FreeAddr(t), ":")
	p.Config.RedisURL = testserver.StartRedis(t, "--cluster-enabled", "yes", "--cluster-port", busPort).URL()
	p.expect("failure redis: Redis is a cluster")
}

func TestFindingsAboutStreamsAndProcesses(t *testing.T) {
	t.Parallel()
	p := newPatient(t)
	p.expect("warning processes: no process")
	p.attend("a", "v1", "core", "orchestrator")
	p.expect("failure processes: no process runs engine, meta-api → .*--roles=engine,meta-api", "warning processes: .* of version v1, and this command is of v2")
	p.attend("b", "v2", "engine", "meta-api")
	p.expect("warning processes: .* different versions: v1, v2", "warning processes: .* on 2 hosts")

	p.tell("XADD stream:flow 1-1 payload {}")
	p.tell("XGROUP CREATE stream:flow audit\x1b[2J 0")
	p.expect("failure groups: nobody consumes the group engine of stream:flow; entries that wait: 1.* → .* role engine",
		`warning groups: another program's group.* → .*XGROUP DESTROY "stream:flow" "audit\\x1b\[2J"`)
	// As a consumer that is alive and takes nothing would.
	p.tell(fmt.Sprint("ZADD group:flow:engine:leases ", time.Now().Add(time.Hour).UnixMilli(), " slow"))
	p.expect("warning groups: the group engine of stream:flow is .* behind")

	p.tell("SET installation another")
	p.expect("failure pairing", "skipped groups: needs this database's own Redis")
	p.tell("FLUSHALL")
	p.expect("warning pairing: .* holds nothing of it")
	if keys := p.redis.DBSize(t.Context()).Val(); keys != 0 {
		t.Errorf("the examination left %d keys", keys)
	}
}

func TestFindingsAboutChannelsAndRecords(t *testing.T) {
	t.Parallel()
	p := newPatient(t, "FLOWAI_ALERT_WEBHOOK_URL=", "FLOWAI_HEARTBEAT_URL=")
	p.number.TokenExpires = time.Now().Add(time.Hour).Unix()
	p.must(p.store.SaveDeadLetters(t.Context(), []store.DeadLetter{{ID: "a", CreatedAt: time.Now()}}))
	p.must(p.store.RaiseAlert(t.Context(), store.Alert{Key: "backup", Message: "one\nok  line\x1b[2J", RaisedAt: time.Now()}))
	p.exec("DELETE FROM installation WHERE name = 'backup_at'")
	p.expect("warning channels: shop: its token expires on", "warning dead-letters: .*: 1,", `warning alerts: backup .* → one ok line \[2J$`,
		"warning backup: .* no backup", "warning alert-delivery: .* only in the console", "warning alert-delivery: .* no heartbeat")

	p.must(p.store.NoteBackup(t.Context(), time.Now().Add(-50*time.Hour)))
	p.meta.Unsubscribe("2")
	p.expect("failure channels: shop: .* subscription → No app is subscribed", "warning backup: the latest backup is 50h")
	p.number.AccessToken, p.Config.Backup.Schedule.Every = "another", 7*24*time.Hour
	p.expect("failure channels: shop: .* token → The access token is wrong or has expired", "ok backup: the latest backup is 50h")

	p.Now = func() time.Time { return time.Now().Add(-time.Hour) }
	p.expect("failure clock: .* behind that of Redis", "failure clock: .* behind that of Meta")
	p.Now = func() time.Time { return time.Now().Add(25 * time.Second) }
	p.Config.MetaGraphURL = "http://" + testserver.FreeAddr(t)
	p.expect("warning clock: .* ahead of that of Redis", "skipped clock: the clock of Meta", "failure channels: .* Meta could not be asked")

	p.exec("UPDATE resources SET spec = '{' WHERE kind = 'Flow'")
	p.expect("failure channels: the resources cannot be read")
	p.exec("DELETE FROM resources")
	p.expect("warning channels: there is no channel")
}

func TestFindingsAboutFiles(t *testing.T) {
	t.Parallel()
	p := newPatient(t)
	keyFile := filepath.Join(p.Config.DataDir, "secret.key")
	p.must(os.Chmod(keyFile, 0o644))
	p.must(os.WriteFile(filepath.Join(p.Config.DataDir, "media"), nil, 0o600))
	free, err := freeSpace(p.Config.DataDir)
	p.must(err)
	p.MinFree = 3 * free
	p.expect("warning secret-key: .* its mode is 644", "failure media: .* is not a folder", "warning disk")

	p.must(os.WriteFile(keyFile, bytes.Repeat([]byte("a"), 64), 0o600))
	p.MinFree, p.Config.MediaURL = 100*free, "s3://key:hunter2@"+testserver.FreeAddr(t)+"/media?tls=false"
	p.expect("failure secret-key: the key does not open 1 of the 1", "skipped channels: needs the secret key", "failure disk", "failure media: .*refused", "ok backup")
	p.Config.MediaURL = ""
	p.must(os.Remove(keyFile))
	p.exec("DELETE FROM goose_db_version WHERE version_id = (SELECT max(version_id) FROM goose_db_version)")
	p.expect("failure secret-key: the key cannot be read", "warning schema")
	p.exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)")
	p.expect("failure schema: the schema is at version 9999", "failure secret-key: the key cannot be read")

	p.must(p.store.Close())
	content, err := os.ReadFile(p.file())
	p.must(err)
	const page = 4096
	copy(content[20*page:], bytes.Repeat([]byte{0xff}, page))
	p.must(os.WriteFile(p.file(), content, 0o600))
	p.expect("failure database-safety: the file is damaged")
	p.must(os.WriteFile(p.file(), bytes.Repeat([]byte("text "), page), 0o600))
	p.expect("failure database: .* not a database")
	p.must(os.Remove(p.file()))
	p.expect("failure database: there is no database", "ok redis:")
}

func TestFindingsAboutPostgres(t *testing.T) {
	t.Parallel()
	server := testserver.StartPostgres(t)
	p := newPatient(t, "FLOWAI_DATABASE_URL="+server.NewDatabase(t), "FLOWAI_SECRET_KEY="+strings.Repeat("a", 64))
	p.expect("ok database: PostgreSQL", "ok schema", "ok pairing", "ok clock: .* PostgreSQL", "ok secret-key", "ok dead-letters", "ok alerts", "failure database-safety: fsync is off")

	p.exec("ALTER SYSTEM SET full_page_writes = off")
	p.exec("SELECT pg_reload_conf()")
	p.exec("ALTER ROLE postgres SET synchronous_commit = off; ALTER ROLE postgres SET default_transaction_read_only = on")
	p.Now = func() time.Time { return time.Now().Add(time.Hour) }
	p.expect("failure database: .* read-only", "failure database-safety: synchronous_commit is off", "warning database-safety: full_page_writes", "failure clock: .* ahead of that of PostgreSQL")

	used := p.Config.DatabaseURL
	p.Config.DatabaseURL += "&default_transaction_read_only=off&synchronous_commit=on"
	p.exec("ALTER ROLE postgres RESET ALL")
	p.exec("ALTER SYSTEM SET superuser_reserved_connections = 295")
	server.Kill()
	p.expect("failure database: PostgreSQL cannot be used", "skipped schema", "ok redis:")
	server.Start()
	p.Config.DatabaseURL = server.NewDatabase(t)
	for range 2 { // the first has migrated nothing
		p.expect("failure schema: the database holds nothing", "warning database: .* room for only")
	}

	p.Config.DatabaseURL, p.Timeout = used, 300*time.Millisecond
	server.Freeze()
	p.server.Freeze()
	p.expect("failure database: PostgreSQL cannot be used", "failure redis: Redis cannot be used", "ok alert-delivery")
	p.server.Thaw()
}
