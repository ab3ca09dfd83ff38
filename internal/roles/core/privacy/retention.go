package privacy

import (
	"context"
	"time"
)

const longestInterval = time.Hour

// ApplyLimits removes what has passed its retention limit, until ctx ends.
func (p Privacy) ApplyLimits(ctx context.Context) {
	interval := longestInterval
	for _, limit := range []time.Duration{p.Limits.Messages, p.Limits.Media, p.Limits.Contacts, p.Limits.Recipients, p.Limits.Notices} {
		if limit > 0 {
			interval = min(interval, limit)
		}
	}
	p.every(ctx, interval, "cannot apply the retention limits; will try again", p.expire)
}

func (p Privacy) expire(ctx context.Context) error {
	err := p.Store.Expire(ctx, p.Limits)
	for after, more := "", p.Limits.Contacts > 0; more && err == nil; more = after != "" {
		if after, err = p.Store.ExpireContacts(ctx, p.Limits.Contacts, after); err == nil {
			err = p.passDue(ctx) // so that erasures do not pile up
		}
	}
	return err
}
