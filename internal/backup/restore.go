package backup

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/store/blob"
)

// Why a target is refused.
var (
	ErrInUse            = errors.New("flowai is running there")
	ErrDatabaseNotEmpty = errors.New("the database is not empty")
	ErrRedisNotEmpty    = errors.New("Redis is not empty") //nolint:staticcheck // a name keeps its capital
)

// restoringPrefix begins the owner of a Redis that is being filled. No process takes that for its own.
const restoringPrefix = "restoring:"

// Target is an installation that has nothing yet.
type Target struct {
	// Store was opened with KeepSchema, and Bus with Unpaired.
	Store *store.Store
	Bus   *choreo.Bus
	Media blob.Store
	// RanSince says that flowai went on after the backup, as it always has after a live one.
	RanSince bool
}

// Restored tells what a restore did beyond copying.
type Restored struct {
	// Careful is set if it allowed for what has happened since the backup.
	Careful bool
	// Paused names the campaigns that it stopped.
	Paused []string
}

// Restore fills the target from an archive that has been verified. The database
// changes in one transaction and Redis is marked until that has committed,
// so a restore that fails or is killed leaves nothing that runs, and can be repeated.
func (t Target) Restore(ctx context.Context, a *Archive) (restored Restored, err error) {
	if pulse, err := t.Bus.Pulse(ctx); err != nil {
		return restored, fmt.Errorf("read Redis: %w", err)
	} else if pulse.Running {
		return restored, ErrInUse
	}
	database, err := t.Store.BeginRestoration(ctx)
	if err != nil {
		return restored, err
	}
	defer database.Close()
	owner, err := t.Bus.Owner(ctx)
	if err != nil {
		return restored, fmt.Errorf("read Redis: %w", err)
	}
	restored.Careful = a.Live || t.RanSince
	if owner == database.RestoredBy && strings.HasPrefix(owner, restoringPrefix+a.ID) {
		return restored, t.Bus.SetOwner(ctx, a.Installation) // only this was left to do
	}
	if err := t.checkEmpty(ctx, database, owner); err != nil {
		return restored, err
	}

	mark := restoringPrefix + a.ID + ":" + rand.Text()
	if err := t.Bus.SetOwner(ctx, mark); err != nil {
		return restored, fmt.Errorf("restore Redis: %w", err)
	}
	if err := database.Load(ctx, a.Schema, a.Tables, a.rows(ctx)); err != nil {
		return restored, fmt.Errorf("restore the database: %w", err)
	}
	var mender *mender
	if restored.Careful {
		if mender, restored.Paused, err = newMender(database, t.Store); err != nil {
			return restored, fmt.Errorf("restore the database: %w", err)
		}
	}
	if err := a.restoreMedia(ctx, t.Media); err != nil {
		return restored, fmt.Errorf("restore the media: %w", err)
	}
	if err := t.restoreRedis(ctx, a, mender); err != nil {
		return restored, fmt.Errorf("restore Redis: %w", err)
	}
	if err := database.Commit(mark); err != nil {
		return restored, fmt.Errorf("restore the database: %w", err)
	}
	return restored, t.Bus.SetOwner(context.WithoutCancel(ctx), a.Installation)
}

// checkEmpty lets by what a failed restore has left, and what a flowai has that was started and never used.
func (t Target) checkEmpty(ctx context.Context, database *store.Restoration, owner string) error {
	switch {
	case database.Occupied != "":
		return fmt.Errorf("%w: it has %s", ErrDatabaseNotEmpty, database.Occupied)
	case strings.HasPrefix(owner, restoringPrefix), owner != "" && owner == database.Installation:
		return nil
	}
	key, err := t.Bus.AnyKey(ctx)
	if key != "" {
		return fmt.Errorf("%w: it has the key %q", ErrRedisNotEmpty, key)
	}
	return err
}

// restoreRedis copies exactly if there is no mender.
func (t Target) restoreRedis(ctx context.Context, a *Archive, m *mender) error {
	if err := t.Bus.Clear(ctx); err != nil {
		return err
	}
	if err := readPages(ctx, a, keysPart, func(keys []choreo.SavedKey) error { return t.Bus.LoadKeys(ctx, keys) }); err != nil {
		return err
	}
	if err := readPages(ctx, a, entriesPart, func(entries []choreo.SavedEntry) error {
		if m != nil {
			m.mendEntries(entries)
		}
		return t.Bus.LoadEntries(ctx, entries)
	}); err != nil {
		return err
	}
	load := func(sessions []choreo.SavedSession) error {
		if m != nil {
			if err := m.mendSessions(sessions); err != nil {
				return err
			}
		}
		return t.Bus.LoadSessions(ctx, sessions)
	}
	if err := readPages(ctx, a, sessionsPart, load); err != nil || m == nil {
		return err
	}
	return m.finish(load)
}
