package choreo

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"
)

const (
	timerInterval  = 200 * time.Millisecond
	upkeepInterval = 2 * time.Second
	timersPerCall  = 256
)

// Maintain fires due timers, trims the streams and brings lost groups back,
// until ctx ends. Any number of processes may run it; at least one must. It
// returns ErrWrongInstallation if Redis turns out to have been swapped.
func (b *Bus) Maintain(ctx context.Context) error {
	failures := streak{log: b.log, what: "upkeep of the streams"}
	lastUpkeep := b.opts.Now()
	for sleep(ctx, timerInterval) {
		err := b.fireTimers(ctx)
		if now := b.opts.Now(); failures.failing || now.Sub(lastUpkeep) >= upkeepInterval {
			// It is due after any failure, or a Redis that keeps restarting might never get it.
			if failed := b.upkeep(ctx); failed != nil {
				err = failed
			} else {
				lastUpkeep = now
				b.compactLog(ctx)
			}
		}
		if errors.Is(err, ErrWrongInstallation) {
			return ErrWrongInstallation
		}
		if ctx.Err() == nil {
			failures.note(err)
		}
	}
	return nil
}

func (b *Bus) fireTimers(ctx context.Context) error {
	for {
		fired, err := b.call(ctx, b.scripts.timers, struct {
			common
			Limit int `json:"limit"`
		}{b.common(), timersPerCall})
		if err != nil || fired != int64(timersPerCall) {
			return err
		}
	}
}

func (b *Bus) upkeep(ctx context.Context) error {
	owner, err := b.call(ctx, b.scripts.upkeep, struct {
		common
		Installation string              `json:"installation"`
		Streams      map[string][]string `json:"streams"`
	}{b.common(), b.opts.Installation, b.groups})
	if err == nil && owner != b.opts.Installation {
		return ErrWrongInstallation
	}
	return err
}

// streak logs the start and the end of a run of failures, not each of them.
type streak struct {
	log     *zap.Logger
	what    string
	failing bool
}

func (s *streak) note(err error) {
	switch {
	case err != nil && !s.failing:
		s.log.Warn(s.what+" is failing; waiting for it to recover", zap.Error(err))
	case err == nil && s.failing:
		s.log.Info(s.what + " has recovered")
	}
	s.failing = err != nil
}
