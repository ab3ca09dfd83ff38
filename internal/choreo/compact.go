package choreo

import (
	"context"

	"go.uber.org/zap"
)

// A restarting Redis serves nobody until it has replayed its log. Nearly all
// of that is entries long deleted, and by default it grows to 64 MB, several
// seconds' worth, before Redis rewrites it. With little data a rewrite is
// cheap, so we ask for one sooner.
const (
	compactFrom    = 12 << 20
	redisDefaultAt = 64 << 20
)

// compactLog is only a request. A Redis that refuses it, or whose operator has chosen other thresholds, is left alone.
func (b *Bus) compactLog(ctx context.Context) {
	info := b.redis.InfoMap(ctx, "persistence", "memory")
	size := number(info.Item("Persistence", "aof_current_size"))
	if size < max(compactFrom, 2*number(info.Item("Persistence", "aof_base_size"))) ||
		number(info.Item("Memory", "used_memory")) > redisDefaultAt || info.Item("Persistence", "aof_rewrite_in_progress") != "0" {
		return
	}
	settings := b.redis.ConfigGet(ctx, "auto-aof-rewrite-*").Val()
	if number(settings["auto-aof-rewrite-min-size"]) != redisDefaultAt || settings["auto-aof-rewrite-percentage"] != "100" {
		return
	}
	if err := b.redis.BgRewriteAOF(ctx).Err(); err != nil {
		b.log.Debug("Redis will not rewrite its log", zap.Error(err))
	}
}
