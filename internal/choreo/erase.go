package choreo

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

// Footprint is what Redis holds.
type Footprint struct {
	// Bytes is the whole server's used_memory.
	Bytes int64
	// Entries has the length of each stream that is not empty.
	Entries map[string]int64
}

// Footprint reads all the streams at one instant, so that work on its way from one to another is not missed.
func (b *Bus) Footprint(ctx context.Context) (Footprint, error) {
	memory, err := b.redis.InfoMap(ctx, "memory").Result()
	if err != nil {
		return Footprint{}, err
	}
	tx, lengths := b.redis.TxPipeline(), map[string]*redis.IntCmd{}
	for stream := range b.groups {
		lengths[stream] = tx.XLen(ctx, b.opts.Prefix+stream)
	}
	if _, err := tx.Exec(ctx); err != nil {
		return Footprint{}, err
	}
	f := Footprint{Entries: map[string]int64{}}
	f.Bytes, _ = strconv.ParseInt(memory["Memory"]["used_memory"], 10, 64) // Redis wrote it
	for stream, length := range lengths {
		if length.Val() > 0 {
			f.Entries[stream] = length.Val()
		}
	}
	return f, nil
}

// Erase deletes every key under the prefix, for an installation that is being thrown away.
func (b *Bus) Erase(ctx context.Context) error {
	if b.opts.Prefix == "" || strings.ContainsAny(b.opts.Prefix, `*?[\`) {
		return errors.New("only an installation with a plain prefix can be erased")
	}
	for cursor := uint64(0); ; {
		keys, next, err := b.redis.Scan(ctx, cursor, b.opts.Prefix+"*", 1000).Result()
		if err == nil && len(keys) > 0 {
			err = b.redis.Unlink(ctx, keys...).Err()
		}
		if cursor = next; err != nil || cursor == 0 {
			return err
		}
	}
}
