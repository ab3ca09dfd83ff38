package campaigns

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

const (
	tick, idleTick = 200 * time.Millisecond, time.Second
	// One process dispatches at a time, which only keeps the pace: two at once would still send nothing twice.
	leaseName, leasePeriod = "campaigns", 3 * time.Second

	maxWindow = 500
	// inFlight is how much of a number's rate may be on the stream, and so still leave after a pause.
	inFlight    = 2 * time.Second
	minInFlight = 10
	// maxLateness is how long after its time a campaign still starts by itself.
	maxLateness = 6 * time.Hour
	// lostAfter is how long after the streams have emptied a message without a status is given up.
	lostAfter = 30 * time.Second
)

// A dispatcher feeds the running campaigns to the stream, a window at a time.
type dispatcher struct {
	*Campaigns
	holder   string
	leasedAt time.Time
	paces    map[string]*pace // by channel
	tier     tier
}

// A pace is what a number's rate allows its campaigns.
type pace struct {
	credit float64
	at     time.Time
	// sparse is set while most recipients are being skipped, which takes nothing of the rate.
	sparse bool
}

// allowance adds what has been earned since the last call. A number that was idle has earned only a little.
func (p *pace) allowance(perSecond int, now time.Time) int {
	rate := float64(perSecond)
	p.credit, p.at = min(p.credit+rate*max(now.Sub(p.at).Seconds(), 0), 1+rate*2*tick.Seconds()), now
	return int(p.credit)
}

func newDispatcher(cs *Campaigns) *dispatcher {
	return &dispatcher{Campaigns: cs, holder: ids.New(cs.Now()), paces: map[string]*pace{}, tier: tier{limits: map[string]limit{}}}
}

func (d *dispatcher) run(ctx context.Context) {
	for failing := false; ; {
		began := d.Now()
		busy, err := d.round(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			d.Log.Warn("campaigns cannot send; will keep trying", zap.Error(err))
		}
		wait := idleTick
		if failing = err != nil; busy {
			wait = tick - d.Now().Sub(began)
		}
		select {
		case <-time.After(wait):
		case <-d.started:
		case <-ctx.Done():
			return
		}
	}
}

func (d *dispatcher) round(ctx context.Context) (busy bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	due, err := d.Store.DueCampaigns(ctx)
	if err != nil {
		return false, err
	}
	unrelayed, err := d.Store.CampaignWindows(ctx)
	if err != nil || len(due)+len(unrelayed) == 0 {
		return false, err
	}
	if now := d.Now(); now.Sub(d.leasedAt) > leasePeriod/3 {
		if held, err := d.Store.Lease(ctx, leaseName, d.holder, leasePeriod); !held {
			d.tier.countedAt = time.Time{} // another is spending it
			return false, err
		}
		d.leasedAt = now
	}
	for _, window := range unrelayed {
		if err := d.relay(ctx, window); err != nil {
			return false, err
		}
	}
	queued := map[string]int{}
	for _, c := range due {
		queued[c.Channel] += int(c.Tally[string(store.RecipientQueued)])
	}
	// Campaigns on one number take turns.
	slices.SortFunc(due, func(a, b store.Campaign) int { return a.FedAt.Compare(b.FedAt) })
	for _, c := range due {
		sent, failure := d.step(ctx, c, queued[c.Channel])
		if o, isObstacle := errors.AsType[obstacle](failure); isObstacle {
			d.Log.Warn("a campaign is paused: "+o.reason, zap.String("campaign", c.ID))
			failure = d.change(ctx, c, o.pause)
		}
		queued[c.Channel], err = queued[c.Channel]+sent, errors.Join(err, failure)
	}
	return true, err
}

// change changes a campaign, unless somebody else has since it was read.
func (d *dispatcher) change(ctx context.Context, read store.Campaign, change func(*store.Campaign)) error {
	_, err := d.Store.ChangeCampaign(ctx, read.ID, func(c *store.Campaign) error {
		if unchanged(*c, read) {
			change(c)
		}
		return nil
	})
	return err
}

func unchanged(c, read store.Campaign) bool {
	return c.Status == read.Status && c.Spec == read.Spec && c.ResumedAt.Equal(read.ResumedAt)
}

// step does what is next for one campaign, given how many messages its number has on the stream.
func (d *dispatcher) step(ctx context.Context, c store.Campaign, queued int) (sent int, err error) {
	now := d.Now()
	if c.Status == store.CampaignScheduled {
		if late := now.Sub(c.StartAt); late > maxLateness {
			return 0, obstacle{cause: "missed", reason: fmt.Sprintf(
				"flowai was not running at the scheduled time, and came back %.0f hours later. Resume the campaign if it should still go out.", late.Hours())}
		}
		return 0, d.change(ctx, c, func(c *store.Campaign) { run(c, now) })
	}
	if err := d.giveUpLost(ctx, c); err != nil {
		return 0, err
	}
	// The tally alone would wait for ever for somebody who has been erased.
	next, err := d.Store.Recipients(ctx, c, store.RecipientQuery{Status: message.Pending, Limit: 1})
	if err != nil || len(next) == 0 {
		if err == nil && c.Tally[string(store.RecipientQueued)] == 0 {
			err = d.Store.CompleteCampaign(ctx, c.ID)
		}
		return 0, err
	}
	p, err := d.sendable(ctx, c)
	if err != nil {
		return 0, err
	}
	room, waiting, err := d.room(ctx, p, now)
	if err == nil && waiting.cause != c.Cause {
		err = d.change(ctx, c, func(c *store.Campaign) { c.Cause, c.Reason = waiting.cause, waiting.reason })
	}
	if d.paces[c.Channel] == nil {
		d.paces[c.Channel] = &pace{}
	}
	pace, rate := d.paces[c.Channel], p.channel.MessagesPerSecond
	room = min(room, pace.allowance(rate, now), max(minInFlight, int(float64(rate)*inFlight.Seconds()))-queued)
	if err != nil || room <= 0 {
		return 0, err
	}
	sent, err = d.feed(ctx, p, room, pace)
	pace.credit, d.tier.used = pace.credit-float64(sent), d.tier.used+sent
	return sent, err
}

// room is how many messages the hour and the tier allow, and why if that is none.
func (d *dispatcher) room(ctx context.Context, p plan, now time.Time) (room int, waiting obstacle, err error) {
	if from, to := p.spec.quiet(now); !from.IsZero() && !now.Before(from) {
		return 0, obstacle{cause: "quiet-hours", reason: "Nothing is sent until the quiet hours end, at " + to.Format("15:04") + "."}, nil
	}
	limit := d.limitOf(ctx, p)
	if limit == 0 {
		return maxWindow, waiting, nil
	}
	used, err := d.usedOfTier(ctx)
	if room = limit - (limit*p.spec.reserve()+99)/100 - used; room <= 0 {
		waiting = obstacle{cause: "tier", reason: fmt.Sprintf(
			"Meta allows %d recipients in 24 hours, and %d%% of them are left for notices. Sending goes on as earlier messages pass that age.", limit, p.spec.reserve())}
	}
	return min(room, maxWindow), waiting, err
}

// giveUpLost fails the messages that are neither on a stream nor heard of, as after Redis was wiped.
func (d *dispatcher) giveUpLost(ctx context.Context, c store.Campaign) error {
	silence := d.Now().Sub(c.FedAt)
	if c.Tally[string(store.RecipientQueued)] == 0 || silence < lostAfter {
		return nil
	}
	backlog, err := d.Bus.Backlog(ctx, topology.SessionID(topology.WhatsApp, c.ID))
	if err != nil || silence < backlog.Age+lostAfter {
		return err
	}
	lost, err := d.Store.Recipients(ctx, c, store.RecipientQuery{Status: store.RecipientQueued, Limit: maxWindow})
	if err != nil {
		return err
	}
	return d.Store.ChangeRecipients(ctx, c.ID, idsOf(lost), func(now *store.Campaign, recipients []store.Recipient) error {
		if !now.FedAt.Equal(c.FedAt) {
			return nil
		}
		if len(lost) == 0 { // they have been erased
			delete(now.Tally, string(store.RecipientQueued))
		}
		for i := range recipients {
			if r := &recipients[i]; r.Status == store.RecipientQueued {
				r.Status, r.Cause, r.Reason = message.Failed, causeUnconfirmed, "nothing was heard of the message, which may or may not have left"
			}
		}
		return nil
	})
}
