//go:build unix

package backup_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/backup"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store/blob"
	"github.com/flowai/flowai/internal/testserver"
)

// A watchedShelf calls before at each Put.
type watchedShelf struct {
	blob.Shelf
	before func() error
}

func (s *watchedShelf) Put(ctx context.Context, name string, write func(io.Writer) error) error {
	if err := s.before(); err != nil {
		return err
	}
	return s.Shelf.Put(ctx, name, write)
}

func TestTheScheduleKeepsTheLatestAndTellsOfFailuresAndGaps(t *testing.T) {
	t.Parallel()
	ctx, now := t.Context(), time.Date(2027, 3, 9, 0, 0, 0, 0, time.UTC)
	clock := func() time.Time { return now }
	source := newSource(t, newSQLite(t), testserver.StartRedis(t).URL(), clock)
	shelf := &watchedShelf{Shelf: must(blob.NewShelf(t.TempDir(), clock))}
	others := []string{"notes.txt", backup.Name("another0", now.Add(-time.Hour))}
	for _, name := range others {
		check(t, os.WriteFile(shelf.Place(name), nil, 0o600))
	}
	replica := func() *backup.Scheduler {
		return &backup.Scheduler{Source: source, Shelf: shelf, Keep: 2, Log: zap.NewNop(), Next: func(last time.Time) time.Time { return last.Add(6 * time.Hour) }}
	}
	first, second, told := replica(), replica(), 0
	step := func(after time.Duration, wantShelf string, wantAlerts ...string) {
		t.Helper()
		now = now.Add(after)
		first.Step(ctx, nil)
		var times, alerts []string
		for _, found := range must(backup.List(ctx, shelf, source.Installation)) {
			times = append(times, found.BegunAt.Format("15:04"))
		}
		check(t, source.Bus.DumpEntries(ctx, func(e choreo.SavedEntry) error {
			var n event.Notification
			err := json.Unmarshal(e.Payload(), &n)
			alerts = append(alerts, n.Alert.Key+": "+map[bool]string{true: "resolved", false: n.Alert.Message}[n.Alert.Resolved])
			return err
		}, string(topology.Notifications)))
		if diff := cmp.Diff(append([]string{wantShelf}, wantAlerts...), append([]string{strings.Join(times, " ")}, alerts[told:]...)); diff != "" {
			t.Fatalf("at %s (-want +got):\n%s", now.Format("15:04"), diff)
		}
		told = len(alerts)
	}

	// The other replica finds it due too, while the first is at it.
	puts := 0
	shelf.before = func() error {
		if puts++; puts == 1 {
			second.Step(ctx, nil)
		}
		return nil
	}
	step(0, "00:00", "backup: resolved")
	step(6*time.Hour-time.Minute, "00:00")
	step(time.Minute, "00:00 06:00", "backup: resolved")
	if puts != 2 {
		t.Errorf("%d backups were begun", puts)
	}

	shelf.before = func() error { return errors.New("the disk is full") }
	step(6*time.Hour, "00:00 06:00", "backup: The scheduled backup failed: write "+shelf.Place(backup.Name(source.Installation, now.Add(6*time.Hour)))+": the disk is full")
	shelf.before = func() error { return nil }
	step(time.Minute, "00:00 06:00")
	step(9*time.Minute, "06:00 12:10", "backup: resolved")
	step(8*time.Hour, "12:10 20:10", "backup: The backup that was due at 2027-03-09 18:10 UTC has not been made.", "backup: resolved")

	if last := must(source.Store.LastBackup(ctx)); !last.Equal(now) {
		t.Errorf("the latest backup is on record as of %s", last)
	}
	for _, name := range others {
		must(os.Stat(shelf.Place(name)))
	}
}
