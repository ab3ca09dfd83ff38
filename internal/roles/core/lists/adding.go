package lists

import (
	"context"
	"time"

	"go.uber.org/zap"
)

// lookEvery is how soon an import is taken up that another process has left.
const lookEvery = 10 * time.Second

// Run adds the people of accepted imports, and clears away those that failed, until ctx ends.
func (l *Lists) Run(ctx context.Context) {
	for {
		began, pause := time.Now(), lookEvery
		if l.advance(ctx) {
			// Conversations get the database for at least half of the time.
			pause = min(time.Since(began), lookEvery)
		}
		select {
		case <-ctx.Done():
			return
		case <-l.wake:
		case <-time.After(pause):
		}
	}
}

// advance takes one step of each import, so that a small one does not wait for a large one.
func (l *Lists) advance(ctx context.Context) (advanced bool) {
	step, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	due, _ := l.store.DueContactImports(step) // an outage is in the log already
	for _, id := range due {
		if err := l.store.AdvanceContactImport(step, id); err == nil {
			advanced = true
		} else if ctx.Err() == nil {
			l.log.Warn("an import of contacts is held up, and will be tried again", zap.String("import", id), zap.Error(err))
		}
	}
	return advanced
}

func (l *Lists) nudge() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}
