package store

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// UntoldAlerts lists, oldest first, the alerts that have begun or ended since a destination was told of them.
// One that ended after settled is listed as open, since it may be about to return. One that
// ended before stale, and of which the destination knows nothing, is left out.
func (s *Store) UntoldAlerts(ctx context.Context, destination string, settled, stale time.Time) (alerts []Alert, err error) {
	err = s.reads.WithContext(ctx).Raw(`
		SELECT alerts.* FROM alerts LEFT JOIN alert_notices told ON told.key = alerts.key AND told.destination = ?
		WHERE CASE WHEN told.key IS NOT NULL AND told.resolved_at IS NULL THEN alerts.resolved_at <= ?
			ELSE alerts.resolved_at IS NULL OR alerts.resolved_at > COALESCE(told.resolved_at, ?) END
		ORDER BY alerts.raised_at, alerts.key`, destination, settled.UTC(), stale.UTC()).Scan(&alerts).Error
	for i, alert := range alerts {
		if alert.ResolvedAt != nil && alert.ResolvedAt.After(settled) {
			alerts[i].ResolvedAt = nil
		}
	}
	return alerts, classify(err)
}

// MarkAlertsTold records that a destination has had what UntoldAlerts listed.
func (s *Store) MarkAlertsTold(ctx context.Context, destination string, alerts []Alert) error {
	return classify(s.transaction(ctx, func(tx *gorm.DB) error {
		for _, alert := range alerts {
			if err := markTold(tx, destination, alert.Key, alert.ResolvedAt); err != nil {
				return err
			}
		}
		return nil
	}))
}

// RecordPastAlert stores an alert that has ended, and of whose beginning some destinations were told without the database.
func (s *Store) RecordPastAlert(ctx context.Context, alert Alert, told []string) error {
	return classify(s.transaction(ctx, func(tx *gorm.DB) error {
		for _, destination := range told {
			if err := markTold(tx, destination, alert.Key, nil); err != nil {
				return err
			}
		}
		if err := raiseAlert(tx, alert); err != nil {
			return err
		}
		return resolveAlert(tx, alert.Key, *alert.ResolvedAt)
	}))
}

func markTold(tx *gorm.DB, destination, key string, resolvedAt *time.Time) error {
	if resolvedAt != nil {
		resolvedAt = new(resolvedAt.UTC())
	}
	return tx.Exec(`INSERT INTO alert_notices (destination, key, resolved_at) VALUES (?, ?, ?)
		ON CONFLICT (destination, key) DO UPDATE SET resolved_at = excluded.resolved_at`, destination, key, resolvedAt).Error
}
