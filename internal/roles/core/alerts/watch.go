package alerts

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/pager"
	"github.com/flowai/flowai/internal/roles/core/channels"
	"github.com/flowai/flowai/internal/store"
)

// Periods are counted in looks, so that one setting paces them all.
const (
	// patientLooks must all see a trouble that a restart could cause, before it is an alert.
	patientLooks = 3
	// leaseLooks is how long a silent replica keeps the watch.
	leaseLooks = 4
	// beatLooks lie between two heartbeats.
	beatLooks = 4
	// settleLooks is how long an alert must stay closed before people are told so. One that returns sooner makes no notice.
	settleLooks = 8
	// backoffLooks is the longest wait for a destination that fails.
	backoffLooks = 20
)

// lookTimeout bounds each question to Redis, the database or Meta.
const lookTimeout = 10 * time.Second

// Watch looks for the troubles that no handler meets, and tells people of all alerts.
// It uses no stream, so it works while Redis is full, away or behind.
type Watch struct {
	Store        *store.Store
	Bus          *choreo.Bus
	Catalog      *catalog.Catalog
	Read         channels.Reader
	Destinations []pager.Destination
	// HeartbeatURL and PublicURL may be empty.
	HeartbeatURL, PublicURL string
	// Interval lies between two looks. Lag is how far behind a group may fall.
	Interval, Lag time.Duration
	Log           *zap.Logger
	Now           func() time.Time
}

// openAlerts are by key.
type openAlerts = map[string]store.Alert

// A lookout knows one kind of alert. Those of its kind that it does not list are over.
type lookout struct {
	kind string
	// patience is how many looks in a row must see a trouble.
	patience int
	// vital troubles stop the heartbeat.
	vital bool
	look  func(context.Context, openAlerts) ([]store.Alert, error)
	// seen counts, by key, the looks in a row.
	seen map[string]int
}

// watcher is one replica's Watch.
type watcher struct {
	Watch
	holder    string
	lookouts  []*lookout
	outage    outage
	heartbeat heartbeat
}

// Run watches until ctx ends. One replica looks at a time.
func (w Watch) Run(ctx context.Context) {
	var couriers sync.WaitGroup
	defer couriers.Wait()
	watcher, all := w.start()
	for _, c := range all {
		couriers.Go(func() { every(ctx, w.Interval, c.round) })
	}
	every(ctx, w.Interval, watcher.round)
}

func (w Watch) start() (*watcher, couriers) {
	holder := rand.Text()
	var all couriers
	for _, destination := range w.Destinations {
		all = append(all, &courier{Watch: w, destination: destination, holder: holder})
	}
	return &watcher{
		Watch: w, holder: holder, outage: outage{Watch: w, holder: holder}, heartbeat: heartbeat{Watch: w},
		lookouts: []*lookout{
			{kind: kindRedis, patience: patientLooks, vital: true, look: w.refusingRedis},
			{kind: kindRole, patience: patientLooks, vital: true, look: w.absentRoles},
			{kind: kindLag, patience: patientLooks, vital: true, look: (&lagWatch{Watch: w}).look},
			{kind: kindRedisMemory, patience: patientLooks, look: w.fillingRedis},
			{kind: kindDestination, patience: patientLooks, look: all.failing},
			{kind: kindBudget, look: w.spentBudgets},
			{kind: kindDeadLetters, look: w.deadLetters},
			{kind: kindTool, look: w.failingTools},
			{kind: kindToken, look: (&tokenWatch{Watch: w}).look},
		},
	}, all
}

// every waits first, so that the other processes of a starting installation are there to be seen.
func every(ctx context.Context, interval time.Duration, round func(context.Context)) {
	tick := time.NewTicker(interval)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
			round(ctx)
		case <-ctx.Done():
			return
		}
	}
}

func (w *watcher) round(ctx context.Context) {
	held, open, err := w.takeTurn(ctx)
	if ctx.Err() != nil {
		return
	}
	if w.outage.note(ctx, err); err != nil || !held {
		return
	}
	works := true
	for _, l := range w.lookouts {
		quiet, err := w.consult(ctx, l, open)
		if err != nil && ctx.Err() == nil {
			w.Log.Debug("a look for trouble failed", zap.String("kind", l.kind), zap.Error(err))
		}
		works = works && (quiet || !l.vital)
	}
	w.forgetChannels(ctx, open)
	if works {
		w.heartbeat.beat(ctx)
	}
}

// takeTurn is also the proof that the database takes writes.
func (w *watcher) takeTurn(ctx context.Context) (held bool, open openAlerts, err error) {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	if held, err = w.Store.Lease(ctx, "alerts", w.holder, leaseLooks*w.Interval); !held {
		return false, nil, err
	}
	rows, err := w.Store.OpenAlerts(ctx)
	open = make(openAlerts, len(rows))
	for _, row := range rows {
		open[row.Key] = row
	}
	return true, open, err
}

// consult makes the open alerts of a lookout's kind match what it sees. If it cannot see, they stay as they are.
func (w *watcher) consult(ctx context.Context, l *lookout, open openAlerts) (quiet bool, err error) {
	looking, cancel := context.WithTimeout(ctx, lookTimeout)
	troubles, err := l.look(looking, open)
	if cancel(); err != nil {
		return false, err
	}
	ctx, cancel = context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	seen := make(map[string]int, len(troubles))
	for _, trouble := range troubles {
		seen[trouble.Key] = l.seen[trouble.Key] + 1
		if _, isOpen := open[trouble.Key]; isOpen || seen[trouble.Key] >= l.patience {
			err = errors.Join(err, w.raise(ctx, trouble, open))
		}
	}
	l.seen = seen
	for key := range open {
		if kind, _ := split(key); kind == l.kind && seen[key] == 0 {
			err = errors.Join(err, w.resolve(ctx, key, open))
		}
	}
	return len(troubles) == 0, err
}

// paramLatest, in a trouble that is made of past events, is the time of the newest, in text that sorts.
const paramLatest = "latest"

func latest(at time.Time) string { return at.UTC().Format("2006-01-02T15:04:05.000Z") }

func (w *watcher) raise(ctx context.Context, trouble store.Alert, open openAlerts) error {
	known, isOpen := open[trouble.Key]
	if isOpen && known.Message == trouble.Message && maps.Equal(known.Params, trouble.Params) {
		return nil
	}
	// A person who has closed an alert has seen the events that it was made of.
	if newest := trouble.Params[paramLatest]; !isOpen && newest != "" {
		closed, err := w.Store.Alert(ctx, trouble.Key)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		} else if newest <= closed.Params[paramLatest] {
			return nil
		}
	}
	if trouble.RaisedAt = w.Now(); !isOpen {
		w.Log.Warn("alert: "+trouble.Message, zap.String("alert", trouble.Key))
	}
	open[trouble.Key] = trouble
	return w.Store.RaiseAlert(ctx, trouble)
}

func (w *watcher) resolve(ctx context.Context, key string, open openAlerts) error {
	w.Log.Info("an alert is over", zap.String("alert", key))
	delete(open, key)
	return w.Store.ResolveAlert(ctx, key, w.Now())
}

// forgetChannels closes the alerts of channels that have been deleted, which nothing else would.
func (w *watcher) forgetChannels(ctx context.Context, open openAlerts) {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	for key, alert := range open {
		if alert.Channel == "" {
			continue
		}
		if _, err := w.Catalog.Channel(ctx, alert.Channel); errors.Is(err, catalog.ErrUnknown) {
			_ = w.resolve(ctx, key, open) // the next look tries again
		}
	}
}
