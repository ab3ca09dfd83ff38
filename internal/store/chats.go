package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
)

// Contact is a customer, across channels.
type Contact struct {
	ID   string
	Name string
	// Named means that the business chose Name, so the customer's profile no longer changes it.
	Named bool
	// Phone is in E.164, or empty for a customer known only by a user id.
	Phone string
	// Summary is a model's, of the latest tickets.
	Summary string `gorm:"->"`
	// ConsentAt is zero if no consent is on record.
	ConsentSource string    `gorm:"->"`
	ConsentAt     time.Time `gorm:"->"`
	CreatedAt     time.Time

	// line is that of the alias by which the contact was looked up, and isNew is set if there was none.
	line  string
	isNew bool
}

// Chat is everything said between one contact and one channel.
type Chat struct {
	ID          string
	ContactID   string
	Contact     Contact
	Channel     string
	ChannelType string
	// Phone and UserID are how the provider addresses the customer. One may be empty.
	Phone  string
	UserID string
	// LastInboundAt starts the window for replies. It is zero if nothing has opened one.
	LastInboundAt time.Time
	// LastMessageAt is in whole seconds.
	LastMessageAt time.Time
	CreatedAt     time.Time
	Summary       string `gorm:"->"`
	// PromisedStart is a promise in JSON, or empty.
	PromisedStart string
	// OpenTicket is known only in a Receipt, and is nil if there is none.
	OpenTicket *Ticket `gorm:"-"`

	line         string
	noticesUntil time.Time
}

// ChatQuery selects a page of chats, the latest to be active first.
type ChatQuery struct {
	Sight Sight
	// Channel and Phone narrow the list if they are set. Phone may be in either of its forms.
	Channel, Phone string
	// AfterAt and AfterID are those of the previous page's last chat.
	AfterAt time.Time
	AfterID string
	Limit   int
}

// Chats lists chats with their contacts.
func (s *Store) Chats(ctx context.Context, q ChatQuery) (chats []Chat, err error) {
	db := q.Sight.chats(s.reads.WithContext(ctx), "chats.id").Joins("Contact").Order("chats.last_message_at DESC, chats.id DESC").Limit(q.Limit)
	if q.Channel != "" {
		db = db.Where("chats.channel = ?", message.Clean(q.Channel))
	}
	if q.Phone != "" {
		db = db.Where("(chats.contact_id, chats.line) IN (SELECT contact_id, line FROM contact_aliases WHERE alias = ?)", phoneAlias(q.Phone))
	}
	if q.AfterID != "" {
		db = db.Where("(chats.last_message_at, chats.id) < (?, ?)", q.AfterAt.UTC(), message.Clean(q.AfterID))
	}
	err = db.Find(&chats).Error
	return chats, classify(err)
}

// Chat returns one chat with its contact.
func (s *Store) Chat(ctx context.Context, id string) (chat Chat, err error) {
	err = s.reads.WithContext(ctx).Joins("Contact").Take(&chat, "chats.id = ?", message.Clean(id)).Error
	return chat, classify(err)
}

// Known is what a session needs to know of the chat.
func (c Chat) Known() event.Chat {
	return event.Chat{ID: c.ID, Channel: c.Channel, ContactID: c.ContactID, Name: c.Contact.Name, Address: message.Address{Phone: c.Phone, UserID: c.UserID}}
}

// activity collects the latest times at which chats had a message.
type activity map[string]chatTimes

type chatTimes struct{ latest, inbound time.Time }

func (a activity) note(chatID string, at, inbound time.Time) {
	// Whole seconds spare a busy chat most of its writes.
	a[chatID] = chatTimes{later(a[chatID].latest, at.Truncate(time.Second)), later(a[chatID].inbound, inbound)}
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// save moves the chats' times forward, never back.
func (a activity) save(db *gorm.DB) error {
	rows := newBatch("chat text", "message_at timestamptz", "inbound_at timestamptz")
	for _, id := range sortedKeys(a) {
		rows.add(id, a[id].latest, a[id].inbound)
	}
	return rows.run(db, nil, `
		UPDATE chats SET
			last_message_at = CASE WHEN message_at > last_message_at THEN message_at ELSE last_message_at END,
			last_inbound_at = CASE WHEN inbound_at > last_inbound_at THEN inbound_at ELSE COALESCE(last_inbound_at, inbound_at) END
		FROM batch
		WHERE id = chat AND (message_at > last_message_at OR inbound_at > last_inbound_at
			OR last_inbound_at IS NULL AND inbound_at IS NOT NULL)`)
}
