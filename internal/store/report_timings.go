package store

import (
	"github.com/goccy/go-json"
	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/report"
)

// measureTickets times afresh each ticket that has changed, or has a new message.
func (s *Store) measureTickets(tx *gorm.DB, rows []uncounted) error {
	changed := map[string]bool{}
	for _, row := range rows {
		if row.Ref != "" && row.Kind != backlogTurn {
			changed[row.Ref] = true
		}
	}
	var tickets []struct {
		report.Milestones
		ID, ChatID, Queue, AssigneeID, Tags string
		Rating                              int
		Breached                            bool
	}
	// A ticket keeps only its latest assignment.
	const firstAssigned = `COALESCE((SELECT e.created_at FROM ticket_events e
		WHERE e.chat_id = tickets.chat_id AND e.ticket_id = tickets.id AND e.kind = 'assigned' ORDER BY e.seq LIMIT 1), assigned_at)`
	if err := batchOfIDs(changed).run(tx, &tickets, `
		SELECT id, chat_id, queue, assignee_id, tags, rating, first_response_breached OR resolution_breached AS breached, open_reason,
			`+s.millis("opened_at")+" AS opened, "+s.millis(firstAssigned)+" AS assigned, "+s.millis("first_response_at")+" AS answered, "+s.millis("closed_at")+` AS closed
		FROM batch CROSS JOIN tickets WHERE id = asked AND kind = 'human'`); err != nil {
		return err
	}
	chats := map[string]bool{}
	for _, t := range tickets {
		chats[t.ChatID] = true
	}
	remarks, err := s.remarksIn(tx, chats)
	if err != nil {
		return err
	}
	ended := func(duration int64) any {
		if duration == report.Never {
			return nil
		}
		return duration
	}
	timings := newBatch("opened_ms bigint", "ticket_id text", "chat_id text", "queue text", "assignee_id text", "tags text",
		"wait_ms bigint", "first_response_ms bigint", "responses_ms text", "resolution_ms bigint", "rating integer", "breached boolean")
	for _, t := range tickets {
		times := report.Measure(t.Milestones, remarks[t.ID])
		var responses []byte
		if len(times.Responses) > 0 {
			responses, _ = json.Marshal(times.Responses) // only numbers
		}
		timings.add(t.Opened, t.ID, t.ChatID, t.Queue, t.AssigneeID, t.Tags,
			ended(times.Wait), ended(times.FirstResponse), orNull(string(responses)), ended(times.Resolution), orNull(t.Rating), t.Breached)
	}
	return timings.run(tx, nil, `INSERT INTO report_tickets SELECT * FROM batch WHERE true ON CONFLICT (opened_ms, ticket_id) DO UPDATE SET
		queue = excluded.queue, assignee_id = excluded.assignee_id, tags = excluded.tags, wait_ms = excluded.wait_ms, first_response_ms = excluded.first_response_ms,
		responses_ms = excluded.responses_ms, resolution_ms = excluded.resolution_ms, rating = excluded.rating, breached = excluded.breached`)
}

// remarksIn lists, by ticket, what customers and people have said in some chats. A reaction or an edit calls for no answer, and is none.
func (s *Store) remarksIn(tx *gorm.DB, chats map[string]bool) (map[string][]report.Remark, error) {
	var messages []struct {
		TicketID string
		report.Remark
	}
	err := batchOfIDs(chats).run(tx, &messages, "SELECT ticket_id, "+s.millis("created_at")+` AS at, direction = 'in' AS customer
		FROM batch CROSS JOIN messages
		WHERE chat_id = asked AND ticket_id IS NOT NULL AND (direction = 'in' OR author = 'human') AND type NOT IN ('reaction', 'edit', 'revoke', 'system')
		ORDER BY seq, id`)
	remarks := map[string][]report.Remark{}
	for _, m := range messages {
		remarks[m.TicketID] = append(remarks[m.TicketID], m.Remark)
	}
	return remarks, err
}
