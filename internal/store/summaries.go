package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// digestTickets is how many tickets' summaries make that of a chat or a contact.
const digestTickets = 3

// Spell lists, oldest first, the latest messages of a ticket and of what led to it: all since people last closed one before it.
func (s *Store) Spell(ctx context.Context, v Sight, t Ticket, limit int) (messages []MessageView, err error) {
	var before []Ticket
	if err := s.reads.WithContext(ctx).Where("chat_id = ? AND kind = 'human' AND number < ?", t.ChatID, t.Number).Order("number DESC").Limit(1).Find(&before).Error; err != nil {
		return nil, classify(err)
	}
	messages, err = s.MessageViews(ctx, MessageQuery{Sight: v, ChatID: t.ChatID, NewestFirst: true, Limit: limit})
	slices.Reverse(messages)
	return slices.DeleteFunc(messages, func(m MessageView) bool {
		return len(before) > 0 && m.TicketID != t.ID && (m.TicketID == before[0].ID || m.CreatedAt.Before(before[0].ClosedAt.Truncate(time.Second)))
	}), err
}

// SummaryThrough is a summary of a chat that ends at a message and may be read in a queue, if there is one.
func (s *Store) SummaryThrough(ctx context.Context, chatID string, seq int64, queue string) (summary string, err error) {
	err = s.reads.WithContext(ctx).Raw("SELECT COALESCE(max(summary), '') FROM tickets WHERE chat_id = ? AND summary_seq = ? AND summary_queue IN ('', ?)",
		chatID, seq, queue).Scan(&summary).Error
	return summary, classify(err)
}

// SaveSummary stores a ticket's summary, through a message. Its chat and its contact get
// the summaries of their latest tickets, bar those that were written in a restricted queue.
func (s *Store) SaveSummary(ctx context.Context, t Ticket, summary string, seq int64, restricted []string) error {
	return s.transaction(ctx, func(tx *gorm.DB) error {
		var chat Chat
		if err := tx.Take(&chat, "id = ?", t.ChatID).Error; err != nil {
			return err
		}
		if err := tx.Exec("UPDATE tickets SET summary = ?, summary_seq = ?, summary_queue = ? WHERE id = ?", message.Clean(summary), seq, t.Queue, t.ID).Error; err != nil {
			return err
		}
		for _, of := range []struct{ table, column, id string }{{"contacts", "chats.contact_id", chat.ContactID}, {"chats", "chats.id", chat.ID}} {
			var latest []Ticket
			// An agent's part is told again in the ticket of the people who followed it.
			err := Sight{Hidden: restricted}.heard(tx, "summary_queue").Select("tickets.summary, tickets.opened_at").Joins("JOIN chats ON chats.id = tickets.chat_id").
				Where(of.column+" = ? AND tickets.summary IS NOT NULL AND (kind = 'human' OR close_reason NOT IN ('handoff', 'takeover'))", of.id).
				Order("number DESC").Limit(digestTickets).Find(&latest).Error
			if err != nil {
				return err
			}
			var digest []string
			for _, ticket := range latest {
				digest = append(digest, ticket.OpenedAt.UTC().Format(time.DateOnly)+": "+ticket.Summary)
			}
			if err := tx.Table(of.table).Where("id = ?", of.id).Update("summary", orNull(strings.Join(digest, "\n\n"))).Error; err != nil {
				return err
			}
		}
		return nil
	})
}

// eraseRetellings removes what models have been given, or have written, of a chat since a time.
func eraseRetellings(tx *gorm.DB, chatID string, since time.Time, seq int64) error {
	if err := tx.Exec("UPDATE agent_turns SET detail = NULL WHERE chat_id = ? AND created_at >= ?", chatID, since.UTC()).Error; err != nil {
		return err
	}
	erased := tx.Exec("UPDATE tickets SET summary = NULL, summary_seq = NULL WHERE chat_id = ? AND summary_seq >= ?", chatID, seq)
	if erased.Error != nil || erased.RowsAffected == 0 {
		return erased.Error
	}
	if err := tx.Exec("UPDATE contacts SET summary = NULL WHERE id = (SELECT contact_id FROM chats WHERE id = ?)", chatID).Error; err != nil {
		return err
	}
	return tx.Exec("UPDATE chats SET summary = NULL WHERE id = ?", chatID).Error
}
