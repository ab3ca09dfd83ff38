package store

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/flowai/flowai/internal/message"
)

// A notice's statuses, besides sent, delivered, read and failed.
const (
	// NoticePending is not on the outgoing stream yet, and NoticeQueued is.
	NoticePending    = "pending"
	NoticeQueued     = "queued"
	NoticeAnswered   = "answered"
	NoticeUnanswered = "unanswered"
)

// noticeAwaited is the condition of the index notices_awaited.
const noticeAwaited = "asks AND status IN ('queued', 'sent', 'delivered', 'read')"

// Notice is one template for one person.
type Notice struct {
	ID, Channel, ChatID, Reference, Fingerprint string

	Template message.Template `gorm:"serializer:json"`
	Buttons  []NoticeButton   `gorm:"serializer:json"`
	Text     string
	Flow     string
	// Variables is an object in JSON, or empty.
	Variables string
	Asks      bool

	Status    string
	Attempt   int
	ErrorCode int    `gorm:"<-:false"`
	Error     string `gorm:"<-:false"`
	AnswerID  string `gorm:"<-:false"`
	Choice    string `gorm:"<-:false"`

	// SentAt is when the latest attempt was asked for.
	CreatedAt, SentAt, ExpiresAt time.Time
	AnsweredAt                   time.Time `gorm:"<-:false"`

	ContactID   string `gorm:"->"`
	ContactName string `gorm:"->"`
	Phone       string `gorm:"->"`
	Answer      string `gorm:"->"`
}

// NoticeButton is one of a template's buttons. Only a quick reply has a payload.
type NoticeButton struct {
	Title   string `json:"title"`
	Payload string `json:"payload,omitempty"`
}

const noticeMark = "notice-"

// Mark joins the notice's id with a number. With an attempt it is a message's id, and with a button's position that button's payload.
func (n Notice) Mark(number int) string { return fmt.Sprintf("%s%s-%d", noticeMark, n.ID, number) }

// ParseNoticeMark undoes Mark.
func ParseNoticeMark(mark string) (id string, number int, ok bool) {
	rest, ours := strings.CutPrefix(mark, noticeMark)
	if !ours {
		return "", 0, false
	}
	id, digits, _ := strings.Cut(rest, "-")
	number, err := strconv.Atoi(digits)
	return message.Clean(id), number, err == nil && number >= 0
}

// AddNotice stores a notice, unless there is one of its id.
func (s *Store) AddNotice(ctx context.Context, n Notice) error {
	n.Reference, n.Text = message.Clean(n.Reference), message.Clean(n.Text)
	n.Status, n.Attempt, n.CreatedAt, n.SentAt, n.ExpiresAt = NoticePending, 1, s.now(), s.now(), n.ExpiresAt.UTC()
	return classify(s.writes.WithContext(ctx).Clauses(clause.OnConflict{DoNothing: true}).Create(&n).Error)
}

func notices(db *gorm.DB) *gorm.DB {
	return db.Table("notices").Select("notices.*, chats.contact_id, contacts.name AS contact_name, chats.phone, messages.text AS answer").
		Joins("JOIN chats ON chats.id = notices.chat_id JOIN contacts ON contacts.id = chats.contact_id LEFT JOIN messages ON messages.id = answer_id")
}

// Notice reads one.
func (s *Store) Notice(ctx context.Context, id string) (n Notice, err error) {
	err = notices(s.writes.WithContext(ctx)).Take(&n, "notices.id = ?", message.Clean(id)).Error
	return n, classify(err)
}

// NoticeFilter selects notices. A field that is empty does not narrow them.
type NoticeFilter struct {
	IDs, Statuses      []string
	Channel, Reference string
}

func (f NoticeFilter) narrow(db *gorm.DB) *gorm.DB {
	for column, values := range map[string][]string{"id": f.IDs, "status": f.Statuses, "channel": {f.Channel}, "reference": {f.Reference}} {
		var clean []string
		for _, value := range values {
			if value != "" {
				clean = append(clean, message.Clean(value))
			}
		}
		if len(clean) > 0 {
			db = db.Where("notices."+column+" IN ?", clean)
		}
	}
	return db
}

// NoticePosition is a place in the list of notices.
type NoticePosition struct {
	At time.Time
	ID string
}

// Notices lists the newest first.
func (s *Store) Notices(ctx context.Context, f NoticeFilter, after NoticePosition, limit int) (found []Notice, err error) {
	db := f.narrow(notices(s.reads.WithContext(ctx)))
	if after.ID != "" {
		db = db.Where("(notices.created_at, notices.id) < (?, ?)", after.At.UTC(), message.Clean(after.ID))
	}
	err = db.Order("notices.created_at DESC, notices.id DESC").Limit(limit).Find(&found).Error
	return found, classify(err)
}

// DueNotices lists, oldest first, those that are yet to be queued, and those whose time for an answer is over.
func (s *Store) DueNotices(ctx context.Context, limit int) (pending, expired []Notice, err error) {
	db := s.reads.WithContext(ctx)
	if err = db.Where("status = ?", NoticePending).Order("created_at, id").Limit(limit).Find(&pending).Error; err == nil {
		// One that is still queued fails by its message's expiry.
		err = db.Where(noticeAwaited+" AND status <> ? AND expires_at <= ?", NoticeQueued, s.now()).Order("expires_at").Limit(limit).Find(&expired).Error
	}
	return pending, expired, classify(err)
}

// ExpectAnswer lets a chat's messages answer a notice. It comes before the notice leaves.
func (s *Store) ExpectAnswer(ctx context.Context, n Notice) error {
	return classify(s.writes.WithContext(ctx).Exec(
		"UPDATE chats SET notices_until = ? WHERE id = ? AND (notices_until IS NULL OR notices_until < ?)", n.ExpiresAt.UTC(), n.ChatID, n.ExpiresAt.UTC()).Error)
}

// NoticeStep is news of one attempt.
type NoticeStep struct {
	ID      string
	Attempt int
	Status  string
	Failure *message.Failure
}

// AdvanceNotice applies a step, unless the notice is further on. It gives the notice's chat, or "" if the step is about no current attempt.
func (s *Store) AdvanceNotice(ctx context.Context, step NoticeStep) (chatID string, err error) {
	way := []string{NoticePending, NoticeQueued, string(message.Sent), string(message.Failed), string(message.Delivered), string(message.Read)}
	from := way[:max(slices.Index(way, step.Status), 0)]
	if step.Status == NoticeUnanswered {
		from = []string{string(message.Sent), string(message.Delivered), string(message.Read)}
	}
	changes := map[string]any{"status": step.Status, "error_code": nil, "error": nil}
	if f := step.Failure; f != nil {
		changes["error_code"], changes["error"] = orNull(f.Code), message.Clean(f.Reason)
	}
	db := s.writes.WithContext(ctx)
	if err := db.Table("notices").Where("id = ? AND attempt = ? AND status IN ?", step.ID, step.Attempt, from).Updates(changes).Error; err != nil {
		return "", classify(err)
	}
	err = db.Raw("SELECT chat_id FROM notices WHERE id = ? AND attempt = ?", step.ID, step.Attempt).Scan(&chatID).Error
	return chatID, classify(err)
}

// RetryNotices gives another attempt to those that failed or went unanswered, and counts them.
func (s *Store) RetryNotices(ctx context.Context, f NoticeFilter, expiresAt time.Time) (int64, error) {
	db := f.narrow(s.writes.WithContext(ctx).Table("notices")).Where("status IN ?", []string{string(message.Failed), NoticeUnanswered}).Updates(map[string]any{
		"status": NoticePending, "attempt": gorm.Expr("attempt + 1"), "error_code": nil, "error": nil, "sent_at": s.now(), "expires_at": expiresAt.UTC(),
	})
	return db.RowsAffected, classify(db.Error)
}

// AnyNoticeSince reports whether an attempt was asked for since a time.
func (s *Store) AnyNoticeSince(ctx context.Context, since time.Time) (found bool, err error) {
	err = s.reads.WithContext(ctx).Raw("SELECT EXISTS (SELECT 1 FROM notices WHERE sent_at >= ?)", since.UTC()).Scan(&found).Error
	return found, classify(err)
}
