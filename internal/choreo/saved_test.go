package choreo

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

func TestABackupKnowsEveryKindOfKey(t *testing.T) {
	t.Parallel()
	scripts, _ := filepath.Glob("lua/*.lua")
	sources, _ := filepath.Glob("*.go")
	naming, kinds := regexp.MustCompile(`(?:prefix \.\. '|Prefix ?\+ ?")([a-z-]+)`), map[string]bool{}
	for _, file := range append(scripts, sources...) {
		text, err := os.ReadFile(file)
		must(t, err)
		for _, match := range naming.FindAllStringSubmatch(string(text), -1) {
			isChannel := match[1] == "announce" || match[1] == "broadcast"
			if kinds[match[1]] = true; !isChannel && !strings.HasSuffix(file, "_test.go") && fateOf(match[1]+":wa-1") == foreign {
				t.Errorf("%s uses keys of the kind %q; say in fateOf what a backup does with them", file, match[1])
			}
		}
	}
	equal(t, "whether the search finds keys", kinds["ledger"] && kinds["mailbox"], true)
}

// throughJSON gives what dump passes as an archive would give it back.
func throughJSON[T any](t *testing.T, dump func(context.Context, func(T) error) error) (loaded []T) {
	t.Helper()
	var saved []T
	must(t, dump(t.Context(), func(value T) error { saved = append(saved, value); return nil }))
	text, err := json.Marshal(saved)
	must(t, err)
	must(t, json.Unmarshal(text, &loaded))
	return loaded
}

// moved is a world with what a backup of w holds.
func (w *world) moved(t *testing.T) *world {
	to, ctx := newWorld(t), t.Context()
	must(t, to.bus.Clear(ctx))
	must(t, to.bus.LoadKeys(ctx, throughJSON(t, w.bus.DumpKeys)))
	must(t, to.bus.LoadEntries(ctx, throughJSON(t, func(ctx context.Context, each func(SavedEntry) error) error { return w.bus.DumpEntries(ctx, each) })))
	must(t, to.bus.LoadSessions(ctx, throughJSON(t, w.bus.DumpSessions)))
	to.bus = to.replica()
	return to
}

func TestAMovedGroupGetsOnlyWhatItHadNotFinished(t *testing.T) {
	t.Parallel()
	w, texts := newWorld(t), count(2*scanPage+1)
	w.publish(each(texts, func(text string) Output { return To(topology.Status, "k", event.Status{MessageID: text}) })...)
	work(byHand(w, sink(topology.Status, "status", &journal[Delivery[event.Status]]{})))
	w.publish(tasks("lane", texts...)...)
	stop := w.run(worker(func(context.Context, task) (Outcome, error) {
		return Outcome{Wait: time.Hour, Progress: []byte("half")}, nil
	}))
	w.eventually("the head to wait", func() bool {
		return w.redis.ZCount(t.Context(), w.key("group:summary:core-summary:due"), "-inf", "+inf").Val() == 1
	})
	stop()

	to, done := w.moved(t), &journal[task]{}
	finished := collect(to, topology.Status, "status")
	others := []*journal[Delivery[event.Status]]{collect(to, topology.Status, "core-status"), collect(to, topology.Status, "core-campaigns-status")}
	to.run(worker(func(_ context.Context, d task) (Outcome, error) { done.add(d); return Outcome{}, nil }))
	to.drained()
	equal(t, "what each group of statuses got", []int{finished.len(), others[0].len(), others[1].len()}, []int{0, len(texts), len(texts)})
	equal(t, "the lane", each(done.all(), textOf), texts)
	equal(t, "its head's progress", string(done.all()[0].Progress), "half")
}

func TestAMovedSessionKeepsItsCheckpointMailTimersAndLife(t *testing.T) {
	t.Parallel()
	w, ctx := newWorld(t), t.Context()
	w.receive("wa-busy", "a", "b")
	w.receive("wa-idle", "a")
	stop := w.run(engine(func(ctx context.Context, d turn) (Outcome, error) {
		if d.Key == "wa-idle" {
			return counter(ctx, d)
		}
		return Outcome{Wait: time.Hour, Progress: []byte("half"), Timers: []Timer{
			{Name: "soon", At: w.now(), Mail: MailTo(topology.Flow, event.Flow{Input: &event.Input{Text: "timer"}})},
		}}, nil
	}))
	w.eventually("both turns", func() bool {
		return w.redis.Exists(ctx, w.key("timers")).Val() == 1 && len(entries(w, topology.OutgoingMeta)) == 1
	})
	stop()
	hold := Hold{Ledger: "llm:today", ID: "1", Amount: 7, Budgets: []Budget{{Name: "all", Limit: 10}}}
	_, err := w.bus.Reserve(ctx, hold)
	must(t, err)
	must(t, w.bus.Emit(ctx, "once", nil, record("k", "once")))
	// Another program's, under the same prefix.
	must(t, w.redis.Set(ctx, w.key("session:123"), "theirs", 0).Err())

	to := w.moved(t)
	if life := to.redis.PTTL(ctx, to.key("session:wa-idle")).Val(); life <= 71*time.Hour || life > 72*time.Hour {
		t.Errorf("the idle session has %s to live", life)
	}
	equal(t, "the life of the busy one", to.redis.PTTL(ctx, to.key("session:wa-busy")).Val(), -1)
	hold.ID = "2"
	exhausted, err := to.bus.Reserve(ctx, hold)
	must(t, err)
	equal(t, "the budget without room", exhausted, "all")
	must(t, to.bus.Emit(ctx, "once", nil, record("k", "twice")))
	equal(t, "the records", records(to), []string{"once"})

	replies, progress := to.replies(), &journal[string]{}
	to.maintain()
	to.run(engine(func(ctx context.Context, d turn) (Outcome, error) {
		progress.add(string(d.Progress))
		return counter(ctx, d)
	}))
	equal(t, "the replies", byKey(replies.await(t, 4), said), map[string][]string{"wa-idle": {"1 a"}, "wa-busy": {"1 a", "2 b", "3 timer"}})
	equal(t, "the progress", progress.all(), []string{"half", "", ""})

	must(t, w.bus.Clear(ctx))
	equal(t, "the keys left after Clear", w.redis.Exists(ctx, w.key("session:123"), w.key("installation"), w.key("session:wa-busy")).Val(), 2)
}

func TestAMovedSendHearsASignalThatComesBeforeItsNextRun(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.receive("wa-1", "a")
	work(byHand(w, engine(counter)))
	var id string
	waiting := sender(func(_ context.Context, d send) (Outcome, error) {
		if id = d.ID; d.Signal != "" {
			return Outcome{Emit: []Output{record("k", d.Signal)}}, nil
		}
		return Outcome{Wait: time.Hour, AwaitSignal: true}, nil
	})
	work(byHand(w, waiting))

	to := w.moved(t)
	to.publish(To(topology.Status, "k", event.Status{}).Signalling(topology.OutgoingMeta, "send", id, "heard"))
	to.run(waiting)
	to.eventually("the signal", func() bool { return len(records(to)) == 1 })
}
