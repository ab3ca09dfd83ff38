package contacts

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// SegmentDraft is a segment as it is written.
type SegmentDraft struct {
	Name   string              `json:"name" maxLength:"80" pattern:"\\S" patternDescription:"not blank"`
	Filter store.ContactFilter `json:"filter"`
}

// Segment is a saved filter. Its members are whoever meets it at the time.
type Segment struct {
	ID string `json:"id"`
	SegmentDraft
	UpdatedAt time.Time `json:"updatedAt"`
}

func presentSegment(s store.Segment) Segment {
	return Segment{s.ID, SegmentDraft{s.Name, s.Filter}, s.UpdatedAt.UTC()}
}

func (h handlers) listSegments(ctx context.Context, q *rest.Paging) (rest.Page[Segment], error) {
	return rest.List(*q, func(after string, limit int) ([]store.Segment, error) { return h.store.Segments(ctx, after, limit) },
		func(s store.Segment) (Segment, string) { return presentSegment(s), s.Name })
}

func (h handlers) createSegment(ctx context.Context, r *struct{ Body SegmentDraft }) (Segment, error) {
	return h.saveSegment(ctx, "", r.Body)
}

type segmentRequest struct {
	Identified
	Body SegmentDraft
}

func (h handlers) replaceSegment(ctx context.Context, r *segmentRequest) (Segment, error) {
	known, err := h.store.Segment(ctx, r.ID)
	if err != nil {
		return Segment{}, err
	}
	return h.saveSegment(ctx, known.ID, r.Body)
}

func (h handlers) saveSegment(ctx context.Context, id string, draft SegmentDraft) (Segment, error) {
	saved, err := h.store.SaveSegment(ctx, store.Segment{ID: id, Name: strings.TrimSpace(draft.Name), Filter: draft.Filter})
	if errors.Is(err, store.ErrSegmentExists) {
		return Segment{}, rest.Refuse(http.StatusConflict, "segment-exists", err.Error())
	}
	rest.ExchangeOf(ctx).Target = "/segments/" + saved.ID
	return presentSegment(saved), err
}

func (h handlers) deleteSegment(ctx context.Context, path *Identified) error {
	known, err := h.store.Segment(ctx, path.ID)
	if err != nil {
		return err
	}
	return h.store.DeleteSegment(ctx, known.ID)
}
