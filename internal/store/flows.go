package store

import (
	"context"
	"errors"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// ErrStaleDraft means that somebody else has saved or published the draft since it was read.
var ErrStaleDraft = errors.New("the draft has changed since that revision")

// FlowDraft is a flow's next version, which need not be valid yet.
type FlowDraft struct {
	Name      string
	Revision  int
	Spec      string
	UpdatedAt time.Time
}

// Draft returns a flow's draft.
func (s *Store) Draft(ctx context.Context, name string) (draft FlowDraft, err error) {
	err = s.reads.WithContext(ctx).Take(&draft, "name = ?", message.Clean(name)).Error
	return draft, classify(err)
}

// SaveDraft replaces the given revision of a draft, which is 0 where there is none.
func (s *Store) SaveDraft(ctx context.Context, name string, revision int, spec string) error {
	if revision == 0 {
		return s.changeDraft(ctx, "INSERT INTO flow_drafts (name, revision, spec, updated_at) VALUES (?, 1, ?, ?) ON CONFLICT DO NOTHING",
			name, message.Clean(spec), s.now())
	}
	return s.changeDraft(ctx, "UPDATE flow_drafts SET revision = revision + 1, spec = ?, updated_at = ? WHERE name = ? AND revision = ?",
		message.Clean(spec), s.now(), name, revision)
}

// DiscardDraft deletes the given revision of a draft.
func (s *Store) DiscardDraft(ctx context.Context, name string, revision int) error {
	return s.changeDraft(ctx, "DELETE FROM flow_drafts WHERE name = ? AND revision = ?", name, revision)
}

func (s *Store) changeDraft(ctx context.Context, statement string, args ...any) error {
	result := s.writes.WithContext(ctx).Exec(statement, args...)
	if result.Error == nil && result.RowsAffected == 0 {
		return ErrStaleDraft
	}
	return classify(result.Error)
}

// FlowSummary says where a flow stands. Either number is 0 if it has no such thing.
type FlowSummary struct {
	Name                   string
	Version, DraftRevision int
}

// Flows lists the flows that are published or drafted, by name, after the given one.
func (s *Store) Flows(ctx context.Context, afterName string, limit int) (flows []FlowSummary, err error) {
	err = s.reads.WithContext(ctx).Raw(`
		SELECT name, max(version) AS version, max(revision) AS draft_revision
		FROM (SELECT name, version, 0 AS revision FROM resources WHERE kind = 'Flow' UNION ALL SELECT name, 0, revision FROM flow_drafts) AS known
		WHERE name > ? GROUP BY name ORDER BY name LIMIT ?`, message.Clean(afterName), limit).Scan(&flows).Error
	return flows, classify(err)
}

// Publication is when a version of a flow was published.
type Publication struct {
	Version   int
	CreatedAt time.Time
}

// Publications lists a flow's versions, newest first, below the given one unless that is 0.
func (s *Store) Publications(ctx context.Context, name string, below, limit int) (publications []Publication, err error) {
	db := s.reads.WithContext(ctx).Table("flow_versions").Select("version, created_at").Where("name = ?", message.Clean(name))
	if below > 0 {
		db = db.Where("version < ?", below)
	}
	err = db.Order("version DESC").Limit(limit).Scan(&publications).Error
	return publications, classify(err)
}
