package blob

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// abandonedAfter is far longer than any writer waits for its source.
const abandonedAfter = time.Hour

// Folder is a Store on a disk. Nothing is created until the first Put.
type Folder struct {
	root string
	now  func() time.Time
}

// NewFolder returns the store at a path.
func NewFolder(root string, now func() time.Time) *Folder { return &Folder{root: root, now: now} }

// path spreads blobs by the end of the key, since ids begin with the time.
func (f *Folder) path(key string) string { return filepath.Join(f.root, key[len(key)-2:], key) }

func (f *Folder) partial() string { return filepath.Join(f.root, "partial") }

// Put implements Store. The blob gets its name only once it is whole and on the disk.
func (f *Folder) Put(_ context.Context, key string, content io.Reader) error {
	if err := checkKey(key); err != nil {
		return err
	}
	shelf := filepath.Dir(f.path(key))
	if err := errors.Join(os.MkdirAll(f.partial(), 0o700), os.MkdirAll(shelf, 0o700)); err != nil {
		return outage(err)
	}
	file, err := os.CreateTemp(f.partial(), key+"-")
	if err != nil {
		return outage(err)
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := io.Copy(blamingWriter{file}, content); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return outage(err)
	}
	if err := os.Rename(file.Name(), f.path(key)); err != nil {
		return outage(err)
	}
	// The folders above may be new too.
	return outage(errors.Join(syncFolder(shelf), syncFolder(f.root), syncFolder(filepath.Dir(f.root))))
}

// Open implements Store.
func (f *Folder) Open(_ context.Context, key string) (io.ReadSeekCloser, error) {
	if checkKey(key) != nil {
		return nil, ErrNotFound
	}
	file, err := os.Open(f.path(key))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, ErrNotFound
	case err != nil:
		return nil, outage(err)
	}
	return file, nil
}

// Delete implements Store.
func (f *Folder) Delete(_ context.Context, key string) error {
	if checkKey(key) != nil {
		return nil
	}
	err := os.Remove(f.path(key))
	if err == nil {
		err = syncFolder(filepath.Dir(f.path(key)))
	}
	return outage(unlessMissing(err))
}

// Tidy implements Store.
func (f *Folder) Tidy(context.Context) error {
	entries, err := os.ReadDir(f.partial())
	failures := []error{unlessMissing(err)}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && f.now().Sub(info.ModTime()) > abandonedAfter {
			failures = append(failures, unlessMissing(os.Remove(filepath.Join(f.partial(), entry.Name()))))
		}
	}
	return outage(errors.Join(failures...))
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// syncFolder makes a change of a folder's entries survive a power cut. Windows has no such call.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
