// Package replay runs real conversations again, on the published flows and on
// drafts of them, and finds where the two part. docs/replay.md has the rules.
package replay

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/store"
)

const (
	// DefaultLimit and MaxLimit are numbers of conversations, for each flow.
	DefaultLimit = 1000
	MaxLimit     = 10_000
	// maxTurns is how far one conversation is followed.
	maxTurns = 200
	// batch conversations are read at once, by each of so many workers. A server has customers to answer meanwhile.
	batch, workers = 100, 2
)

// Records holds what happened.
type Records interface {
	Visits(ctx context.Context, flow string, limit int) ([]store.Visit, error)
	TapedTurns(ctx context.Context, visits []store.Visit, upTo int) ([]store.TapedTurn, error)
}

// Replay is one comparison. It changes nothing, and calls nobody.
type Replay struct {
	Records Records
	// Published gives flows and opening hours. It is never asked for a profile, or who is in a queue.
	Published flow.Library
	// Drafts take the place of the published flows of their names.
	Drafts map[string]*flow.Flow
	// Flows are those whose latest conversations are run, up to Limit of each.
	Flows []string
	Limit int
	Now   time.Time
}

// Run makes it.
func (r Replay) Run(ctx context.Context) (Report, error) {
	visits, err := r.visits(ctx)
	if err != nil {
		return Report{}, err
	}
	shelf := &shelf{Library: r.Published}
	verdicts := make([]*verdict, len(visits))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for from := 0; from < len(visits); from += batch {
		group.Go(func() error {
			some := visits[from:min(from+batch, len(visits))]
			// One more than is followed shows that there are more.
			rows, err := r.Records.TapedTurns(ctx, some, maxTurns+1)
			turns := map[string][]store.TapedTurn{}
			for _, row := range rows {
				turns[row.ConversationID] = append(turns[row.ConversationID], row)
			}
			for i := 0; i < len(some) && err == nil; i++ {
				verdicts[from+i], err = newConversation(some[i], shelf, r.Drafts).judge(ctx, turns[some[i].ConversationID], r.Now)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Report{}, err
	}
	return summarize(verdicts), nil
}

// visits lists each conversation once, newest first.
func (r Replay) visits(ctx context.Context) ([]store.Visit, error) {
	all := map[string]store.Visit{}
	for _, name := range r.Flows {
		visits, err := r.Records.Visits(ctx, name, r.Limit)
		if err != nil {
			return nil, err
		}
		for _, v := range visits {
			all[v.ConversationID] = v
		}
	}
	return slices.SortedFunc(maps.Values(all), func(a, b store.Visit) int {
		return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(a.ConversationID, b.ConversationID))
	}), nil
}

// shelf holds on to the latest version of each flow as it first finds it, lest one be published meanwhile.
type shelf struct {
	flow.Library
	latest sync.Map // a name to its func() (edition, error)
}

type edition struct {
	flow    *flow.Flow
	version int
}

func (s *shelf) published(name string) (edition, error) {
	find, known := s.latest.Load(name)
	if !known {
		find, _ = s.latest.LoadOrStore(name, sync.OnceValues(func() (e edition, err error) {
			e.flow, e.version, err = s.Flow(name, 0)
			return e, err
		}))
	}
	return find.(func() (edition, error))()
}
