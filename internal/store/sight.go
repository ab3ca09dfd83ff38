package store

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// Sight is what somebody may read. The zero Sight reads everything.
type Sight struct {
	// Limited confines it to the tickets of Queues, those assigned to UserID, and the chats that have had one of these.
	Limited bool
	Queues  []string
	UserID  string
	// Hidden are the restricted queues of which it sees neither the tickets nor what was said in them.
	Hidden []string
	// UploaderID, if it is set, confines it, among the uploads that no message has used, to those of this user or key.
	UploaderID string
}

// Hears reports whether what was said in a queue may be read, in a chat that may be opened.
func (v Sight) Hears(queue string) bool { return !slices.Contains(v.Hidden, queue) }

// SeesQueue reports whether all of a queue's tickets may be read.
func (v Sight) SeesQueue(queue string) bool {
	return v.Hears(queue) && (!v.Limited || slices.Contains(v.Queues, queue))
}

// SeesTicket reports whether a ticket may be read. With no queue, a person's is everybody's, and an agent's only the supervisors'.
func (v Sight) SeesTicket(t Ticket) bool {
	if t.Kind == TicketAI && t.Queue == "" {
		return !v.Limited
	}
	return v.SeesQueue(t.Queue) || v.Hears(t.Queue) && v.UserID != "" && t.AssigneeID == v.UserID
}

// heard keeps the rows whose column of a queue's name may be read.
func (v Sight) heard(db *gorm.DB, column string) *gorm.DB {
	if len(v.Hidden) == 0 {
		return db
	}
	return db.Where(column+" IS NULL OR "+column+" NOT IN ?", v.Hidden)
}

// messages keeps the rows of the table messages that may be read, in a chat that may be opened.
// An edit repeats what it edits, though it may come once the ticket has closed.
func (v Sight) messages(db *gorm.DB) *gorm.DB {
	if len(v.Hidden) == 0 {
		return db
	}
	return v.heard(db, "messages.queue").Where(`messages.type <> 'edit' OR NOT EXISTS (SELECT 1 FROM messages edited
		WHERE edited.provider_id = messages.refers_to AND edited.channel = messages.channel AND edited.queue IN ?)`, v.Hidden)
}

// tickets keeps the rows of the table tickets that may be read.
func (v Sight) tickets(db *gorm.DB) *gorm.DB {
	if v.Limited {
		db = db.Where("tickets.queue IN ? AND (tickets.kind = 'human' OR tickets.queue <> '') OR tickets.assignee_id = ?", v.Queues, v.UserID)
	}
	return v.heard(db, "tickets.queue")
}

// chats keeps the rows whose column of a chat's id names one that may be opened.
func (v Sight) chats(db *gorm.DB, column string) *gorm.DB {
	if !v.Limited {
		return db
	}
	return db.Where("EXISTS (?)", v.tickets(db.Session(&gorm.Session{NewDB: true}).Table("tickets").Select("1").Where("tickets.chat_id = "+column)))
}

// VisibleChat is Chat, but answers ErrNotFound for one that may not be opened.
func (s *Store) VisibleChat(ctx context.Context, v Sight, id string) (chat Chat, err error) {
	err = v.chats(s.reads.WithContext(ctx), "chats.id").Joins("Contact").Take(&chat, "chats.id = ?", message.Clean(id)).Error
	return chat, classify(err)
}

// VisibleFile returns a file of a message that may be read, or the reader's own upload that no message has used.
func (s *Store) VisibleFile(ctx context.Context, v Sight, id string) (file File, err error) {
	db := s.reads.WithContext(ctx)
	if err := db.Take(&file, "id = ?", message.Clean(id)).Error; err != nil {
		return File{}, classify(err)
	}
	if file.ChatID == "" && (v.UploaderID == "" || v.UploaderID == file.UploaderID) || file.ChatID != "" && !v.Limited && len(v.Hidden) == 0 {
		return file, nil
	}
	// A flow can send one file to many chats, so the file's own chat does not decide.
	var found struct{ ID string }
	if err := v.messages(v.chats(db.Table("messages"), "messages.chat_id")).Select("id").Take(&found, "file_id = ?", file.ID).Error; err != nil {
		return File{}, classify(err)
	}
	return file, nil
}

// Conceals reports whether a chat has ever been in a hidden queue. What its flow
// holds may then have been said there, and nothing tells which values were.
func (s *Store) Conceals(ctx context.Context, v Sight, chatID string) (conceals bool, err error) {
	if len(v.Hidden) == 0 {
		return false, nil
	}
	// A ticket leaves an event in each queue that it enters.
	err = s.reads.WithContext(ctx).Raw("SELECT EXISTS (SELECT 1 FROM ticket_events WHERE chat_id = ? AND queue IN ?)", message.Clean(chatID), v.Hidden).Scan(&conceals).Error
	return conceals, classify(err)
}
