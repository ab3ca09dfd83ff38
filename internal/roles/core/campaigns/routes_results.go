package campaigns

import (
	"context"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

const downloadedAtOnce = 2000

// CampaignRecipient is one person of a campaign, and what became of their message.
type CampaignRecipient struct {
	ID          string         `json:"id"`
	Phone       string         `json:"phone"`
	Name        string         `json:"name,omitempty" doc:"The row's, if it has one."`
	Row         map[string]any `json:"row"`
	Status      message.Status `json:"status" enum:"pending,queued,skipped,accepted,sent,failed,delivered,read"`
	Cause       string         `json:"cause,omitempty"`
	Reason      string         `json:"reason,omitempty"`
	Attempts    int            `json:"attempts"`
	ChatID      string         `json:"chatId,omitempty"`
	SentAt      time.Time      `json:"sentAt,omitzero" required:"false"`
	DeliveredAt time.Time      `json:"deliveredAt,omitzero" required:"false"`
	ReadAt      time.Time      `json:"readAt,omitzero" required:"false"`
	RepliedAt   time.Time      `json:"repliedAt,omitzero" required:"false"`
}

type recipientsRequest struct {
	Identified
	rest.Paging
	Status string `query:"status" enum:"pending,queued,skipped,accepted,sent,failed,delivered,read,replied"`
}

func (cs *Campaigns) recipients(ctx context.Context, q *recipientsRequest) (rest.Page[CampaignRecipient], error) {
	c, err := cs.Store.Campaign(ctx, q.ID)
	if err != nil {
		return rest.Page[CampaignRecipient]{}, err
	}
	return rest.List(q.Paging, func(after int64, limit int) ([]store.Recipient, error) {
		return cs.Store.Recipients(ctx, c, store.RecipientQuery{Status: message.Status(q.Status), After: after, Limit: limit})
	}, func(r store.Recipient) (CampaignRecipient, int64) {
		row := rowOf(r)
		return CampaignRecipient{
			ID: r.ID, Phone: "+" + r.Phone, Name: nameIn(row), Row: row, Status: r.Status, Cause: r.Cause, Reason: r.Reason, Attempts: r.Attempts, ChatID: r.ChatID,
			SentAt: r.SentAt.UTC(), DeliveredAt: r.DeliveredAt.UTC(), ReadAt: r.ReadAt.UTC(), RepliedAt: r.RepliedAt.UTC(),
		}, r.Ordinal
	})
}

func (cs *Campaigns) download(w http.ResponseWriter, r *http.Request, q *Identified) error {
	ctx, cancel := context.WithTimeout(r.Context(), 6*bulkTimeout)
	defer cancel()
	c, err := cs.Store.Campaign(ctx, q.ID)
	if err != nil {
		return err
	}
	zone, file := specOf(c).zone(), rest.DownloadCSV(w, c.Name+".csv")
	at := func(t time.Time) string {
		if t.IsZero() {
			return ""
		}
		return t.In(zone).Format(time.DateTime)
	}
	err = file.Write(append([]string{"phone", "status", "cause", "reason", "sent_at", "delivered_at", "read_at", "replied_at"}, c.Columns...)...)
	for after, more := int64(0), true; more && err == nil; {
		var page []store.Recipient
		page, err = cs.Store.Recipients(ctx, c, store.RecipientQuery{After: after, Limit: downloadedAtOnce})
		for _, r := range page {
			cells, row := []string{"+" + r.Phone, string(r.Status), r.Cause, r.Reason, at(r.SentAt), at(r.DeliveredAt), at(r.ReadAt), at(r.RepliedAt)}, rowOf(r)
			for _, column := range c.Columns {
				cell, _ := row[column].(string)
				cells = append(cells, cell)
			}
			after, err = r.Ordinal, file.Write(cells...)
		}
		more = len(page) == downloadedAtOnce
	}
	if err == nil {
		err = file.Flush()
	}
	if err != nil {
		cs.Log.Warn("a download of recipients broke off", telemetry.IDs(r.Context()), zap.String("campaign", c.ID), zap.Error(err))
		// Hanging up keeps half a file from passing for the whole.
		panic(http.ErrAbortHandler)
	}
	return nil
}
