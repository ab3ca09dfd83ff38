package localredis

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/alicebob/miniredis/v2"
)

// expiryInterval is how late a key may expire. Each step visits every key.
const expiryInterval = 250 * time.Millisecond

// StartInMemory serves an imitation of Redis from this process, for trying
// flowai where none is installed. It keeps nothing across a restart.
func StartInMemory(dataDir string) (*Server, error) {
	folder, err := acquireFolder(context.Background(), dataDir)
	if err != nil {
		return nil, err
	}
	// Every user of the machine can reach a loopback port.
	password := rand.Text()
	redis := miniredis.NewMiniRedis()
	redis.RequireAuth(password)
	if err := redis.StartAddr("127.0.0.1:0"); err != nil {
		return nil, errors.Join(fmt.Errorf("start the in-memory Redis: %w", err), folder.release())
	}

	ctx, cancel := context.WithCancel(context.Background())
	var clock sync.WaitGroup
	clock.Go(func() { expireKeys(ctx, redis) })
	return publish(folder, "redis://:"+password+"@"+redis.Addr(), func() {
		cancel()
		clock.Wait()
		redis.Close()
	})
}

// expireKeys moves miniredis's TTLs, which otherwise stand still.
func expireKeys(ctx context.Context, redis *miniredis.Miniredis) {
	ticker := time.NewTicker(expiryInterval)
	defer ticker.Stop()
	for last := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			redis.FastForward(now.Sub(last))
			last = now
		}
	}
}
