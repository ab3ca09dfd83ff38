// Package blob keeps the bytes of files, in a folder or in an S3 bucket.
package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
)

// ErrNotFound means that nothing is stored under the key.
var ErrNotFound = errors.New("no such blob")

// Store is a place for blobs. It is safe for concurrent use, by any number of
// processes. An error that is the store's fault has a method Outage.
type Store interface {
	// Put stores all of content durably, in place of what the key held, or changes
	// nothing. An error from content is returned as it is.
	Put(ctx context.Context, key string, content io.Reader) error
	// Open returns a reader that lasts as long as ctx.
	Open(ctx context.Context, key string) (io.ReadSeekCloser, error)
	// Delete is harmless if there is nothing to delete.
	Delete(ctx context.Context, key string) error
	// Tidy removes what processes that died in Put have left behind.
	Tidy(ctx context.Context) error
}

var keyPattern = regexp.MustCompile(`^[a-z0-9]{2,64}$`)

// checkKey lets no key name a place outside the store.
func checkKey(key string) error {
	if !keyPattern.MatchString(key) {
		return fmt.Errorf("%q is not the key of a blob", key)
	}
	return nil
}

type unavailable struct{ error }

func (u unavailable) Unwrap() error { return u.error }

// Outage tells a consumer to wait instead of counting an attempt.
func (unavailable) Outage() bool { return true }

func outage(err error) error {
	if err == nil {
		return nil
	}
	return unavailable{fmt.Errorf("the media store: %w", err)}
}

// blamingWriter tells, after a copy, a full disk from a source that broke off.
type blamingWriter struct{ io.Writer }

func (w blamingWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	return n, outage(err)
}
