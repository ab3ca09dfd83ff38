package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// deskLock is PostgreSQL's advisory lock for changes to tickets.
const deskLock = migrationLock + 1

// Desk is a transaction on tickets. Only one runs at a time, across all
// processes: people work slowly, and giving tickets out depends on all of them.
//
// Its methods return no errors. After the first they do nothing and give zero values, and the transaction fails.
type Desk struct {
	store *Store
	tx    *gorm.DB
	err   error
}

// AtDesk commits what work does, unless it or the database fails.
func (s *Store) AtDesk(ctx context.Context, work func(*Desk) error) error {
	// Waiting here, and not for the lock, leaves the connections to others.
	select {
	case s.deskTurn <- struct{}{}:
		defer func() { <-s.deskTurn }()
	case <-ctx.Done():
		return classify(ctx.Err())
	}
	var refusal error
	err := s.transaction(ctx, func(tx *gorm.DB) error {
		d := &Desk{store: s, tx: tx}
		if s.postgres() {
			d.exec("SELECT pg_advisory_xact_lock(?)", int64(deskLock))
		}
		failed := work(d)
		if d.err != nil {
			return d.err
		}
		refusal = failed
		return refusal
	})
	if refusal != nil {
		return refusal
	}
	return classify(err)
}

func (d *Desk) exec(statement string, args ...any) {
	if d.err == nil {
		d.err = d.tx.Exec(statement, args...).Error
	}
}

func read[T any](d *Desk, query string, args ...any) (rows []T) {
	if d.err == nil {
		d.err = d.tx.Raw(query, args...).Scan(&rows).Error
	}
	return rows
}

// first is nil if there is no row.
func first[T any](d *Desk, query string, args ...any) *T {
	if rows := read[T](d, query, args...); len(rows) > 0 {
		return &rows[0]
	}
	return nil
}

func (d *Desk) count(query string, args ...any) int64 {
	if n := first[int64](d, query, args...); n != nil {
		return *n
	}
	return 0
}

// Ticket is nil if there is none.
func (d *Desk) Ticket(id string) *Ticket {
	return first[Ticket](d, "SELECT * FROM tickets WHERE id = ?", message.Clean(id))
}

// LatestTicket is nil if the chat has had none. An open ticket is always the latest.
func (d *Desk) LatestTicket(chatID string) *Ticket {
	return first[Ticket](d, "SELECT * FROM tickets WHERE chat_id = ? ORDER BY number DESC LIMIT 1", chatID)
}

// Waiting lists the head of a queue's line.
func (d *Desk) Waiting(queue string, limit int) []Ticket {
	return read[Ticket](d, "SELECT * FROM tickets WHERE status = 'waiting' AND queue = ? ORDER BY priority DESC, number LIMIT ?", queue, limit)
}

// Position is a waiting ticket's place in its queue, from 1.
func (d *Desk) Position(t *Ticket) int {
	return 1 + int(d.count("SELECT count(*) FROM tickets WHERE status = 'waiting' AND queue = ? AND (priority > ? OR priority = ? AND number < ?)",
		t.Queue, t.Priority, t.Priority, t.Number))
}

// AssignedTo lists the tickets that take up a user's capacity.
func (d *Desk) AssignedTo(userID string) []Ticket {
	return read[Ticket](d, "SELECT * FROM tickets WHERE assignee_id = ? AND status = 'assigned' ORDER BY number", userID)
}

// Assignees lists the users who have open tickets of a queue.
func (d *Desk) Assignees(queue string) []User {
	return read[User](d, "SELECT * FROM users WHERE id IN (SELECT assignee_id FROM tickets WHERE status IN ('assigned', 'held') AND queue = ?)", queue)
}

// KeptBy lists a user's open tickets in a queue.
func (d *Desk) KeptBy(userID, queue string) []Ticket {
	return read[Ticket](d, "SELECT * FROM tickets WHERE assignee_id = ? AND status IN ('assigned', 'held') AND queue = ? ORDER BY number", userID, queue)
}

// Due lists the tickets whose DueAt has come.
func (d *Desk) Due(now time.Time, limit int) []Ticket {
	return read[Ticket](d, "SELECT * FROM tickets WHERE due_at <= ? ORDER BY due_at LIMIT ?", now.UTC(), limit)
}

// LastAttendant is who had the chat's latest closed ticket, if anybody did.
func (d *Desk) LastAttendant(chatID string) string {
	if id := first[string](d, "SELECT assignee_id FROM tickets WHERE chat_id = ? AND status = 'closed' AND assignee_id IS NOT NULL ORDER BY number DESC LIMIT 1", chatID); id != nil {
		return *id
	}
	return ""
}

// Save stores a ticket, and numbers a new one.
func (d *Desk) Save(t *Ticket) {
	t.UpdatedAt, t.Cause, t.CloseReason = d.store.now(), message.Clean(t.Cause), message.Clean(t.CloseReason)
	isNew := t.Number == 0
	if isNew {
		t.Number = d.count("SELECT COALESCE(max(number), 0) + 1 FROM tickets")
	}
	switch {
	case d.err != nil:
	case isNew:
		d.err = d.tx.Table("tickets").Create(t.columns()).Error
	default:
		d.err = d.tx.Table("tickets").Where("id = ?", t.ID).Updates(t.columns()).Error
	}
}

// Snapshot puts a session's state into a ticket, encrypted since it may hold sensitive values.
func (d *Desk) Snapshot(t *Ticket, state []byte) {
	t.Snapshot = d.store.vault.seal("ticket/"+t.ID, map[string]string{snapshotField: string(state)})
}

// Claim makes a message part of the ticket that has taken it. It may have been
// stored before that ticket opened, and then under one that was about to close.
func (d *Desk) Claim(t *Ticket, messageID string) {
	d.exec("UPDATE messages SET ticket_id = ?, queue = ? WHERE id = ? AND ticket_id IS DISTINCT FROM ?", t.ID, t.Queue, messageID, t.ID)
}

// LastInbound is the id of a chat's latest message from its customer, if any.
func (d *Desk) LastInbound(chatID string) string {
	if id := first[string](d, "SELECT id FROM messages WHERE chat_id = ? AND direction = 'in' ORDER BY seq DESC LIMIT 1", chatID); id != nil {
		return *id
	}
	return ""
}

// Record adds an event.
func (d *Desk) Record(e TicketEvent) {
	d.exec(`INSERT INTO ticket_events (id, seq, ticket_id, chat_id, queue, kind, actor, subject, text, created_at)
		VALUES (?, (SELECT COALESCE(max(seq), 0) + 1 FROM ticket_events), ?, ?, ?, ?, ?, ?, ?, ?)`,
		e.ID, e.TicketID, e.ChatID, e.Queue, e.Kind, message.Clean(e.Actor), message.Clean(e.Subject), message.Clean(e.Text), d.store.now())
}

// Recorded reports whether an event has been added.
func (d *Desk) Recorded(id string) bool {
	return d.count("SELECT count(*) FROM ticket_events WHERE id = ?", id) > 0
}

// Chat returns a ticket's chat, without its contact.
func (d *Desk) Chat(id string) Chat {
	if chat := first[Chat](d, "SELECT * FROM chats WHERE id = ?", id); chat != nil {
		return *chat
	}
	return Chat{}
}

// View adds to a ticket, as it has been saved, what a list shows beside it.
func (d *Desk) View(id string) (view TicketView) {
	if d.err == nil {
		d.err = ticketViews(d.tx).Where("tickets.id = ?", id).Take(&view).Error
	}
	return view
}

// User is nil if there is none.
func (d *Desk) User(id string) *User {
	return first[User](d, "SELECT * FROM users WHERE id = ?", message.Clean(id))
}

// Present lists the users who are online or on a break.
func (d *Desk) Present() []Attendant {
	return read[Attendant](d, attendantsQuery+" WHERE presence <> 'offline' ORDER BY id")
}

// SetPresence changes a user's presence, as of now.
func (d *Desk) SetPresence(userID, presence, breakName string) {
	d.exec("UPDATE users SET presence = ?, break_name = ?, presence_at = ?, seen_at = ? WHERE id = ?", presence, breakName, d.store.now(), d.store.now(), userID)
}

// Rotate sends a user to the back of the round.
func (d *Desk) Rotate(u *User) {
	u.Rotation = d.count("SELECT max(rotation) + 1 FROM users")
	d.exec("UPDATE users SET rotation = ? WHERE id = ?", u.Rotation, u.ID)
}

// DeskAgenda says, without the lock, what there may be to do.
type DeskAgenda struct {
	// Due is set if a ticket's time has come, or a user has gone unseen.
	Due bool
	// Matchable is set if somebody waits while somebody is online.
	Matchable bool
	Unrelayed bool
}

// DeskAgenda looks at the desk as of now. A user who was last seen before a time is unseen.
func (s *Store) DeskAgenda(ctx context.Context, now, seenBefore time.Time) (agenda DeskAgenda, err error) {
	err = s.reads.WithContext(ctx).Raw(`
		SELECT EXISTS (SELECT 1 FROM tickets WHERE due_at <= ?) OR EXISTS (SELECT 1 FROM users WHERE presence <> 'offline' AND (disabled OR seen_at < ?)) AS due,
			EXISTS (SELECT 1 FROM users WHERE presence = 'online') AND EXISTS (SELECT 1 FROM tickets WHERE status = 'waiting') AS matchable,
			EXISTS (SELECT 1 FROM outbox) AS unrelayed`, now.UTC(), seenBefore.UTC()).Scan(&agenda).Error
	return agenda, classify(err)
}
