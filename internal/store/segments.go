package store

import (
	"context"
	"errors"
	"time"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

// Segment is a saved filter. Its members are whoever meets it when it is read: give its Filter to [Store.Contacts].
type Segment struct {
	ID, Name  string
	Filter    ContactFilter `gorm:"column:criteria;serializer:json"`
	UpdatedAt time.Time     `gorm:"autoUpdateTime:false"`
}

// ErrSegmentExists means that another segment has the name.
var ErrSegmentExists = errors.New("another segment has this name")

// Segment finds one by its id or, failing that, its name.
func (s *Store) Segment(ctx context.Context, idOrName string) (segment Segment, err error) {
	idOrName = message.Clean(idOrName)
	if err = classify(s.reads.WithContext(ctx).Take(&segment, "id = ?", idOrName).Error); errors.Is(err, ErrNotFound) {
		err = classify(s.reads.WithContext(ctx).Take(&segment, "name = ?", idOrName).Error)
	}
	return segment, err
}

// Segments lists them by name, after the given one.
func (s *Store) Segments(ctx context.Context, afterName string, limit int) (segments []Segment, err error) {
	err = s.reads.WithContext(ctx).Where("name > ?", message.Clean(afterName)).Order("name").Limit(limit).Find(&segments).Error
	return segments, classify(err)
}

// SaveSegment replaces a segment or, if it has no ID, adds it.
func (s *Store) SaveSegment(ctx context.Context, segment Segment) (Segment, error) {
	if segment.Name, segment.UpdatedAt = message.Clean(segment.Name), s.now(); segment.ID == "" {
		segment.ID = ids.New(s.now())
	}
	err := s.writes.WithContext(ctx).Save(&segment).Error
	if isDuplicate(err) {
		return Segment{}, ErrSegmentExists
	}
	return segment, classify(err)
}

// DeleteSegment removes a segment, and none of its members.
func (s *Store) DeleteSegment(ctx context.Context, id string) error {
	return classify(s.writes.WithContext(ctx).Exec("DELETE FROM segments WHERE id = ?", id).Error)
}
