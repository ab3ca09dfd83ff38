package store

import (
	"context"
	"sync"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

// AuditEntry says who did what to what.
type AuditEntry struct {
	ID                                     string
	Actor, Action, Target, Detail, Address string
	CreatedAt                              time.Time
}

// maxAuditField bounds what a long path can add to the log, in bytes.
const maxAuditField = 512

// Audit adds an entry, as of now.
func (s *Store) Audit(ctx context.Context, e AuditEntry) error {
	return classify(s.audit(s.writes.WithContext(ctx), e))
}

func (s *Store) audit(db *gorm.DB, e AuditEntry) error {
	e.ID, e.CreatedAt = s.auditIDs.next(s.now()), s.now()
	for _, field := range []*string{&e.Actor, &e.Target, &e.Detail, &e.Address} {
		*field = message.Clean((*field)[:min(len(*field), maxAuditField)])
	}
	return db.Table("audit_log").Create(&e).Error
}

// rising makes ids that sort in the order of their making. Those of one millisecond would sort at random.
type rising struct {
	mu   sync.Mutex
	last time.Time
}

func (r *rising) next(now time.Time) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.last = later(now, r.last.Add(time.Millisecond))
	return ids.New(r.last)
}

// AuditQuery selects a page of the log. A filter that is empty is not applied.
type AuditQuery struct {
	Actor, Action string
	// BeforeID is that of the previous page's last entry.
	BeforeID string
	Limit    int
}

// AuditLog lists entries, newest first.
func (s *Store) AuditLog(ctx context.Context, q AuditQuery) (entries []AuditEntry, err error) {
	db := s.reads.WithContext(ctx).Table("audit_log").Order("id DESC").Limit(q.Limit)
	for condition, value := range map[string]string{"actor = ?": q.Actor, "action = ?": q.Action, "id < ?": q.BeforeID} {
		if value != "" {
			db = db.Where(condition, message.Clean(value))
		}
	}
	err = db.Find(&entries).Error
	return entries, classify(err)
}
