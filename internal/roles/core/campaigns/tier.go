package campaigns

import (
	"context"
	"strconv"
	"strings"
	"time"

	"go.uber.org/zap"
)

const (
	tierPeriod = 24 * time.Hour
	// askInterval is between two questions to Meta, and countInterval between two counts in SQL.
	askInterval, countInterval = 5 * time.Minute, 30 * time.Second
	askTimeout                 = 2 * time.Second
)

// tier is Meta's limit on the people reached outside their windows in 24 hours.
// Meta counts by business, and so all channels are counted together.
type tier struct {
	limits map[string]limit // by channel
	// used is as counted, plus what has been sent since.
	used      int
	countedAt time.Time
}

type limit struct {
	recipients int
	askedAt    time.Time
}

// limitOf is 0 if there is none, or Meta has never told it. Starting or resuming a campaign asks again.
func (d *dispatcher) limitOf(ctx context.Context, p plan) int {
	known, now := d.tier.limits[p.Channel], d.Now()
	if now.Sub(known.askedAt) < askInterval && !known.askedAt.Before(p.ResumedAt) {
		return known.recipients
	}
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	var number struct {
		Tier string `json:"whatsapp_business_manager_messaging_limit"`
	}
	err := d.Graph.Get(ctx, p.channel.PhoneNumberID+"?fields=whatsapp_business_manager_messaging_limit", p.channel.AccessToken.Reveal(), &number)
	if err != nil {
		d.Log.Warn("Meta does not tell the number's tier; campaigns go on", zap.String("channel", p.Channel), zap.Error(err))
	} else {
		known.recipients = recipientsIn(number.Tier)
	}
	known.askedAt, d.tier.countedAt = now, time.Time{}
	d.tier.limits[p.Channel] = known
	return known.recipients
}

// recipientsIn reads TIER_250 or TIER_2K. TIER_UNLIMITED, like any word that is new, is 0.
func recipientsIn(tier string) int {
	recipients, _ := strconv.Atoi(strings.Replace(strings.TrimPrefix(tier, "TIER_"), "K", "000", 1))
	return recipients
}

func (d *dispatcher) usedOfTier(ctx context.Context) (int, error) {
	if now := d.Now(); now.Sub(d.tier.countedAt) >= countInterval {
		used, err := d.Store.TemplatedSince(ctx, now.Add(-tierPeriod))
		if err != nil {
			return 0, err
		}
		d.tier.used, d.tier.countedAt = used, now
	}
	return d.tier.used, nil
}
