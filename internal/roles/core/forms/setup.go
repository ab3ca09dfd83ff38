package forms

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

// FormSetup is what a channel's forms need at Meta.
type FormSetup struct {
	PublicURL string    `json:"publicUrl,omitempty" doc:"What an endpoint's address starts with, if FLOWAI_PUBLIC_URL is set."`
	KeyMadeAt time.Time `json:"keyMadeAt,omitzero" required:"false" doc:"Of the newest key. Absent if there is none."`
}

func (f Forms) setup(ctx context.Context, path *rest.WhatsAppPath) (FormSetup, error) {
	channel, err := path.Find(ctx, f.Channels)
	if err != nil {
		return FormSetup{}, err
	}
	setup := FormSetup{PublicURL: strings.TrimSuffix(f.PublicURL, "/")}
	keys, err := f.Store.FormKeys(ctx, channel.PhoneNumberID)
	if len(keys) > 0 {
		setup.KeyMadeAt = ids.Time(slices.Max(slices.Collect(maps.Keys(keys))))
	}
	return setup, err
}
