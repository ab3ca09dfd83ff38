package store_test

import (
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/testserver"
)

func TestCommentsAreClaimedOnceAndTheirActivationsListed(t *testing.T) {
	t.Parallel()
	for name, db := range map[string]database{
		"postgres": database(testserver.StartPostgres(t).NewDatabase(t)),
		"sqlite":   database("sqlite://" + filepath.Join(t.TempDir(), "flowai.db")),
	} {
		t.Run(name, func(t *testing.T) {
			s := db.open(t)
			oneEventWinsAClaim(t, s)
			commentActivationsPageAndFilter(t, s)
		})
	}
}

func oneEventWinsAClaim(t *testing.T, s *store.Store) {
	var wins atomic.Int32
	var racers sync.WaitGroup
	for i := range 8 {
		racers.Go(func() {
			for range 2 { // a redelivery gets the same answer
				if won, err := s.ClaimComment(t.Context(), "1", "comment/7", fmt.Sprint("event", i)); err != nil {
					t.Error(err)
				} else if won {
					wins.Add(1)
				}
			}
		})
	}
	racers.Wait()
	if wins.Load() != 2 {
		t.Errorf("the claim was won %d times, want twice by one event", wins.Load())
	}
	for account, want := range map[string]bool{"1": true, "2": false} {
		if got, err := s.CommentClaimed(t.Context(), account, "comment/7"); got != want || err != nil {
			t.Errorf("claimed in account %s: %t, %v", account, got, err)
		}
	}
}

func commentActivationsPageAndFilter(t *testing.T, s *store.Store) {
	records := []store.Record[event.IGCommentActivation]{
		{ID: "a", Event: event.IGCommentActivation{Channel: "insta", Rule: "spam", Action: "hide", Outcome: "skipped", Live: true, Text: "'); --", At: noon}},
		{ID: "b", Event: event.IGCommentActivation{Channel: "insta", Rule: "price", Action: "reply", Outcome: "done", PostID: "9", At: noon}},
		{ID: "c", Event: event.IGCommentActivation{Channel: "other", Action: "mention", Outcome: "done", At: noon.Add(-1e9)}},
	}
	for range 2 {
		check(t, s.SaveCommentActivations(t.Context(), records))
	}
	for want, q := range map[string]store.CommentActivationQuery{
		"bac": {}, "ac": {AfterAt: noon, AfterID: "b"}, "ba": {Channel: "insta"}, "bc": {Outcome: "done"}, "b": {PostID: "9"}, "a": {Rule: "spam"},
	} {
		q.Limit = 10
		rows, err := s.CommentActivations(t.Context(), q)
		check(t, err)
		got := ""
		for _, row := range rows {
			got += row.ID
		}
		if got != want {
			t.Fatalf("%+v lists %q, want %q", q, got, want)
		}
		spam := store.CommentActivation{ID: "a", Channel: "insta", Rule: "spam", Action: "hide", Outcome: "skipped", Live: true, Text: "'); --", CreatedAt: noon}
		if diff := cmp.Diff(spam, rows[0]); want == "a" && diff != "" {
			t.Error(diff)
		}
	}
}
