package campaigns

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

const (
	// sampled is how many recipients are tried before a start, to catch a parameter that names no column.
	sampled       = 50
	retriedAtOnce = 500
)

func run(c *store.Campaign, now time.Time) {
	c.Status, c.Cause, c.Reason, c.ResumedAt, c.FinishedAt = store.CampaignRunning, "", "", now, time.Time{}
	if c.StartedAt.IsZero() {
		c.StartedAt = now
	}
}

func (o obstacle) pause(c *store.Campaign) {
	c.Status, c.Cause, c.Reason, c.FinishedAt = store.CampaignPaused, o.cause, o.reason, time.Time{}
}

func (cs *Campaigns) wake() {
	select {
	case cs.started <- struct{}{}:
	default:
	}
}

// launch sets a campaign going from one status. It leaves alone one that is going, so that a request can be repeated.
func (cs *Campaigns) launch(ctx context.Context, id, from, action string, change func(*store.Campaign) error) (Campaign, error) {
	defer cs.wake()
	c, err := cs.Store.Campaign(ctx, id)
	if err == nil && c.Status == from && c.ImportID == "" {
		err = cs.rehearse(ctx, c)
	}
	if err != nil {
		return Campaign{}, answer(err)
	}
	c, err = cs.Store.ChangeCampaign(ctx, id, func(c *store.Campaign) error {
		switch {
		case c.Status == store.CampaignRunning || c.Status == store.CampaignScheduled || c.Status == store.CampaignCompleted:
			return nil
		case c.Status != from:
			return wrongStatus(*c, action)
		case c.ImportID != "":
			return store.ErrImporting
		case c.Size == 0:
			return obstacle{cause: "campaign-empty", reason: "the campaign has no recipients"}
		}
		return change(c)
	})
	return cs.show(ctx, c, err)
}

// rehearse refuses a campaign that cannot send, or whose parameters fail for every one of its next recipients.
func (cs *Campaigns) rehearse(ctx context.Context, c store.Campaign) error {
	p, err := cs.sendable(ctx, c)
	if err != nil {
		return err
	}
	next, err := cs.Store.Recipients(ctx, c, store.RecipientQuery{Status: message.Pending, Limit: sampled})
	if err != nil || len(next) == 0 || c.Status != store.CampaignDraft {
		return err
	}
	for _, r := range next {
		if _, err = cs.letterFor(ctx, p, r); err == nil {
			return nil
		}
	}
	return err
}

func (cs *Campaigns) start(ctx context.Context, r *Identified) (Campaign, error) {
	return cs.launch(ctx, r.ID, store.CampaignDraft, "started", func(c *store.Campaign) error {
		at, err := specOf(*c).startTime()
		switch {
		case at.IsZero():
			run(c, cs.Now())
		case at.Before(cs.Now().Add(-time.Minute)):
			return obstacle{cause: "campaign-past", reason: "startAt has passed; change it, or leave it out to start now"}
		default:
			c.Status, c.StartAt = store.CampaignScheduled, at
		}
		return err
	})
}

func (cs *Campaigns) resume(ctx context.Context, r *Identified) (Campaign, error) {
	return cs.launch(ctx, r.ID, store.CampaignPaused, "resumed", func(c *store.Campaign) error {
		run(c, cs.Now())
		return nil
	})
}

func (cs *Campaigns) pause(ctx context.Context, r *Identified) (Campaign, error) {
	c, err := cs.Store.ChangeCampaign(ctx, r.ID, func(c *store.Campaign) error {
		switch c.Status {
		case store.CampaignScheduled:
			c.Status, c.StartAt = store.CampaignDraft, time.Time{}
		case store.CampaignRunning:
			obstacle{}.pause(c)
		case store.CampaignCompleted, store.CampaignCancelled:
			return wrongStatus(*c, "paused")
		}
		return nil
	})
	return cs.show(ctx, c, err)
}

func (cs *Campaigns) cancel(ctx context.Context, r *Identified) (Campaign, error) {
	c, err := cs.Store.ChangeCampaign(ctx, r.ID, func(c *store.Campaign) error {
		switch c.Status {
		case store.CampaignDraft, store.CampaignCompleted:
			return wrongStatus(*c, "cancelled")
		case store.CampaignScheduled, store.CampaignRunning, store.CampaignPaused:
			c.Status, c.Cause, c.Reason, c.FinishedAt = store.CampaignCancelled, "", "", cs.Now()
		}
		return nil
	})
	return cs.show(ctx, c, err)
}

// CampaignRetry is the result of a retry.
type CampaignRetry struct {
	Retried  int `json:"retried"`
	TooEarly int `json:"tooEarly" doc:"Meta asks that these wait 24 hours."`
}

func (cs *Campaigns) retry(ctx context.Context, r *Identified) (result CampaignRetry, err error) {
	defer cs.wake()
	c, err := cs.Store.Campaign(ctx, r.ID)
	if err != nil {
		return result, err
	}
	for after := int64(0); ; {
		failed, err := cs.Store.Recipients(ctx, c, store.RecipientQuery{Status: message.Failed, After: after, Limit: retriedAtOnce})
		if err == nil {
			err = cs.Store.ChangeRecipients(ctx, c.ID, idsOf(failed), func(c *store.Campaign, recipients []store.Recipient) error {
				return result.take(c, recipients, cs.Now())
			})
		}
		if err != nil || len(failed) < retriedAtOnce {
			return result, err
		}
		after = failed[len(failed)-1].Ordinal
	}
}

func (result *CampaignRetry) take(c *store.Campaign, recipients []store.Recipient, now time.Time) error {
	if c.Status == store.CampaignCancelled {
		return wrongStatus(*c, "retried")
	}
	for i, r := range recipients {
		switch wait, retryable := retryAfter(r.Cause); {
		case !retryable:
		case wait > 0 && now.Sub(r.QueuedAt) < wait:
			result.TooEarly++
		default:
			putBack(&recipients[i])
			if result.Retried++; c.Status == store.CampaignCompleted {
				run(c, now)
			}
		}
	}
	return nil
}

// putBack gives a recipient another turn, with another message.
func putBack(r *store.Recipient) {
	r.Status, r.Cause, r.Reason, r.SentAt = message.Pending, "", "", time.Time{}
}

func idsOf(recipients []store.Recipient) []string {
	ids := make([]string, len(recipients))
	for i, r := range recipients {
		ids[i] = r.ID
	}
	return ids
}
