package store

import (
	"context"
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// Alert is trouble that needs a person. Its row is used again each time that the trouble comes back.
type Alert struct {
	Key        string `gorm:"primaryKey"`
	Channel    string
	Message    string
	Params     map[string]string `gorm:"serializer:json"`
	RaisedAt   time.Time
	ResolvedAt *time.Time
}

// RaiseAlert opens an alert, or rewords one that is open. News from before its resolution is ignored.
func (s *Store) RaiseAlert(ctx context.Context, alert Alert) error {
	return classify(raiseAlert(s.writes.WithContext(ctx), alert))
}

func raiseAlert(db *gorm.DB, alert Alert) error {
	params, _ := json.Marshal(alert.Params) // only text
	return db.Exec(`
		INSERT INTO alerts (key, channel, message, params, raised_at) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT (key) DO UPDATE SET channel = excluded.channel, message = excluded.message, params = excluded.params, resolved_at = NULL,
			raised_at = CASE WHEN alerts.resolved_at IS NULL THEN alerts.raised_at ELSE excluded.raised_at END
		WHERE alerts.resolved_at IS NULL OR alerts.resolved_at <= excluded.raised_at`,
		message.Clean(alert.Key), message.Clean(alert.Channel), message.Clean(alert.Message), string(params), alert.RaisedAt.UTC().Truncate(time.Millisecond)).Error
}

// ResolveAlert ends an alert, if it was open at the given time.
func (s *Store) ResolveAlert(ctx context.Context, key string, at time.Time) error {
	return classify(resolveAlert(s.writes.WithContext(ctx), key, at))
}

func resolveAlert(db *gorm.DB, key string, at time.Time) error {
	at = at.UTC().Truncate(time.Millisecond)
	return db.Exec("UPDATE alerts SET resolved_at = ? WHERE key = ? AND resolved_at IS NULL AND raised_at <= ?", at, message.Clean(key), at).Error
}

// Alert returns one alert.
func (s *Store) Alert(ctx context.Context, key string) (alert Alert, err error) {
	err = s.reads.WithContext(ctx).Take(&alert, "key = ?", message.Clean(key)).Error
	return alert, classify(err)
}

// AlertQuery selects a page of alerts.
type AlertQuery struct {
	// Resolved, unless nil, keeps only the alerts that are, or only those that are not.
	Resolved *bool
	After    AlertPosition
	Limit    int
}

// AlertPosition is an alert's place in the list. The zero value is before the first.
type AlertPosition struct {
	RaisedAt time.Time
	Key      string
}

// Alerts lists alerts, newest first.
func (s *Store) Alerts(ctx context.Context, q AlertQuery) (alerts []Alert, err error) {
	db := s.reads.WithContext(ctx).Order("raised_at DESC, key DESC").Limit(q.Limit)
	if q.Resolved != nil {
		db = db.Where("(resolved_at IS NOT NULL) = ?", *q.Resolved)
	}
	if q.After.Key != "" {
		db = db.Where("(raised_at, key) < (?, ?)", q.After.RaisedAt.UTC(), message.Clean(q.After.Key))
	}
	err = db.Find(&alerts).Error
	return alerts, classify(err)
}

// OpenAlerts lists all that are open, newest first.
func (s *Store) OpenAlerts(ctx context.Context) ([]Alert, error) {
	const noLimit = -1
	return s.Alerts(ctx, AlertQuery{Resolved: new(false), Limit: noLimit})
}
