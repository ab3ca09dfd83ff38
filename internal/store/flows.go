package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// ErrStaleDraft means that somebody else has saved or published the draft since it was read.
var ErrStaleDraft = errors.New("the draft has changed since that revision")

// FlowDraft is a flow's next version, which need not be valid yet.
type FlowDraft struct {
	Name     string
	Revision int
	Spec     string
	// BaseVersion is the published version that its author started from, or 0.
	BaseVersion int
	SavedBy     string
	UpdatedAt   time.Time
}

// Draft returns a flow's draft.
func (s *Store) Draft(ctx context.Context, name string) (draft FlowDraft, err error) {
	err = s.reads.WithContext(ctx).Take(&draft, "name = ? AND spec <> ''", message.Clean(name)).Error
	return draft, classify(err)
}

// SaveDraft replaces the draft's Revision, which is 0 where there is none, and returns the draft as saved.
func (s *Store) SaveDraft(ctx context.Context, draft FlowDraft) (FlowDraft, error) {
	return s.saveDraft(s.writes.WithContext(ctx), draft)
}

func (s *Store) saveDraft(db *gorm.DB, draft FlowDraft) (FlowDraft, error) {
	statement := `UPDATE flow_drafts SET revision = revision + 1, spec = @Spec, base_version = @BaseVersion, saved_by = @SavedBy, updated_at = @UpdatedAt
		WHERE name = @Name AND revision = @Revision AND spec <> '' RETURNING revision`
	if draft.Revision == 0 {
		statement = `INSERT INTO flow_drafts (name, revision, spec, base_version, saved_by, updated_at) VALUES (@Name, 1, @Spec, @BaseVersion, @SavedBy, @UpdatedAt)
			ON CONFLICT (name) DO UPDATE SET revision = flow_drafts.revision + 1, spec = excluded.spec, base_version = excluded.base_version,
			saved_by = excluded.saved_by, updated_at = excluded.updated_at WHERE flow_drafts.spec = '' RETURNING revision`
	}
	draft.Spec, draft.SavedBy, draft.UpdatedAt = message.Clean(draft.Spec), message.Clean(draft.SavedBy), s.now()
	var saved []int
	if err := db.Raw(statement, draft).Scan(&saved).Error; err != nil {
		return FlowDraft{}, classify(err)
	}
	if len(saved) == 0 {
		return FlowDraft{}, ErrStaleDraft
	}
	draft.Revision = saved[0]
	return draft, nil
}

// DiscardDraft discards the given revision of a draft. Its row stays, so that an editor
// who still holds that revision cannot take a later draft for theirs.
func (s *Store) DiscardDraft(ctx context.Context, name string, revision int) error {
	result := s.writes.WithContext(ctx).Exec("UPDATE flow_drafts SET spec = '', saved_by = '' WHERE name = ? AND revision = ? AND spec <> ''", name, revision)
	if result.Error == nil && result.RowsAffected == 0 {
		return ErrStaleDraft
	}
	return cmp.Or(classify(result.Error), s.dropOrphanTests(ctx, name))
}

// FlowSummary says where a flow stands. Either number is 0 if it has no such thing.
type FlowSummary struct {
	Name                   string
	Version, DraftRevision int
	DraftSavedBy           string
}

// Flows lists the flows that are published or drafted, by name, after the given one.
func (s *Store) Flows(ctx context.Context, afterName string, limit int) (flows []FlowSummary, err error) {
	err = s.reads.WithContext(ctx).Raw(`
		SELECT name, max(version) AS version, max(revision) AS draft_revision, max(saved_by) AS draft_saved_by
		FROM (SELECT name, version, 0 AS revision, '' AS saved_by FROM resources WHERE kind = 'Flow'
			UNION ALL SELECT name, 0, revision, saved_by FROM flow_drafts WHERE spec <> '') AS known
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
