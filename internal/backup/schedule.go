package backup

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/store/blob"
)

// AlertKey is that of the alert about backups.
const AlertKey = "backup"

const (
	leaseName, leasePeriod = "backup", time.Minute
	// tick is how often the clock is read, and a backup's lease renewed.
	tick = leasePeriod / 4
	// lateAfter is how long after its time a backup that is not there counts as missed.
	lateAfter  = time.Hour
	retryAfter = 10 * time.Minute
)

// Scheduler backs an installation up when that is due. Any number may run: one at a time does the work.
// The shelf is its only record, so one that is new or has been emptied gets a backup at once.
type Scheduler struct {
	Source
	Shelf blob.Shelf
	// Next gives the time of the backup that follows one.
	Next func(last time.Time) time.Time
	Keep int
	Log  *zap.Logger

	holder string
	// lookAt is when the shelf is next worth listing, and due when the next backup is, as far as is known.
	lookAt, due time.Time
	// news is an alert that Redis has yet to take.
	news        *event.Alert
	toldOfDelay bool
}

// Run works until ctx ends.
func (s *Scheduler) Run(ctx context.Context) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		s.Step(ctx, ticker.C)
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// Step does what is due now. While it backs up, it renews its lease at each of ticks.
func (s *Scheduler) Step(ctx context.Context, ticks <-chan time.Time) {
	if !s.Now().Before(s.lookAt) {
		if err := s.keepUp(ctx, ticks); err != nil && ctx.Err() == nil {
			s.Log.Error("the scheduled backup failed", zap.Error(err))
			s.lookAt, s.news = s.Now().Add(retryAfter), &event.Alert{Message: "The scheduled backup failed: " + err.Error()}
		}
	}
	s.tell(ctx)
}

func (s *Scheduler) keepUp(ctx context.Context, ticks <-chan time.Time) error {
	if due, err := s.isDue(ctx); !due {
		return err
	}
	s.tellIfLate(ctx)
	if s.holder == "" {
		s.holder = ids.New(s.Now())
	}
	if held, err := s.Store.Lease(ctx, leaseName, s.holder, leasePeriod); !held {
		return err
	}
	if due, err := s.isDue(ctx); !due { // another may just have finished
		return err
	}
	done := make(chan error, 1)
	go func() { done <- s.backUp(ctx) }()
	for {
		select {
		case <-ticks:
			_, _ = s.Store.Lease(ctx, leaseName, s.holder, leasePeriod) // at worst, two backups are made
			s.tellIfLate(ctx)
		case err := <-done:
			if err == nil {
				_, err = s.isDue(ctx)
			}
			return err
		}
	}
}

// isDue also ends the alert, if the shelf is up to date.
func (s *Scheduler) isDue(ctx context.Context) (bool, error) {
	found, err := List(ctx, s.Shelf, s.Installation)
	if err != nil {
		return false, err
	}
	// One that a wrong clock has named must not put off all others.
	now := s.Now()
	if found = slices.DeleteFunc(found, func(b Shelved) bool { return b.BegunAt.After(now.Add(time.Minute)) }); len(found) > 0 {
		s.due = s.Next(found[len(found)-1].BegunAt)
	} else if s.due.IsZero() || s.due.After(now) {
		s.due = now
	}
	if !now.Before(s.due) {
		return true, nil
	}
	s.lookAt, s.toldOfDelay, s.news = s.due, false, &event.Alert{Resolved: true}
	return false, nil
}

func (s *Scheduler) backUp(ctx context.Context) error {
	name := Name(s.Installation, s.Now())
	taken, err := s.Shelve(ctx, s.Shelf, name)
	if err != nil {
		return err
	}
	s.Log.Info("backed up", zap.String("to", s.Shelf.Place(name)), zap.Duration("took", s.Now().Sub(taken.BegunAt).Round(time.Second)))
	for _, warning := range taken.Warnings {
		s.Log.Warn("the backup is not whole: " + warning)
	}
	return Prune(ctx, s.Shelf, s.Installation, name, s.Keep)
}

func (s *Scheduler) tellIfLate(ctx context.Context) {
	if !s.toldOfDelay && s.Now().Sub(s.due) > lateAfter {
		s.toldOfDelay = true
		s.news = &event.Alert{Message: fmt.Sprintf("The backup that was due at %s has not been made.", s.due.Format("2006-01-02 15:04 MST"))}
	}
	s.tell(ctx)
}

func (s *Scheduler) tell(ctx context.Context) {
	if s.news == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, tick)
	defer cancel()
	s.news.Key = AlertKey
	if s.Bus.Publish(ctx, choreo.To(topology.Notifications, AlertKey, event.Notification{Alert: s.news, At: s.Now().UTC()})) == nil {
		s.news = nil
	}
}
