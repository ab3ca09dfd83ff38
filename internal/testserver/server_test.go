//go:build unix

package testserver

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"
)

func TestRedisKeepsWritesAcrossAKill(t *testing.T) {
	t.Parallel()
	server := StartRedis(t, "--maxmemory-policy", "allkeys-lru")
	options, err := redis.ParseURL(server.URL())
	if err != nil {
		t.Fatal(err)
	}
	client := redis.NewClient(options)
	defer client.Close()
	if err := client.Set(t.Context(), "key", "kept", 0).Err(); err != nil {
		t.Fatal(err)
	}

	server.Kill()
	if server.answersPing() {
		t.Fatal("Redis answers after Kill")
	}
	server.Start()

	if got, err := client.Get(t.Context(), "key").Result(); got != "kept" {
		t.Errorf("after a restart: %q, %v", got, err)
	}
	if got := client.ConfigGet(t.Context(), "maxmemory-policy").Val(); got["maxmemory-policy"] != "allkeys-lru" {
		t.Errorf("the argument did not override the default: %v", got)
	}
}

func TestPostgresKeepsCommitsAcrossAKill(t *testing.T) {
	t.Parallel()
	server := StartPostgres(t)
	url := server.NewDatabase(t)
	conn := connect(t, url)
	if _, err := conn.Exec(t.Context(), "CREATE TABLE notes AS SELECT 'ação' AS text"); err != nil {
		t.Fatal(err)
	}

	server.Kill()
	server.Start()

	if err := conn.Ping(t.Context()); err == nil {
		t.Error("a connection survived Kill")
	}
	var length int
	if err := connect(t, url).QueryRow(t.Context(), "SELECT length(text) FROM notes").Scan(&length); err != nil || length != 4 {
		t.Errorf("after a restart: %d characters, %v", length, err)
	}
	if _, err := connect(t, server.NewDatabase(t)).Exec(t.Context(), "TABLE notes"); err == nil {
		t.Error("a new database has another one's table")
	}
}

func TestFreezeReachesOpenConnections(t *testing.T) {
	t.Parallel()
	server := StartPostgres(t)
	conn := connect(t, server.NewDatabase(t))

	server.Freeze()
	Eventually(t, "the connection's process to stop", func() bool { return isStopped(int(conn.PgConn().PID())) })
	server.Thaw()

	if err := conn.Ping(t.Context()); err != nil {
		t.Errorf("after Thaw: %v", err)
	}
	server.Freeze() // the clean-up must cope with this
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close(t.Context()) })
	return conn
}
