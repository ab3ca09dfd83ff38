package choreo

import (
	"context"
	"time"
)

// Writable reports why Redis would refuse a new message: it is away, full, a replica, or cannot write to its disk. It changes nothing.
func (b *Bus) Writable(ctx context.Context) error {
	if b.opts.PlainScripts {
		return b.redis.Ping(ctx).Err()
	}
	// Redis takes a script that declares no flags for a write, and judges it before running it.
	return b.redis.Eval(ctx, "#!lua\nreturn 1", nil).Err()
}

const claimScript = `
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1`

// Claim takes or renews a name for a period, unless somebody else holds it. It is for when the database's leases are out of reach.
func (b *Bus) Claim(ctx context.Context, name, holder string, period time.Duration) (held bool, err error) {
	return b.redis.Eval(ctx, claimScript, []string{b.opts.Prefix + "claim:" + name}, holder, period.Milliseconds()).Bool()
}
