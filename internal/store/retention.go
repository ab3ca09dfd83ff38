package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Retention says for how long things are kept. Zero is for ever.
type Retention struct{ Messages, Media, Contacts, Recipients, Notices time.Duration }

// An expiry is what a limit does to a table. Each ? in its where is the time from before which nothing is kept.
type expiry struct {
	limit time.Duration
	holding
}

func (r Retention) expiries() []expiry {
	const (
		quiet = "chat_id NOT IN (SELECT chat_id FROM tickets WHERE status <> 'closed')"
		// A chat's last message stays, emptied, or its numbers would start again below its readers' cursors.
		followed = "EXISTS (SELECT 1 FROM messages later WHERE later.chat_id = messages.chat_id AND later.seq > messages.seq)"
		oldFile  = "status = 'stored' AND created_at < ? AND chat_id IS NOT NULL AND " + quiet + " AND NOT " + businessFile
		noFile   = eraseFile + ", error = 'it was older than the retention limit'"
		// A chat's summary and a contact's are made of those of their tickets.
		summarised = "SELECT 1 FROM tickets JOIN chats told ON told.id = tickets.chat_id WHERE tickets.summary IS NOT NULL AND tickets.closed_at < ? AND "
	)
	return []expiry{
		{lateStatuses, holding{table: "erased_messages", where: "erased_at < ?"}},
		{r.Media, holding{table: "files", where: oldFile, scrub: noFile}},

		{r.Messages, holding{table: "files", where: oldFile, scrub: noFile}},
		{r.Messages, holding{table: "messages", where: "created_at < ? AND " + quiet + " AND " + followed}},
		{r.Messages, holding{
			table: "messages", where: "created_at < ? AND revoked_at IS NULL AND " + quiet,
			scrub: "text = '', content = '{}', file_id = NULL, revoked_at = created_at",
		}},
		{r.Messages, holding{table: "ticket_events", where: "created_at < ? AND kind = 'note' AND " + quiet}},
		{r.Messages, holding{table: "contacts", where: "summary IS NOT NULL AND EXISTS (" + summarised + "told.contact_id = contacts.id)", scrub: "summary = NULL"}},
		{r.Messages, holding{table: "chats", where: "summary IS NOT NULL AND EXISTS (" + summarised + "told.id = chats.id)", scrub: "summary = NULL"}},
		{r.Messages, holding{table: "tickets", where: "closed_at < ? AND summary IS NOT NULL", scrub: "summary = NULL, summary_seq = NULL"}},
		{r.Messages, holding{table: "instagram_comment_activations", where: "created_at < ?"}},

		{r.Recipients, holding{table: "campaign_recipients", where: "campaign_id IN (SELECT id FROM campaigns WHERE finished_at < ?)"}},
		{r.Notices, holding{table: "notices", where: "expires_at < ?"}},
	}
}

// Expire removes what has passed its limit, bar contacts, in short statements.
func (s *Store) Expire(ctx context.Context, r Retention) error {
	for _, e := range r.expiries() {
		if e.limit == 0 {
			continue
		}
		if err := s.clear(ctx, e.holding, e.where, slices.Repeat([]any{s.now().Add(-e.limit)}, strings.Count(e.where, "?"))...); err != nil {
			return fmt.Errorf("%s: %w", e.table, err)
		}
	}
	return nil
}

// ActionExpireContacts is the audit log's word for the erasure of inactive contacts.
const ActionExpireContacts = "expireContacts"

// expiringContacts is how many go in one erasure.
const expiringContacts = 100

// ExpireContacts accepts the erasure of some who have been inactive for longer than a limit, with ids
// after afterID. It gives the id to go on from, which is empty once there are no more.
func (s *Store) ExpireContacts(ctx context.Context, limit time.Duration, afterID string) (lastID string, err error) {
	before := s.now().Add(-limit)
	const inactive = `created_at < ? AND (consent_at IS NULL OR consent_at < ?) AND NOT EXISTS (
		SELECT 1 FROM chats WHERE contact_id = contacts.id
		AND (last_message_at >= ? OR EXISTS (SELECT 1 FROM tickets WHERE chat_id = chats.id AND status <> 'closed')))`
	var found []string
	if err := s.reads.WithContext(ctx).Raw("SELECT id FROM contacts WHERE id > ? AND "+inactive+" ORDER BY id LIMIT ?",
		afterID, before, before, before, expiringContacts).Scan(&found).Error; err != nil || len(found) == 0 {
		return "", classify(err)
	}
	return found[len(found)-1], s.AtDesk(ctx, func(d *Desk) error {
		_, d.err = s.lockContacts(d.tx, found)
		// One of them may have written since.
		if still := read[string](d, "SELECT id FROM contacts WHERE id IN ? AND "+inactive, found, before, before, before); len(still) > 0 {
			_, d.err = s.accept(d.tx, still, AuditEntry{Actor: "retention", Action: ActionExpireContacts, Target: "/contacts", Detail: fmt.Sprint("contacts ", len(still))}, s.now())
		}
		return nil
	})
}
