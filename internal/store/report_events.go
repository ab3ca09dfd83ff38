package store

import (
	"context"
	"database/sql"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/report"
)

// occurrences are the recorded events of a span, less those of the chats that [Store.Conceals]: they are made of flows' variables.
func (s *Store) occurrences(ctx context.Context, v Sight, span report.Span) *gorm.DB {
	table := "event_occurrences"
	if !s.postgres() {
		table += " INDEXED BY event_occurrences_by_name" // it would go by age, and then read and sort every row
	}
	db := s.reads.WithContext(ctx).Table("?", gorm.Expr(table)).
		Where("created_at >= ? AND created_at < ?", time.UnixMilli(span.From).UTC(), time.UnixMilli(span.To).UTC())
	if len(v.Hidden) == 0 {
		return db
	}
	if s.postgres() {
		// NOT IN is quadratic there once its list outgrows work_mem.
		return db.Where("NOT EXISTS (SELECT 1 FROM ticket_events e WHERE e.chat_id = event_occurrences.chat_id AND e.queue IN ?)", v.Hidden)
	}
	return db.Where("chat_id NOT IN (SELECT chat_id FROM ticket_events WHERE queue IN ?)", v.Hidden)
}

// EventCount is how often an event was recorded.
type EventCount struct {
	Name  string
	Count int64
}

// EventCounts lists the events of a span, the most frequent first.
func (s *Store) EventCounts(ctx context.Context, v Sight, span report.Span) (counts []EventCount, err error) {
	err = s.occurrences(ctx, v, span).Select("name, count(*) AS count").Group("name").Order("count DESC, name").Scan(&counts).Error
	return counts, classify(err)
}

// EachOccurrence gives the time of each occurrence of an event and, if asked to, its properties in JSON, which last for the call.
func (s *Store) EachOccurrence(ctx context.Context, v Sight, span report.Span, name string, withProperties bool, each func(at int64, properties []byte)) error {
	var at int64
	var properties sql.RawBytes
	columns, places := s.millis("created_at"), []any{&at}
	if withProperties {
		columns, places = columns+", properties", append(places, &properties)
	}
	return classify(eachRow(s.occurrences(ctx, v, span).Where("name = ?", message.Clean(name)).Select(columns), places, func() { each(at, properties) }))
}

// LatestProperties gives the properties, in JSON, of an event's latest occurrences.
func (s *Store) LatestProperties(ctx context.Context, v Sight, span report.Span, name string, limit int) (properties []string, err error) {
	err = s.occurrences(ctx, v, span).Where("name = ?", message.Clean(name)).Order("created_at DESC").Limit(limit).Select("properties").Scan(&properties).Error
	return properties, classify(err)
}
