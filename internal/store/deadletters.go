package store

import (
	"context"
	"time"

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

// DeadLetters lists letters, newest first, after the one with the given id if that is not empty.
func (s *Store) DeadLetters(ctx context.Context, afterID string, limit int) (letters []DeadLetter, err error) {
	db := s.reads.WithContext(ctx).Order("id DESC").Limit(limit)
	if afterID != "" {
		db = db.Where("id < ?", message.Clean(afterID))
	}
	err = db.Find(&letters).Error
	return letters, classify(err)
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
