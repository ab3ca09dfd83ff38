package campaigns

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// CampaignSettings is all that its author decides.
type CampaignSettings struct {
	Name    string `json:"name" minLength:"1" maxLength:"200"`
	Channel string `json:"channel" doc:"A WhatsApp channel."`
	CampaignSpec
}

// Campaign is one with its results so far.
type Campaign struct {
	ID string `json:"id"`
	CampaignSettings
	Status   string          `json:"status" enum:"draft,scheduled,running,paused,completed,cancelled"`
	Cause    string          `json:"cause,omitempty" doc:"Why it paused by itself or, as quiet-hours or tier, waits though it is running."`
	Reason   string          `json:"reason,omitempty" doc:"The same, in a sentence."`
	Columns  []string        `json:"columns" nullable:"false" doc:"The keys of row."`
	Import   *CampaignImport `json:"import,omitempty" doc:"Set while recipients are being added."`
	Funnel   Funnel          `json:"funnel"`
	Failures []FailureCount  `json:"failures" nullable:"false" doc:"The failed and the skipped by cause, the commonest first."`

	CreatedBy   string    `json:"createdBy"`
	CreatedAt   time.Time `json:"createdAt"`
	ScheduledAt time.Time `json:"scheduledAt,omitzero" required:"false"`
	StartedAt   time.Time `json:"startedAt,omitzero" required:"false"`
	FinishedAt  time.Time `json:"finishedAt,omitzero" required:"false"`
}

// CampaignImport is how far an import has come.
type CampaignImport struct {
	Rows    int64 `json:"rows"`
	Percent int   `json:"percent"`
}

// Funnel counts recipients. Pending, Queued, Skipped, Failed and Sent add up to Total.
type Funnel struct {
	Total     int64 `json:"total"`
	Pending   int64 `json:"pending"`
	Queued    int64 `json:"queued" doc:"About to leave."`
	Skipped   int64 `json:"skipped"`
	Failed    int64 `json:"failed"`
	Sent      int64 `json:"sent" doc:"Meta has accepted them. Includes the delivered."`
	Delivered int64 `json:"delivered" doc:"Includes the read."`
	Read      int64 `json:"read"`
	Replied   int64 `json:"replied"`
}

// FailureCount is how many were not reached for one cause.
type FailureCount struct {
	Status    string `json:"status" enum:"failed,skipped"`
	Cause     string `json:"cause" doc:"Meta's error code, or opted-out, no-consent, parameters, duplicate, expired or unconfirmed."`
	Count     int64  `json:"count"`
	Retryable bool   `json:"retryable"`
}

func present(c store.Campaign, replies int64) Campaign {
	shown := Campaign{
		ID: c.ID, CampaignSettings: CampaignSettings{c.Name, c.Channel, specOf(c)},
		Status: c.Status, Cause: c.Cause, Reason: c.Reason, Columns: c.Columns, Failures: []FailureCount{}, Funnel: Funnel{Replied: replies},
		CreatedBy: c.CreatedBy, CreatedAt: c.CreatedAt.UTC(), ScheduledAt: c.StartAt.UTC(), StartedAt: c.StartedAt.UTC(), FinishedAt: c.FinishedAt.UTC(),
	}
	if c.ImportID != "" {
		shown.Import = &CampaignImport{c.ImportRows, c.ImportPercent}
	}
	f := &shown.Funnel
	counters := map[message.Status][]*int64{
		message.Pending: {&f.Pending}, store.RecipientQueued: {&f.Queued}, store.RecipientSkipped: {&f.Skipped}, message.Failed: {&f.Failed},
		message.Accepted: {&f.Sent}, message.Sent: {&f.Sent}, message.Delivered: {&f.Sent, &f.Delivered}, message.Read: {&f.Sent, &f.Delivered, &f.Read},
	}
	for key, n := range c.Tally {
		status, cause, _ := strings.Cut(key, "/")
		for _, counter := range append(counters[message.Status(status)], &f.Total) {
			*counter += n
		}
		if cause != "" {
			_, retryable := retryAfter(cause)
			shown.Failures = append(shown.Failures, FailureCount{status, cause, n, retryable})
		}
	}
	slices.SortFunc(shown.Failures, func(a, b FailureCount) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Cause, b.Cause))
	})
	return shown
}

// show is the answer of a route that has read or changed a campaign.
func (cs *Campaigns) show(ctx context.Context, c store.Campaign, err error) (Campaign, error) {
	if err != nil {
		return Campaign{}, answer(err)
	}
	replies, err := cs.Store.Replies(ctx, c.ID)
	return present(c, replies[c.ID]), err
}
