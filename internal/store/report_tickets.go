package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/goccy/go-json"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/report"
)

// TimedQuery selects the tickets of people's that were opened in a span.
type TimedQuery struct {
	// Sight is a supervisor's or an admin's.
	Sight Sight
	Span  report.Span
	// Queue, unless it is empty, is the only one.
	Queue string
	// Field names the contact's field to give with each.
	Field string
}

// TicketLabel is what tickets can be told apart by.
type TicketLabel string

// The labels. Tags are a list in JSON, and a field is a value in JSON, or empty.
const (
	LabelQueue    TicketLabel = "r.queue"
	LabelAssignee TicketLabel = "r.assignee_id"
	LabelTags     TicketLabel = "r.tags"
	LabelField    TicketLabel = "COALESCE(f.value, '')"
)

// fieldOfTicket is [LabelField] for a page of tickets. For all of them, a join is several times faster.
const fieldOfTicket = "COALESCE((SELECT f.value FROM contact_fields f WHERE f.contact_id = chats.contact_id AND f.name = @field), '')"

// eachTimed reads tickets' times, and more columns into places of the caller's.
func eachTimed(db *gorm.DB, q TimedQuery, more string, places []any, each func(report.Ticket)) error {
	db = q.Sight.heard(db.Table("report_tickets r"), "r.queue").Where("r.opened_ms >= ? AND r.opened_ms < ?", q.Span.From, q.Span.To)
	if q.Queue != "" {
		db = db.Where("r.queue = ?", message.Clean(q.Queue))
	}
	db = db.Select(`r.opened_ms, COALESCE(r.wait_ms, -1), COALESCE(r.first_response_ms, -1), COALESCE(r.resolution_ms, -1),
		r.responses_ms, COALESCE(r.rating, 0), r.breached, ?`, clause.NamedExpr{SQL: more, Vars: []any{sql.Named("field", message.Clean(q.Field))}})
	var t report.Ticket
	var responses sql.RawBytes
	var unreadable error
	err := eachRow(db, append([]any{&t.Opened, &t.Wait, &t.FirstResponse, &t.Resolution, &responses, &t.Rating, &t.Breached}, places...), func() {
		if t.Responses = nil; len(responses) > 0 {
			if err := json.Unmarshal(responses, &t.Responses); err != nil {
				unreadable = err
			}
		}
		each(t)
	})
	return classify(errors.Join(err, unreadable))
}

// EachTimedTicket gives tickets in no order, each with one of its labels.
func (s *Store) EachTimedTicket(ctx context.Context, q TimedQuery, by TicketLabel, each func(t report.Ticket, label string)) error {
	var label string
	db := s.reads.WithContext(ctx)
	if by == LabelField {
		db = db.Joins("LEFT JOIN chats c ON c.id = r.chat_id LEFT JOIN contact_fields f ON f.contact_id = c.contact_id AND f.name = ?", message.Clean(q.Field))
	}
	return eachTimed(db, q, string(by), []any{&label}, func(t report.Ticket) { each(t, label) })
}

// TimedTicket is a ticket's times, with what it and its contact are called.
type TimedTicket struct {
	report.Ticket
	ID                                 string
	Number                             int64
	Channel, ContactName, ContactPhone string
	Queue, AssigneeName                string
	OpenReason, Status, CloseReason    string
	// Tags and Field are as their labels.
	Tags, Field string
}

// TimedTickets lists tickets, oldest first, after the given one.
func (s *Store) TimedTickets(ctx context.Context, q TimedQuery, after TimedTicket, limit int) (page []TimedTicket, err error) {
	q.Span.From = max(q.Span.From, after.Opened)
	// The ticket's own queue decides, should it have been moved since it was timed.
	db := q.Sight.tickets(s.reads.WithContext(ctx)).
		Joins("JOIN tickets ON tickets.id = r.ticket_id JOIN chats ON chats.id = r.chat_id JOIN contacts ON contacts.id = chats.contact_id").
		Joins("LEFT JOIN users ON users.id = r.assignee_id").
		Where("r.opened_ms > ? OR r.ticket_id > ?", after.Opened, after.ID).Order("r.opened_ms, r.ticket_id").Limit(limit)
	var t TimedTicket
	err = eachTimed(db, q, `r.ticket_id, tickets.number, chats.channel, contacts.name, COALESCE(contacts.phone, ''), r.queue, COALESCE(users.name, ''),
		tickets.open_reason, tickets.status, COALESCE(tickets.close_reason, ''), r.tags, `+fieldOfTicket,
		[]any{&t.ID, &t.Number, &t.Channel, &t.ContactName, &t.ContactPhone, &t.Queue, &t.AssigneeName, &t.OpenReason, &t.Status, &t.CloseReason, &t.Tags, &t.Field},
		func(times report.Ticket) { t.Ticket = times; page = append(page, t) })
	return page, err
}

// UserNames gives every user's name by their id, the disabled included.
func (s *Store) UserNames(ctx context.Context) (map[string]string, error) {
	names := map[string]string{}
	var id, name string
	return names, classify(eachRow(s.reads.WithContext(ctx).Raw("SELECT id, name FROM users"), []any{&id, &name}, func() { names[id] = name }))
}
