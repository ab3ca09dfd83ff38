package choreo

import (
	"context"
	"errors"
	"strings"
)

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
