//go:build unix

package alerts

import (
	"context"
	"errors"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/pager"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/testserver"
)

const interval = 15 * time.Second

// A fixture is two replicas of the watch on one database, whose rounds and clock the test drives. They have no Redis.
type fixture struct {
	t        *testing.T
	store    *store.Store
	catalog  *catalog.Catalog
	watchers []*watcher
	couriers couriers

	mu       sync.Mutex
	now      time.Time
	number   sandbox.Number
	metaDown bool
	asked    int
	mailDown bool
	// mail has the titles of each notice.
	mail [][]string
}

func newFixture(t *testing.T, url string) *fixture {
	f := &fixture{t: t, now: time.Date(2027, 3, 9, 12, 0, 0, 0, time.UTC)}
	var err error
	f.store, err = store.Open(t.Context(), store.Options{URL: url, Key: make([]byte, 32), Now: f.clock})
	f.must(err)
	t.Cleanup(func() { _ = f.store.Close() })
	f.catalog, err = catalog.Load(t.Context(), f.store)
	f.must(err)
	box := sandbox.New(sandbox.Options{Numbers: func() []sandbox.Number { return []sandbox.Number{f.number} }})
	server := httptest.NewServer(box)
	t.Cleanup(func() { box.Close(); server.Close() })
	graph := meta.NewGraph(server.URL)

	watch := Watch{
		Store: f.store, Catalog: f.catalog, Interval: interval, Log: zap.NewNop(), Now: f.clock,
		Destinations: []pager.Destination{{Name: pager.Email, Send: f.send}},
		Read: func(ctx context.Context, c *resource.Channel, path string, answer any) error {
			if f.asked++; f.metaDown {
				return meta.ErrUnreachable
			}
			return graph.Get(ctx, path, c.AccessToken.Reveal(), answer)
		},
	}
	for range 2 {
		w, couriers := watch.start()
		w.lookouts = slices.DeleteFunc(w.lookouts, func(l *lookout) bool { return l.vital || l.kind == kindRedisMemory })
		f.watchers, f.couriers = append(f.watchers, w), append(f.couriers, couriers...)
	}
	return f
}

func TestWatch(t *testing.T) {
	t.Parallel()
	postgres := testserver.StartPostgres(t)
	for name, test := range map[string]func(*fixture){
		"each beginning and end is told once":  eachBeginningAndEndIsToldOnce,
		"a flapping alert makes no flood":      aFlappingAlertMakesNoFlood,
		"notices wait for the mail server":     noticesWaitForTheMailServer,
		"a tool fails by its latest runs":      aToolFailsByItsLatestRuns,
		"a spent budget ends with its day":     aSpentBudgetEndsWithItsDay,
		"dead letters alert until seen":        deadLettersAlertUntilSeen,
		"a token is watched until it is fixed": aTokenIsWatchedUntilItIsReplaced,
	} {
		t.Run("sqlite/"+name, func(t *testing.T) {
			t.Parallel()
			test(newFixture(t, "sqlite://"+filepath.Join(t.TempDir(), "flowai.db")))
		})
		t.Run("postgres/"+name, func(t *testing.T) {
			t.Parallel()
			test(newFixture(t, postgres.NewDatabase(t)))
		})
	}
}

func (f *fixture) clock() time.Time {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.now
}

func (f *fixture) skip(d time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.now = f.now.Add(d)
}

func (f *fixture) send(_ context.Context, n pager.Notice) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.mailDown {
		return errors.New("451 try again later")
	}
	var titles []string
	for _, a := range n.Alerts {
		if a.ResolvedAt.IsZero() {
			titles = append(titles, "+"+a.Key)
		} else {
			titles = append(titles, "-"+a.Key)
		}
	}
	f.mail = append(f.mail, titles)
	return nil
}

// looks lets n intervals pass. The couriers race each other.
func (f *fixture) looks(n int) {
	for range n {
		f.skip(interval)
		for _, w := range f.watchers {
			w.round(f.t.Context())
		}
		var racing sync.WaitGroup
		for _, c := range f.couriers {
			racing.Go(func() {
				if err := c.deliver(f.t.Context()); err != nil {
					f.t.Error(err)
				}
			})
		}
		racing.Wait()
	}
}

func (f *fixture) raise(key string) {
	f.t.Helper()
	f.must(f.store.RaiseAlert(f.t.Context(), store.Alert{Key: key, Message: "at " + f.clock().String(), RaisedAt: f.clock()}))
}

func (f *fixture) resolve(key string) {
	f.t.Helper()
	f.must(f.store.ResolveAlert(f.t.Context(), key, f.clock()))
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) equal(what string, got, want any) {
	f.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		f.t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// expectMail takes the notices since it was last called.
func (f *fixture) expectMail(want ...[]string) {
	f.t.Helper()
	f.equal("the notices", f.mail, want)
	f.mail = nil
}

func (f *fixture) expectOpen(keys ...string) []store.Alert {
	f.t.Helper()
	open, err := f.store.OpenAlerts(f.t.Context())
	f.must(err)
	var got []string
	for _, alert := range open {
		got = append(got, alert.Key)
	}
	f.equal("the open alerts", got, keys)
	return open
}
