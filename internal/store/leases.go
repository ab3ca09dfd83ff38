package store

import (
	"context"
	"time"
)

// Lease takes or renews a lease for a period, unless somebody else holds it. It goes
// by the callers' clocks, so it may spare work but must not be what makes work safe.
func (s *Store) Lease(ctx context.Context, name, holder string, period time.Duration) (held bool, err error) {
	result := s.writes.WithContext(ctx).Exec(`
		INSERT INTO leases (name, holder, ends_at) VALUES (?, ?, ?)
		ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, ends_at = excluded.ends_at
		WHERE leases.holder = excluded.holder OR leases.ends_at <= ?`, name, holder, s.now().Add(period), s.now())
	return result.RowsAffected > 0, classify(result.Error)
}
