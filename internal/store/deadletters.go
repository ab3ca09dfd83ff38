package store

import (
	"context"
	"strings"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/flowai/flowai/internal/message"
)

// DeadLetter is work that was given up, or a webhook that could not be used.
type DeadLetter struct {
	ID            string
	Stream        string
	ConsumerGroup string
	Cause         string
	Attempts      int
	Payload       []byte
	Fields        map[string]string `gorm:"serializer:json"`
	CreatedAt     time.Time
	ReplayedAt    *time.Time
}

// SaveDeadLetters stores letters. It ignores those that it has.
func (s *Store) SaveDeadLetters(ctx context.Context, letters []DeadLetter) error {
	rows := make([]DeadLetter, len(letters))
	for i, row := range letters {
		row.Stream, row.ConsumerGroup, row.Cause = message.Clean(row.Stream), message.Clean(row.ConsumerGroup), message.Clean(row.Cause)
		row.CreatedAt = row.CreatedAt.UTC().Truncate(time.Millisecond)
		if row.Fields == nil {
			row.Fields = map[string]string{}
		}
		rows[i] = row
	}
	return classify(s.writes.WithContext(ctx).Clauses(clause.OnConflict{DoNothing: true}).Create(&rows).Error)
}

// DeadLetterFilter selects letters. The zero value selects all.
type DeadLetterFilter struct {
	IDs []string
	// Replayed, unless nil, keeps only the letters that were, or only those that were not.
	Replayed *bool
	// Stream, unless nil, may be empty: that of a letter with nowhere to go back to.
	Stream *string
	Group  string
	// Cause is a part of it, in which capitals of ASCII do not matter.
	Cause string
}

// DeadLetterQuery selects a page of letters.
type DeadLetterQuery struct {
	DeadLetterFilter
	// OldestFirst turns the order. AfterID, if set, is where the previous page ended, and UpToID the newest to list.
	OldestFirst     bool
	AfterID, UpToID string
	Limit           int
	// Brief leaves out the payloads, each of which can be a whole webhook.
	Brief bool
}

func (f DeadLetterFilter) apply(db *gorm.DB) *gorm.DB {
	if f.IDs != nil {
		db = db.Where("id IN ?", cleanAll(f.IDs))
	}
	if f.Replayed != nil && *f.Replayed {
		db = db.Where("replayed_at IS NOT NULL")
	} else if f.Replayed != nil {
		db = db.Where("replayed_at IS NULL")
	}
	if f.Stream != nil {
		db = db.Where("stream = ?", message.Clean(*f.Stream))
	}
	if f.Group != "" {
		db = db.Where("consumer_group = ?", message.Clean(f.Group))
	}
	if f.Cause != "" {
		literal := strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(message.Clean(f.Cause))
		db = db.Where("lower(cause) LIKE lower(?) ESCAPE '!'", "%"+literal+"%")
	}
	return db
}

// FindDeadLetters lists letters, newest first.
func (s *Store) FindDeadLetters(ctx context.Context, q DeadLetterQuery) (letters []DeadLetter, err error) {
	order, after := "id DESC", "id < ?"
	if q.OldestFirst {
		order, after = "id", "id > ?"
	}
	db := q.apply(s.reads.WithContext(ctx)).Order(order).Limit(q.Limit)
	if q.AfterID != "" {
		db = db.Where(after, message.Clean(q.AfterID))
	}
	if q.UpToID != "" {
		db = db.Where("id <= ?", message.Clean(q.UpToID))
	}
	if q.Brief {
		db = db.Omit("payload")
	}
	err = db.Find(&letters).Error
	return letters, classify(err)
}

// DeadLetterTally is the number of letters from one place.
type DeadLetterTally struct {
	Stream, ConsumerGroup string
	Letters               int64
}

// TallyDeadLetters counts letters by stream and group, the most first.
func (s *Store) TallyDeadLetters(ctx context.Context, f DeadLetterFilter) (tallies []DeadLetterTally, err error) {
	err = f.apply(s.reads.WithContext(ctx).Model(&DeadLetter{})).Select("stream, consumer_group, count(*) AS letters").
		Group("stream, consumer_group").Order("letters DESC, stream, consumer_group").Scan(&tallies).Error
	return tallies, classify(err)
}

// DeleteDeadLetters removes letters, and says how many there were.
func (s *Store) DeleteDeadLetters(ctx context.Context, ids []string) (int64, error) {
	deleted := s.writes.WithContext(ctx).Where("id IN ?", cleanAll(ids)).Delete(&DeadLetter{})
	return deleted.RowsAffected, classify(deleted.Error)
}

// DeadLetter returns one letter.
func (s *Store) DeadLetter(ctx context.Context, id string) (letter DeadLetter, err error) {
	err = s.reads.WithContext(ctx).Take(&letter, "id = ?", message.Clean(id)).Error
	return letter, classify(err)
}

// MarkReplayed records the first replay of a letter.
func (s *Store) MarkReplayed(ctx context.Context, id string) error {
	return classify(s.writes.WithContext(ctx).Model(&DeadLetter{}).Where("id = ? AND replayed_at IS NULL", id).Update("replayed_at", s.now()).Error)
}
