package campaigns

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

const (
	statusLinger = 250 * time.Millisecond
	// statusHorizon is for how long Meta tries to deliver a message.
	statusHorizon = 30 * 24 * time.Hour
)

// Notices shares the campaigns' consumer group.
type Notices interface {
	Expects(ctx context.Context) (bool, error)
	Follow(ctx context.Context, status event.Status) ([]choreo.Output, error)
}

// Worker consumes the group core-campaigns-status.
func (cs *Campaigns) Worker(notices Notices) choreo.Worker {
	return choreo.Consumer[event.Status]{
		Stream: topology.Status, Group: "core-campaigns-status", Linger: statusLinger, Slots: 2048, Timeout: sqlTimeout,
		Concerned: func(ctx context.Context) (bool, error) {
			if fed, err := cs.Store.AnyCampaignFedSince(ctx, cs.Now().Add(-statusHorizon)); fed || err != nil {
				return fed, err
			}
			return notices.Expects(ctx)
		},
		Batch: func(ctx context.Context, batch []choreo.Delivery[event.Status]) (outcomes []choreo.Outcome, err error) {
			outcomes = make([]choreo.Outcome, len(batch))
			for i, d := range batch {
				if outcomes[i].Emit, err = notices.Follow(ctx, d.Event); err != nil {
					return nil, err
				}
			}
			return outcomes, cs.follow(ctx, batch)
		},
	}
}

// follow never waits for a row: a recipient is stored as queued before its message exists.
func (cs *Campaigns) follow(ctx context.Context, batch []choreo.Delivery[event.Status]) error {
	news := map[string]map[string][]event.Status{} // by campaign and recipient
	for _, d := range batch {
		if campaign, recipient, ours := store.RecipientOf(d.Event.MessageID); ours {
			if news[campaign] == nil {
				news[campaign] = map[string][]event.Status{}
			}
			news[campaign][recipient] = append(news[campaign][recipient], d.Event)
		}
	}
	for id, statuses := range news {
		err := cs.Store.ChangeRecipients(ctx, id, slices.Sorted(maps.Keys(statuses)), func(c *store.Campaign, recipients []store.Recipient) error {
			for i := range recipients {
				for _, status := range statuses[recipients[i].ID] {
					advance(c, &recipients[i], status)
				}
			}
			return nil
		})
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}

// advance applies a status. Their order does not matter, nor does a repetition.
func advance(c *store.Campaign, r *store.Recipient, s event.Status) {
	if s.MessageID != r.MessageID() || r.Status == message.Pending || r.Status == store.RecipientSkipped {
		return // about an attempt that is over
	}
	status := s.Status
	if status == message.Played {
		status = message.Read
	}
	// Meta may leave a step out, which the next then stands for.
	for step, at := range map[message.Status]*time.Time{message.Accepted: &r.SentAt, message.Delivered: &r.DeliveredAt, message.Read: &r.ReadAt} {
		if status != message.Failed && status.Rank() >= step.Rank() && (at.IsZero() || s.At.Before(*at)) {
			*at = s.At
		}
	}
	if status.Rank() <= r.Status.Rank() {
		return
	}
	if r.Status, r.Cause, r.Reason = status, "", ""; status != message.Failed {
		return
	}
	failure := *cmp.Or(s.Failure, &message.Failure{})
	switch r.Cause, r.Reason = causeOf(failure), failure.Reason; {
	case c.Status == store.CampaignCancelled:
	case blamesTemplate(r.Cause):
		obstacle{cause: "template-refused", reason: failure.Reason}.pause(c)
		putBack(r)
	case r.Cause == causeExpired && c.Status != store.CampaignCompleted:
		putBack(r)
	}
}
