package search

import (
	"context"
	"time"

	"go.uber.org/zap"
)

const (
	// indexInterval is also the least that a message waits, so that a sensitive answer is normally masked before it is ever indexed.
	indexInterval = time.Second
	// indexSpell is how long a backlog is worked at before what is newer gets its turn.
	indexSpell   = 10 * time.Second
	indexTimeout = time.Minute
)

// Run keeps the index current until ctx ends. Any number of processes may run it.
func (s Search) Run(ctx context.Context) {
	var mark int64
	for failing := false; ; {
		var err error
		if mark, err = s.catchUp(ctx, mark); err != nil && !failing && ctx.Err() == nil {
			s.Log.Warn("cannot index new messages for search; will try again", zap.Error(err))
		}
		failing = err != nil
		select {
		case <-time.After(indexInterval):
		case <-ctx.Done():
			return
		}
	}
}

// catchUp indexes what was waiting at a mark, and returns the next mark.
func (s Search) catchUp(ctx context.Context, mark int64) (next int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, indexTimeout)
	defer cancel()
	spell, end := context.WithTimeout(ctx, indexSpell)
	defer end()
	for more := mark > 0; more && spell.Err() == nil; {
		if more, err = s.Store.IndexBacklog(ctx, mark); err != nil {
			return mark, err
		}
	}
	return s.Store.SearchBacklog(ctx)
}
