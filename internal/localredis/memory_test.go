//go:build unix

package localredis

import (
	"errors"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/testserver"
)

func TestInMemoryServerIsFoundNeedsAPasswordAndExpiresKeys(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server, err := StartInMemory(dir)
	must(t, err)
	defer server.Close()

	url, _ := Find(dir)
	client := connect(t, url)
	must(t, client.Set(t.Context(), "key", "brief", time.Millisecond).Err())
	testserver.Eventually(t, "the key to expire", func() bool {
		return errors.Is(client.Get(t.Context(), "key").Err(), redis.Nil)
	})
	if connect(t, "redis://"+client.Options().Addr).Ping(t.Context()).Err() == nil {
		t.Error("it answers without the password")
	}
}

func TestASecondServerIsRefusedAndLeavesTheFirstAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := start(t, dir)
	if _, err := StartInMemory(dir); !errors.Is(err, ErrInUse) {
		t.Errorf("got %v", err)
	}
	if url, _ := Find(dir); url != first.URL() {
		t.Errorf("Find: %q", url)
	}
}

func connect(t *testing.T, url string) *redis.Client {
	t.Helper()
	options, err := redis.ParseURL(url)
	must(t, err)
	client := redis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
