package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

const (
	// importSilence is when an import's process is taken to have died.
	importSilence = 30 * time.Second
	// deletedAtOnce keeps SQLite's one writer free for conversations.
	deletedAtOnce = 2000
	// analyzeFrom is the size of an import that can mislead PostgreSQL's planner.
	analyzeFrom = 5000
)

// Why recipients cannot be added or removed.
var (
	ErrImporting = errors.New("another import into this campaign is under way")
	ErrNotDraft  = errors.New("only a draft's recipients can change")
)

// RecipientImport adds recipients in short transactions, past the campaign's Size,
// where nothing looks. It must end with Finish or Abandon.
type RecipientImport struct {
	store          *Store
	id, campaignID string
	// before is the campaign's Size, and last the latest ordinal given.
	before, last int64
}

// NewRecipient is a row to be imported. Data is a JSON object.
type NewRecipient struct{ Phone, Data string }

// BeginRecipientImport starts one. With replace, the campaign's recipients are gone at once.
func (s *Store) BeginRecipientImport(ctx context.Context, campaignID string, replace bool) (*RecipientImport, error) {
	var leftovers bool
	c, err := s.ChangeCampaign(ctx, campaignID, func(c *Campaign) error {
		leftovers = c.ImportID != "" || replace
		switch {
		case c.ImportID != "" && s.now().Sub(c.ImportSeenAt) < importSilence:
			return ErrImporting
		case c.Status != CampaignDraft:
			return ErrNotDraft
		case replace:
			c.Size, c.Columns, c.Tally = 0, []string{}, Tally{}
		}
		c.ImportID, c.ImportRows, c.ImportPercent, c.ImportSeenAt = ids.New(s.now()), 0, 0, s.now()
		return nil
	})
	if err != nil {
		return nil, err
	}
	i := &RecipientImport{store: s, id: c.ImportID, campaignID: c.ID, before: c.Size, last: c.Size}
	if leftovers {
		err = i.deleteUnseen(ctx)
	}
	return i, err
}

// step works only while the import is the campaign's, so one that froze and was given up can do no harm.
func (i *RecipientImport) step(ctx context.Context, work func(*gorm.DB, *Campaign) error) error {
	ctx, cancel := context.WithTimeout(ctx, importSilence)
	defer cancel()
	_, err := i.store.withCampaign(ctx, i.campaignID, func(tx *gorm.DB, c *Campaign) error {
		if c.ImportID != i.id {
			return ErrImporting
		}
		c.ImportSeenAt = i.store.now()
		return work(tx, c)
	})
	return err
}

// EachPhone visits the phones that the campaign had before.
func (i *RecipientImport) EachPhone(ctx context.Context, visit func(string)) error {
	const page = 10_000
	for from := int64(0); from < i.before; from += page {
		var phones []string
		if err := i.step(ctx, func(tx *gorm.DB, _ *Campaign) error {
			return tx.Raw("SELECT phone FROM campaign_recipients WHERE id > ? AND id <= ?",
				recipientID(i.campaignID, from), recipientID(i.campaignID, from+page)).Scan(&phones).Error
		}); err != nil {
			return err
		}
		for _, phone := range phones {
			visit(phone)
		}
	}
	return nil
}

// Size is how many recipients the campaign would have if the import ended now.
func (i *RecipientImport) Size() int64 { return i.last }

// Add writes some rows, and how far the import has come.
func (i *RecipientImport) Add(ctx context.Context, recipients []NewRecipient, percent int) error {
	rows := newBatch("id text", "campaign_id text", "ordinal bigint", "phone text", "data text")
	for _, r := range recipients {
		i.last++
		rows.add(recipientID(i.campaignID, i.last), i.campaignID, i.last, r.Phone, r.Data)
	}
	return i.step(ctx, func(tx *gorm.DB, c *Campaign) error {
		c.ImportRows, c.ImportPercent = i.last-i.before, percent
		return rows.run(tx, nil, "INSERT INTO campaign_recipients (id, campaign_id, ordinal, phone, data) SELECT * FROM batch")
	})
}

// Finish makes the rows the campaign's.
func (i *RecipientImport) Finish(ctx context.Context, columns []string) error {
	if i.store.postgres() && i.last-i.before >= analyzeFrom {
		// Until it knows of the rows, the planner sorts all of them to find the next few.
		if err := i.store.reads.WithContext(ctx).Exec("ANALYZE (SKIP_LOCKED) campaign_recipients (id, campaign_id, status, ordinal)").Error; err != nil {
			return classify(err)
		}
	}
	return i.step(ctx, func(_ *gorm.DB, c *Campaign) error {
		c.Tally.add(Recipient{Status: message.Pending}, i.last-c.Size)
		c.Size, c.ImportID = i.last, ""
		for _, column := range columns {
			if !slices.Contains(c.Columns, column) {
				c.Columns = append(c.Columns, column)
			}
		}
		return nil
	})
}

// Abandon deletes what was added. If it fails, [Store.SweepRecipientImports] does so later.
func (i *RecipientImport) Abandon(ctx context.Context) error {
	if err := i.deleteUnseen(ctx); err != nil {
		return err
	}
	return i.step(ctx, func(_ *gorm.DB, c *Campaign) error {
		c.ImportID = ""
		return nil
	})
}

func (i *RecipientImport) deleteUnseen(ctx context.Context) (err error) {
	for more := true; more && err == nil; {
		err = i.step(ctx, func(tx *gorm.DB, c *Campaign) error {
			result := tx.Exec("DELETE FROM campaign_recipients WHERE id IN (SELECT id FROM campaign_recipients WHERE id > ? AND id <= ? LIMIT ?)",
				recipientID(c.ID, c.Size), recipientID(c.ID, maxOrdinal), deletedAtOnce)
			more = result.RowsAffected > 0
			return result.Error
		})
	}
	return err
}

// SweepRecipientImports abandons the imports whose process has died.
func (s *Store) SweepRecipientImports(ctx context.Context) error {
	var stale []string
	if err := s.reads.WithContext(ctx).Raw("SELECT id FROM campaigns WHERE status = ? AND import_id <> '' AND import_seen_at < ?",
		CampaignDraft, s.now().Add(-importSilence)).Scan(&stale).Error; err != nil {
		return classify(err)
	}
	for _, id := range stale {
		i, err := s.BeginRecipientImport(ctx, id, false)
		if err == nil {
			err = i.Abandon(ctx)
		}
		if err != nil && !errors.Is(err, ErrImporting) {
			return err
		}
	}
	return nil
}
