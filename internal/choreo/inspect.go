package choreo

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/choreo/topology"
)

// Peek reads a session's mode and state, outside its turn. A session that Redis does not have is in ModeFlow, with no state.
func (b *Bus) Peek(ctx context.Context, sessionID string) (mode topology.Mode, state []byte, err error) {
	values, err := b.redis.HMGet(ctx, b.opts.Prefix+"session:"+sessionID, "mode", "state").Result()
	fields := texts(values)
	if at(fields, 0) == "" {
		return topology.ModeFlow, nil, err
	}
	return topology.Mode(fields[0]), []byte(fields[1]), nil
}

// Event is what the output carries. It lets a handler be tested without Redis.
func (o Output) Event() any { return o.event }

// Key is what the output is ordered by.
func (o Output) Key() string { return o.key }

// LastSeq is the number of a session's latest message, stored in SQL or not. It is 0 if Redis does not have the session.
func (b *Bus) LastSeq(ctx context.Context, sessionID string) (int64, error) {
	seq, err := b.redis.HGet(ctx, b.opts.Prefix+"session:"+sessionID, "seq").Int64()
	if errors.Is(err, redis.Nil) {
		return 0, nil
	}
	return seq, err
}
