package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/store/blob"
)

// Source is an installation to back up.
type Source struct {
	Installation string
	Store        *store.Store
	// Bus is nil if the installation has no Redis yet, and Media if files are to be left out.
	Bus     *choreo.Bus
	Media   blob.Store
	Version string
	Now     func() time.Time
}

// Taken tells of a backup that was written.
type Taken struct {
	Manifest
	// Warnings say what it lacks.
	Warnings []string
}

// Write backs the installation up, whether it is running or not. After an error, what it has written is of no use.
func (s Source) Write(ctx context.Context, to io.Writer) (Taken, error) {
	begun := s.Now().UTC().Truncate(time.Second)
	t := taking{Source: s, keys: store.KeyUse{}, Taken: Taken{Manifest: Manifest{
		Format: format, ID: ids.New(begun), Version: s.Version, BegunAt: begun, Installation: s.Installation, Parts: map[string]Part{},
	}}}
	t.writer = newWriter(to, &t.Manifest)
	err := t.write(ctx)
	return t.Taken, err
}

type taking struct {
	Source
	Taken
	writer writer
	keys   store.KeyUse
}

func (t *taking) warn(format string, args ...any) {
	t.Warnings = append(t.Warnings, fmt.Sprintf(format, args...))
}

func (t *taking) write(ctx context.Context) error {
	before, err := t.pulse(ctx)
	if err == nil {
		err = t.writeRedis(ctx)
	}
	if err != nil {
		return fmt.Errorf("back up Redis: %w", err)
	}
	snapshot, err := t.Store.Snapshot(ctx)
	if err != nil {
		return fmt.Errorf("back up the database: %w", err)
	}
	defer snapshot.Close()
	after, err := t.pulse(ctx)
	if err != nil {
		return fmt.Errorf("back up Redis: %w", err)
	}
	t.Live = before.Running || after != before
	if err := t.noteKeys(snapshot); err != nil {
		return err
	}
	if err := t.writeTables(snapshot); err != nil {
		return fmt.Errorf("back up the database: %w", err)
	}
	if t.Media != nil {
		if err := t.writeMedia(ctx, snapshot); err != nil {
			return fmt.Errorf("back up the media: %w", err)
		}
	}
	return t.writer.close()
}

func (t *taking) pulse(ctx context.Context) (choreo.Pulse, error) {
	if t.Bus == nil {
		return choreo.Pulse{}, nil
	}
	return t.Bus.Pulse(ctx)
}

// writeRedis goes in the order in which a step that is taken meanwhile is at worst left out, and
// never taken twice: what marks it as done, then its session, then the entries that it came from.
func (t *taking) writeRedis(ctx context.Context) error {
	if t.Bus == nil {
		nothing := func(func(any) error) error { return nil }
		return errors.Join(writeLines(t.writer, keysPart, nothing), writeLines(t.writer, sessionsPart, nothing), writeLines(t.writer, entriesPart, nothing))
	}
	if err := writeLines(t.writer, keysPart, func(each func(choreo.SavedKey) error) error { return t.Bus.DumpKeys(ctx, each) }); err != nil {
		return err
	}
	if err := writeLines(t.writer, sessionsPart, func(each func(choreo.SavedSession) error) error { return t.Bus.DumpSessions(ctx, each) }); err != nil {
		return err
	}
	return writeLines(t.writer, entriesPart, func(each func(choreo.SavedEntry) error) error {
		return t.Bus.DumpEntries(ctx, func(e choreo.SavedEntry) error {
			t.Store.CountKeyOf(t.keys, e.Stream, e.Payload())
			return each(e)
		})
	})
}

// noteKeys refuses a key that opens nothing: whoever keeps that one with the backup could never restore it.
func (t *taking) noteKeys(snapshot *store.Snapshot) error {
	if err := snapshot.CountKeys(t.keys); err != nil {
		return fmt.Errorf("back up the database: %w", err)
	}
	shut := t.keys[""]
	delete(t.keys, "")
	if t.Keys = slices.Sorted(maps.Keys(t.keys)); shut > 0 && len(t.Keys) == 0 {
		return store.ErrWrongKey
	} else if shut > 0 {
		t.warn("%d encrypted values open with no key that is set here, and a restore will need theirs too", shut)
	}
	return nil
}

func (t *taking) writeTables(snapshot *store.Snapshot) error {
	if t.Schema, t.Tables = snapshot.Schema, snapshot.Tables; len(snapshot.Others) > 0 {
		t.warn("it lacks the tables that are not flowai's: %s", strings.Join(snapshot.Others, ", "))
	}
	for _, table := range t.Tables {
		if err := writeLines(t.writer, tablePart(table.Name), func(each func([]any) error) error { return snapshot.Rows(table, each) }); err != nil {
			return err
		}
	}
	return nil
}
