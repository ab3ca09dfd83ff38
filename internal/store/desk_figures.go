package store

import (
	"context"
	"time"
)

// QueueFigures describe a queue now, and what it has closed since some time.
type QueueFigures struct {
	Queue                                   string
	Waiting, Assigned, Held, Breached       int
	OldestWaiting                           time.Time
	Closed, Rated                           int
	FirstResponseSeconds, ResolutionSeconds float64
	Rating                                  float64
}

// QueueFigures gives those of each queue that has an open ticket, or closed one since the given time.
func (s *Store) QueueFigures(ctx context.Context, since time.Time) ([]QueueFigures, error) {
	seconds := func(end string) string {
		if s.postgres() {
			return "extract(epoch FROM " + end + " - opened_at)"
		}
		return "(julianday(" + end + ") - julianday(opened_at)) * 86400"
	}
	var figures []QueueFigures
	err := s.reads.WithContext(ctx).Raw(`
		SELECT figures.*, tickets.opened_at AS oldest_waiting FROM (
			SELECT queue,
				count(*) FILTER (WHERE status = 'waiting') AS waiting,
				count(*) FILTER (WHERE status = 'assigned') AS assigned,
				count(*) FILTER (WHERE status = 'held') AS held,
				count(*) FILTER (WHERE status <> 'closed' AND (first_response_breached AND first_response_at IS NULL OR resolution_breached)) AS breached,
				min(number) FILTER (WHERE status = 'waiting') AS oldest,
				count(closed_at) AS closed, count(rating) AS rated, CAST(avg(rating) AS double precision) AS rating,
				CAST(avg(`+seconds("first_response_at")+`) FILTER (WHERE open_reason NOT IN ('outbound', 'app_reply')) AS double precision) AS first_response_seconds,
				CAST(avg(`+seconds("closed_at")+`) AS double precision) AS resolution_seconds
			FROM tickets WHERE status IN ('waiting', 'assigned', 'held') OR closed_at >= ? AND kind = 'human' GROUP BY queue
		) figures LEFT JOIN tickets ON tickets.number = figures.oldest ORDER BY figures.queue`, since.UTC()).Scan(&figures).Error
	return figures, classify(err)
}

// WaitingIn counts the tickets in a queue's line.
func (s *Store) WaitingIn(ctx context.Context, queue string) (count int, err error) {
	err = s.reads.WithContext(ctx).Raw("SELECT count(*) FROM tickets WHERE status = 'waiting' AND queue = ?", queue).Scan(&count).Error
	return count, classify(err)
}

// TicketCounts are the sizes of a user's lists.
type TicketCounts struct{ Mine, Unread, Waiting, Open, AI int }

// TicketCounts counts the open tickets in sight.
func (s *Store) TicketCounts(ctx context.Context, v Sight) (counts TicketCounts, err error) {
	err = v.tickets(s.reads.WithContext(ctx).Table("tickets")).Where("status IN ('waiting', 'assigned', 'held', 'active')").Select(`
		count(*) FILTER (WHERE status <> 'active') AS open, count(*) FILTER (WHERE status = 'active') AS ai,
		count(*) FILTER (WHERE status = 'waiting') AS waiting, count(*) FILTER (WHERE assignee_id = ?) AS mine,
		COALESCE(sum(unread) FILTER (WHERE assignee_id = ?), 0) AS unread`, v.UserID, v.UserID).Scan(&counts).Error
	return counts, classify(err)
}
