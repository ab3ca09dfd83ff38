package store

import (
	"context"
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

// The statuses of a campaign.
const (
	CampaignDraft     = "draft"
	CampaignScheduled = "scheduled"
	CampaignRunning   = "running"
	CampaignPaused    = "paused"
	CampaignCompleted = "completed"
	CampaignCancelled = "cancelled"
)

// Campaign is one template on its way to many people.
type Campaign struct {
	ID, Name, Channel string
	// Spec is JSON.
	Spec   string
	Status string
	// Cause and Reason say why it is paused, or waits though it is running.
	Cause, Reason string
	// Size is the last ordinal of the imports that have ended.
	Size    int64
	Columns []string `gorm:"serializer:json"`
	Tally   Tally    `gorm:"serializer:json"`

	// ImportID is set while an import is under way, and until what a failed one wrote is gone.
	ImportID      string
	ImportRows    int64
	ImportPercent int
	ImportSeenAt  time.Time

	CreatedBy                                                   string
	CreatedAt, StartAt, StartedAt, ResumedAt, FedAt, FinishedAt time.Time
}

// Tally counts recipients by "status", or by "status/cause" where they have a cause.
// It is kept with every change, so that showing progress costs the same at any size.
type Tally map[string]int64

func (t Tally) add(r Recipient, n int64) {
	key := string(r.Status)
	if r.Cause != "" {
		key += "/" + r.Cause
	}
	if t[key] += n; t[key] <= 0 {
		delete(t, key)
	}
}

// CreateCampaign stores a draft.
func (s *Store) CreateCampaign(ctx context.Context, c Campaign) (Campaign, error) {
	id := ids.New(s.now())
	err := s.writes.WithContext(ctx).Exec(`
		INSERT INTO campaigns (id, name, channel, spec, status, created_by, created_at, cause, reason, size, columns, tally, import_id, import_rows, import_percent)
		VALUES (?, ?, ?, ?, ?, ?, ?, '', '', 0, '[]', '{}', '', 0, 0)`,
		id, message.Clean(c.Name), c.Channel, c.Spec, CampaignDraft, c.CreatedBy, s.now()).Error
	if err != nil {
		return c, classify(err)
	}
	return s.Campaign(ctx, id)
}

// Campaign returns one.
func (s *Store) Campaign(ctx context.Context, id string) (c Campaign, err error) {
	err = s.reads.WithContext(ctx).Take(&c, "id = ?", message.Clean(id)).Error
	return c, classify(err)
}

// Campaigns lists them newest first, from before an id if one is given.
func (s *Store) Campaigns(ctx context.Context, beforeID string, limit int) (campaigns []Campaign, err error) {
	db := s.reads.WithContext(ctx).Order("id DESC").Limit(limit)
	if beforeID != "" {
		db = db.Where("id < ?", message.Clean(beforeID))
	}
	err = db.Find(&campaigns).Error
	return campaigns, classify(err)
}

// DueCampaigns lists those that are running or should be.
func (s *Store) DueCampaigns(ctx context.Context) (campaigns []Campaign, err error) {
	err = s.reads.WithContext(ctx).Where("status = ? OR status = ? AND start_at <= ?", CampaignRunning, CampaignScheduled, s.now()).Find(&campaigns).Error
	return campaigns, classify(err)
}

// AnyCampaignFedSince reports whether a campaign has sent since a time.
func (s *Store) AnyCampaignFedSince(ctx context.Context, since time.Time) (bool, error) {
	var found []string
	err := s.writes.WithContext(ctx).Raw("SELECT id FROM campaigns WHERE fed_at >= ? LIMIT 1", since.UTC()).Scan(&found).Error
	return len(found) > 0, classify(err)
}

// ChangeCampaign saves what change makes of a campaign, unless it fails. Changes to one campaign and its recipients take turns.
func (s *Store) ChangeCampaign(ctx context.Context, id string, change func(*Campaign) error) (Campaign, error) {
	return s.withCampaign(ctx, id, func(_ *gorm.DB, c *Campaign) error { return change(c) })
}

func (s *Store) withCampaign(ctx context.Context, id string, work func(*gorm.DB, *Campaign) error) (c Campaign, err error) {
	id = message.Clean(id)
	err = s.transaction(ctx, func(tx *gorm.DB) error {
		if err := s.takeTurn(tx, "campaigns/"+id); err != nil {
			return err
		}
		if err := tx.Take(&c, "id = ?", id).Error; err != nil {
			return err
		}
		if err := work(tx, &c); err != nil {
			return err
		}
		columns, _ := json.Marshal(c.Columns) // only text
		tally, _ := json.Marshal(c.Tally)     // only numbers
		at := func(t time.Time) any { return orNull(t.UTC().Truncate(time.Millisecond)) }
		return tx.Exec(`
			UPDATE campaigns SET name = ?, channel = ?, spec = ?, status = ?, cause = ?, reason = ?, size = ?, columns = ?, tally = ?,
				import_id = ?, import_rows = ?, import_percent = ?, import_seen_at = ?, start_at = ?, started_at = ?, resumed_at = ?, fed_at = ?, finished_at = ?
			WHERE id = ?`,
			message.Clean(c.Name), c.Channel, c.Spec, c.Status, c.Cause, message.Clean(c.Reason), c.Size, string(columns), string(tally),
			c.ImportID, c.ImportRows, c.ImportPercent, at(c.ImportSeenAt), at(c.StartAt), at(c.StartedAt), at(c.ResumedAt), at(c.FedAt), at(c.FinishedAt), id).Error
	})
	return c, classify(err)
}

// CompleteCampaign ends a running campaign, unless a recipient still waits.
func (s *Store) CompleteCampaign(ctx context.Context, id string) error {
	_, err := s.withCampaign(ctx, id, func(tx *gorm.DB, c *Campaign) error {
		var waiting []string
		err := tx.Raw("SELECT id FROM campaign_recipients WHERE campaign_id = ? AND status IN ('pending', 'queued') LIMIT 1", id).Scan(&waiting).Error
		if len(waiting) == 0 && c.Status == CampaignRunning {
			c.Status, c.Cause, c.Reason, c.FinishedAt = CampaignCompleted, "", "", s.now()
			// Whoever is still counted as waiting has been erased.
			delete(c.Tally, string(message.Pending))
			delete(c.Tally, string(RecipientQueued))
		}
		return err
	})
	return err
}

// DeleteCampaign deletes a draft that has no recipients, and reports whether it was one.
func (s *Store) DeleteCampaign(ctx context.Context, id string) (bool, error) {
	result := s.writes.WithContext(ctx).Exec("DELETE FROM campaigns WHERE id = ? AND status = ? AND size = 0 AND import_id = ''", id, CampaignDraft)
	return result.RowsAffected > 0, classify(result.Error)
}
