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
}

// Hears reports whether what was said in a queue may be read, in a chat that may be opened.
func (v Sight) Hears(queue string) bool { return !slices.Contains(v.Hidden, queue) }

// SeesQueue reports whether all of a queue's tickets may be read.
func (v Sight) SeesQueue(queue string) bool {
	return v.Hears(queue) && (!v.Limited || slices.Contains(v.Queues, queue))
}

// SeesTicket reports whether a ticket may be read.
func (v Sight) SeesTicket(t Ticket) bool {
	return v.SeesQueue(t.Queue) || v.Hears(t.Queue) && v.UserID != "" && t.AssigneeID == v.UserID
}

// heard keeps the rows whose column of a queue's name may be read.
func (v Sight) heard(db *gorm.DB, column string) *gorm.DB {
	if len(v.Hidden) == 0 {
		return db
	}
	return db.Where(column+" IS NULL OR "+column+" NOT IN ?", v.Hidden)
}

// tickets keeps the rows of the table tickets that may be read.
func (v Sight) tickets(db *gorm.DB) *gorm.DB {
	if v.Limited {
		db = db.Where("tickets.queue IN ? OR tickets.assignee_id = ?", v.Queues, v.UserID)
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

// VisibleFile returns a file that no chat has yet, or one whose chat may be opened and that was not only said in a hidden queue.
func (s *Store) VisibleFile(ctx context.Context, v Sight, id string) (file File, err error) {
	db := s.reads.WithContext(ctx)
	if err := db.Take(&file, "id = ?", message.Clean(id)).Error; err != nil || file.ChatID == "" || !v.Limited && len(v.Hidden) == 0 {
		return file, classify(err)
	}
	var found struct{ ID string }
	if err := v.heard(v.chats(db.Table("messages"), "messages.chat_id"), "messages.queue").Select("id").
		Take(&found, "chat_id = ? AND file_id = ?", file.ChatID, file.ID).Error; err != nil {
		return File{}, classify(err)
	}
	return file, nil
}
