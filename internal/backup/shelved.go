package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/store/blob"
)

const nameTime = "20060102T150405Z"

// Name is that of an installation's backup. The names of one installation sort by time.
func Name(installation string, begun time.Time) string {
	return "flowai-" + tag(installation) + "-" + begun.UTC().Format(nameTime) + ".zip"
}

// tag is the end of an id, which is its random part.
func tag(installation string) string { return installation[max(len(installation)-8, 0):] }

// Shelved is a backup in a folder or a bucket, as its name tells of it.
type Shelved struct {
	Name, Tag string
	BegunAt   time.Time
}

// List gives the backups on a shelf, oldest first: those of one installation, or of all if that is "".
func List(ctx context.Context, shelf blob.Shelf, installation string) (found []Shelved, err error) {
	names, err := shelf.Names(ctx)
	if err != nil {
		return nil, fmt.Errorf("list %s: %w", shelf.Place(""), err)
	}
	pattern := regexp.MustCompile(`^flowai-(\w+)-(\w+)\.zip$`)
	for _, name := range names {
		if parts := pattern.FindStringSubmatch(name); parts != nil && (installation == "" || parts[1] == tag(installation)) {
			if begun, err := time.Parse(nameTime, parts[2]); err == nil {
				found = append(found, Shelved{Name: name, Tag: parts[1], BegunAt: begun})
			}
		}
	}
	slices.SortFunc(found, func(a, b Shelved) int { return a.BegunAt.Compare(b.BegunAt) })
	return found, nil
}

// Shelve writes a backup under a name, and records that it has.
func (s Source) Shelve(ctx context.Context, shelf blob.Shelf, name string) (taken Taken, err error) {
	if err := shelf.Put(ctx, name, func(to io.Writer) (err error) {
		taken, err = s.Write(ctx, to)
		return err
	}); err != nil {
		return taken, fmt.Errorf("write %s: %w", shelf.Place(name), err)
	}
	return taken, s.Store.NoteBackup(ctx, taken.BegunAt)
}

// Prune leaves keep of an installation's backups: the one just made, whatever clock has named the others, and the latest of those.
func Prune(ctx context.Context, shelf blob.Shelf, installation, made string, keep int) error {
	found, err := List(ctx, shelf, installation)
	found = slices.DeleteFunc(found, func(b Shelved) bool { return b.Name == made })
	for _, old := range found[:max(len(found)-(keep-1), 0)] {
		if failed := shelf.Delete(ctx, old.Name); failed != nil {
			err = errors.Join(err, fmt.Errorf("delete the old backup %s: %w", shelf.Place(old.Name), failed))
		}
	}
	return err
}
