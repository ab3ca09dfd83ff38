package store

import (
	"context"
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
)

// Erasure is one that has a pass still to make. The first removes what is there;
// the others, what was in somebody's hands at the time and has been stored since.
type Erasure struct {
	ID string
	// Person has Aliases only for the first pass: whoever uses them later is a newcomer.
	Person      Person
	Passes      int
	RequestedAt time.Time
	// OpenTickets were taken from the desk. Only [Store.AcceptErasure] tells of them.
	OpenTickets []Ticket
}

// lateStatuses is for how long Meta may still report on a message.
const lateStatuses = 30 * 24 * time.Hour

// AcceptErasure removes a contact, its chats and its tickets, and records both the audit entry and
// that the rest is to follow, all or nothing. Unless a pass is made before, the first is due at a time.
func (s *Store) AcceptErasure(ctx context.Context, contactID string, audit AuditEntry, due time.Time) (e Erasure, err error) {
	err = s.AtDesk(ctx, func(d *Desk) error {
		found, err := s.lockContacts(d.tx, []string{contactID})
		if d.err = err; len(found) == 0 {
			return ErrNotFound
		}
		e, d.err = s.accept(d.tx, []string{contactID}, audit, due)
		return nil
	})
	return e, err
}

func (s *Store) accept(tx *gorm.DB, contactIDs []string, audit AuditEntry, due time.Time) (e Erasure, err error) {
	e = Erasure{ID: ids.New(s.now()), RequestedAt: s.now()}
	if e.Person, err = personOf(tx, contactIDs); err != nil {
		return e, err
	}
	var stopped []string
	if err := tx.Raw("SELECT DISTINCT contact_id FROM contact_aliases WHERE contact_id IN ? AND "+stoppedAlias, contactIDs).Scan(&stopped).Error; err != nil {
		return e, err
	}
	for _, id := range stopped {
		if err := shareOptOut(tx, id); err != nil {
			return e, err
		}
	}
	if err := tx.Find(&e.OpenTickets, "chat_id IN ? AND status <> 'closed'", e.Person.chatIDs()).Error; err != nil {
		return e, err
	}
	for _, h := range holdings() {
		if where, args := s.selecting(h, e.Person); h.atOnce && where != "" {
			if err := tx.Exec("DELETE FROM "+h.table+" WHERE "+where, args...).Error; err != nil {
				return e, err
			}
		}
	}
	if audit.Action == ActionExpireContacts {
		// Only their chats go: a campaign's list that has one of these phones is as recent as its own limit lets it be.
		e.Person = Person{SessionIDs: e.Person.SessionIDs}
	}
	if err := s.audit(tx, audit); err != nil || len(e.Person.Mentions()) == 0 {
		return e, err
	}
	return e, tx.Exec("INSERT INTO erasures (id, sealed, passes, requested_at, due_at) VALUES (?, ?, 0, ?, ?)", e.ID, s.sealPerson(e), e.RequestedAt, due.UTC()).Error
}

func (s *Store) sealPerson(e Erasure) []byte {
	encoded, _ := json.Marshal(e.Person) // only text
	return s.vault.seal("erasure/"+e.ID, map[string]string{"person": string(encoded)})
}

// DueErasures lists those whose next pass is due, first passes first.
func (s *Store) DueErasures(ctx context.Context, limit int) ([]Erasure, error) {
	var rows []struct {
		ID          string
		Sealed      []byte
		Passes      int
		RequestedAt time.Time
	}
	if err := s.reads.WithContext(ctx).Raw("SELECT * FROM erasures WHERE due_at <= ? ORDER BY passes, due_at LIMIT ?", s.now(), limit).Scan(&rows).Error; err != nil {
		return nil, classify(err)
	}
	due := make([]Erasure, len(rows))
	for i, row := range rows {
		due[i] = Erasure{ID: row.ID, Passes: row.Passes, RequestedAt: row.RequestedAt}
		opened, err := s.vault.open("erasure/"+row.ID, row.Sealed)
		if err == nil {
			err = json.Unmarshal([]byte(opened["person"]), &due[i].Person)
		}
		if err != nil {
			return nil, err
		}
	}
	return due, nil
}

// UnfinishedErasures counts those whose first pass has not been completed.
func (s *Store) UnfinishedErasures(ctx context.Context) (n int64, err error) {
	err = s.reads.WithContext(ctx).Table("erasures").Where("passes = 0").Count(&n).Error
	return n, classify(err)
}

// ErasePerson removes what SQL holds on a person, in short statements. inFlight has the ids of messages that may never have reached SQL.
func (s *Store) ErasePerson(ctx context.Context, p Person, inFlight []string) error {
	var recent []string
	if err := s.reads.WithContext(ctx).Raw("SELECT id FROM messages WHERE chat_id IN ? AND created_at > ?", p.chatIDs(), s.now().Add(-lateStatuses)).Scan(&recent).Error; err != nil {
		return classify(err)
	}
	gone := newBatch("id text", "erased_at timestamptz")
	for _, id := range append(recent, inFlight...) {
		gone.add(id, s.now())
	}
	if err := gone.insert(s.writes.WithContext(ctx), "erased_messages"); err != nil {
		return classify(err)
	}
	for _, h := range holdings() {
		if where, args := s.selecting(h, p); where != "" && !h.kept {
			if err := s.clear(ctx, h, where, args...); err != nil {
				return err
			}
		}
	}
	return nil
}

// FinishPass records a pass. A next time of zero ends the erasure.
func (s *Store) FinishPass(ctx context.Context, e Erasure, next time.Time) error {
	db := s.writes.WithContext(ctx)
	if next.IsZero() {
		return classify(db.Exec("DELETE FROM erasures WHERE id = ?", e.ID).Error)
	}
	e.Person.Aliases = nil
	return classify(db.Exec("UPDATE erasures SET sealed = ?, passes = passes + 1, due_at = ? WHERE id = ? AND passes = ?", s.sealPerson(e), next.UTC(), e.ID, e.Passes).Error)
}

// ErasedMessages picks, of these ids, those of messages that were lately erased.
func (s *Store) ErasedMessages(ctx context.Context, messageIDs []string) (erased []string, err error) {
	asked := newBatch("asked text")
	for _, id := range messageIDs {
		asked.add(id)
	}
	err = asked.run(s.reads.WithContext(ctx), &erased, "SELECT id FROM batch CROSS JOIN erased_messages WHERE id = asked")
	return erased, classify(err)
}
