package templates

import (
	"cmp"
	"context"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
)

// syncTimeout replaces the API's own, which is too short for the pages of a large account.
const syncTimeout = 2 * time.Minute

// TemplateSync is the result of a sync.
type TemplateSync struct {
	Synced  int `json:"synced" doc:"How many templates Meta has."`
	Removed int `json:"removed" doc:"How many that it no longer has were removed here."`
}

func (t Templates) sync(ctx context.Context, path *rest.WhatsAppPath) (TemplateSync, error) {
	channel, err := path.Find(ctx, t.Channels)
	if err != nil {
		return TemplateSync{}, err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), syncTimeout)
	defer cancel()
	began := t.Now()
	fetched, err := t.fetch(ctx, channel, "")
	if err != nil {
		return TemplateSync{}, rest.FromMeta(err)
	}
	result := TemplateSync{Synced: len(fetched)}
	err = t.change(ctx, channel, "", func(stored shelf) { result.Removed = merge(stored, fetched, began) })
	return result, err
}

// merge makes stored what was fetched, but for what has changed since the fetch began, which may be newer.
func merge(stored, fetched shelf, began time.Time) (removed int) {
	for key, old := range stored {
		if _, exists := fetched[key]; !exists && !old.UpdatedAt.After(began) {
			if delete(stored, key); !isDeleted(old) {
				removed++
			}
		}
	}
	for key, fresh := range fetched {
		old := stored[key]
		if old.ID == fresh.ID {
			fresh.StatusAt, fresh.CategoryAt, fresh.QualityAt = old.StatusAt, old.CategoryAt, old.QualityAt
			fresh.Quality = cmp.Or(fresh.Quality, old.Quality)
			if old.Status == fresh.Status { // a webhook's reason says more
				fresh.Reason = cmp.Or(old.Reason, fresh.Reason)
			}
			if old.Category == fresh.Category {
				fresh.NextCategory = old.NextCategory
			}
		}
		if old.UpdatedAt.After(began) {
			fresh = complete(old, fresh)
		}
		stored[key] = fresh
	}
	return removed
}
