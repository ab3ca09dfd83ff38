package alerts

import (
	"context"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/pager"
	"github.com/flowai/flowai/internal/store"
)

// outage is the one alert that cannot be kept in the database: that of the database.
// It is told from memory, and stored once that can be done, so that its end is told as any other's.
type outage struct {
	Watch
	holder string

	alert store.Alert
	// looks counts those in a row that have failed.
	looks int
	// ours is set if this replica speaks for all.
	ours bool
	// told names the destinations that know.
	told []string
}

// note takes the result of each look at the database.
func (o *outage) note(ctx context.Context, err error) {
	if err == nil {
		o.end(ctx)
		return
	}
	if o.looks++; o.looks == 1 {
		// The driver's words, which may name a user, are for the log.
		o.Log.Warn("the watch cannot write to the database", zap.Error(err))
		o.alert = store.Alert{Key: kindDatabase, RaisedAt: o.Now(), Message: "The database does not answer, or takes no writes. " +
			"Customers' messages wait in Redis, unanswered. See that it runs and has disk space; `flowai doctor` says more."}
	}
	if o.looks >= patientLooks && o.claim(ctx) {
		o.tell(ctx)
	}
}

// claim lets Redis choose the replica. If that is away too, each speaks: twice is better than never.
func (o *outage) claim(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	// It outlasts a round in which every destination is silent.
	held, err := o.Bus.Claim(ctx, "alerts", o.holder, leaseLooks*o.Interval+lookTimeout+time.Duration(len(o.Destinations))*pager.Timeout)
	o.ours = o.ours || held || err != nil
	return held || err != nil
}

func (o *outage) tell(ctx context.Context) {
	notice := noticeOf(o.PublicURL, o.alert)
	notice.Alerts[0].Path = "" // the console is down too
	for _, destination := range o.Destinations {
		if slices.Contains(o.told, destination.Name) {
			continue
		}
		if err := destination.Send(ctx, notice); err == nil {
			o.told = append(o.told, destination.Name)
		} else if ctx.Err() == nil {
			o.Log.Warn("an alert was not sent, and will be tried again", zap.String("destination", destination.Name), zap.Error(err))
		}
	}
}

func (o *outage) end(ctx context.Context) {
	if o.ours {
		ctx, cancel := context.WithTimeout(ctx, lookTimeout)
		defer cancel()
		o.alert.ResolvedAt = new(o.Now())
		err := o.Store.RecordPastAlert(ctx, o.alert, o.told)
		if o.alert.ResolvedAt = nil; err != nil {
			return
		}
	}
	o.looks, o.ours, o.told = 0, false, nil
}
