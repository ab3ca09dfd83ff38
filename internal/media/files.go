// Package media keeps the files that customers and the business send each other.
// A file is streamed, and never held whole in memory.
package media

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/flowai/flowai/internal/store"
)

// Errors that callers explain to people.
var (
	ErrTooLarge = errors.New("the file is too large")
	// ErrNotYet means that the file is still being downloaded.
	ErrNotYet = errors.New("the file has not arrived yet")
	// ErrGone means that the file is lost or erased.
	ErrGone = errors.New("the file is gone")
)

// Files is the installation's media. It is safe for concurrent use.
type Files struct{}

// Save stores up to limit bytes as a new file. Of file it reads ChatID, MimeType and Filename.
func (f *Files) Save(ctx context.Context, file store.File, content io.Reader, limit int64) (store.File, error) {
	return file, errors.ErrUnsupported
}

// Describe returns a file's record, or store.ErrNotFound.
func (f *Files) Describe(ctx context.Context, id string) (store.File, error) {
	return store.File{}, errors.ErrUnsupported
}

// Open returns a stored file, or ErrNotYet, ErrGone or store.ErrNotFound.
func (f *Files) Open(ctx context.Context, id string) (store.File, io.ReadSeekCloser, error) {
	return store.File{}, nil, errors.ErrUnsupported
}

// Link is a path, to go after the installation's URL, at which anybody can read a file for a while.
func (f *Files) Link(id string, lifetime time.Duration) string { return "" }
