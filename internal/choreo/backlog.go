package choreo

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/choreo/topology"
)

// Backlog tells a reader of a chat's history what SQL may still lack.
type Backlog struct {
	// LastSeq is the highest number given to a message of the chat, or 0 if Redis has no session for it.
	LastSeq int64
	// Age is that of the oldest unfinished reply on the chat's stream, or status,
	// of any chat. Whatever is older has reached SQL, or never will.
	Age time.Duration
}

// Backlog reads a session's.
func (b *Bus) Backlog(ctx context.Context, sessionID string) (Backlog, error) {
	pipe := b.redis.Pipeline()
	session, now := pipe.HMGet(ctx, b.opts.Prefix+"session:"+sessionID, "seq"), pipe.Time(ctx)
	var heads []*redis.XMessageSliceCmd
	for _, stream := range []string{string(topology.Outgoing(sessionID)), string(topology.Status)} {
		heads = append(heads, pipe.XRangeN(ctx, b.opts.Prefix+stream, "-", "+", 1))
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return Backlog{}, err
	}
	var backlog Backlog
	backlog.LastSeq, _ = strconv.ParseInt(at(texts(session.Val()), 0), 10, 64)
	for _, head := range heads {
		for _, entry := range head.Val() {
			stamp, _, _ := strings.Cut(entry.ID, "-")
			added, _ := strconv.ParseInt(stamp, 10, 64) // Redis made it
			backlog.Age = max(backlog.Age, now.Val().Sub(time.UnixMilli(added)))
		}
	}
	return backlog, nil
}
