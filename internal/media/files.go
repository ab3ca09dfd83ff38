// Package media keeps the files that customers and the business send each other.
// A file is streamed, and never held whole in memory.
package media

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/store/blob"
)

// MaxBytes is the size of the largest file that any channel carries.
const MaxBytes = 100 << 20

// callTimeout bounds each short call to the database or the blob store, since a transfer as a whole has no deadline.
const callTimeout = 15 * time.Second

// Errors that callers explain to people.
var (
	ErrTooLarge = errors.New("the file is too large")
	// ErrBrokenOff means that the sender's bytes stopped before their end.
	ErrBrokenOff = errors.New("the transfer broke off")
	// ErrNotYet means that the file is still being downloaded.
	ErrNotYet = errors.New("the file has not arrived yet")
	// ErrGone means that the file is lost or erased.
	ErrGone = errors.New("the file is gone")
)

// Files is the installation's media. It is safe for concurrent use.
type Files struct {
	records *store.Store
	blobs   blob.Store
	linkKey []byte
	now     func() time.Time
}

// New returns the media whose records and bytes are in these stores.
func New(ctx context.Context, records *store.Store, blobs blob.Store, now func() time.Time) (*Files, error) {
	key, err := records.SigningKey(ctx, "media-links")
	if err != nil {
		return nil, fmt.Errorf("read the key that signs links to files: %w", err)
	}
	return &Files{records: records, blobs: blobs, linkKey: key, now: now}, nil
}

// Save stores up to limit bytes as a new file. Of file it reads ChatID, UploaderID, MimeType and Filename.
// A file that is saved with no chat is erased after a day, unless a message has used it by then.
// The sender is to blame only for ErrTooLarge and ErrBrokenOff.
func (f *Files) Save(ctx context.Context, file store.File, content io.Reader, limit int64) (store.File, error) {
	bounded, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	saved, err := f.records.BeginFile(bounded, cleanType(file.MimeType), cleanName(file.Filename))
	if err != nil {
		return store.File{}, err
	}
	saved.ChatID, saved.UploaderID = file.ChatID, file.UploaderID
	return f.fill(ctx, saved, content, limit)
}

// fill stores the bytes of a file that has a record. It returns ErrGone if the file was erased meanwhile.
func (f *Files) fill(ctx context.Context, file store.File, content io.Reader, limit int64) (store.File, error) {
	measured := &measuredReader{source: content, limit: limit}
	if err := f.blobs.Put(ctx, file.ID, measured); err != nil {
		return store.File{}, err
	}
	file.Size, file.Status, file.Error = measured.size, store.FileStored, ""

	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	wanted, err := f.records.MarkFileStored(ctx, file)
	if err == nil && !wanted {
		// The sweeper may have been and gone before the bytes were there.
		err = cmp.Or(f.blobs.Delete(ctx, file.ID), ErrGone)
	}
	if err != nil {
		return store.File{}, err
	}
	return file, nil
}

// Describe returns a file's record, or store.ErrNotFound.
func (f *Files) Describe(ctx context.Context, id string) (store.File, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return f.records.File(ctx, id)
}

// Open returns a stored file, or ErrNotYet, ErrGone or store.ErrNotFound. The reader lasts as long as ctx.
func (f *Files) Open(ctx context.Context, id string) (store.File, io.ReadSeekCloser, error) {
	file, err := f.Describe(ctx, id)
	switch {
	case err != nil:
		return file, nil, err
	case file.Status == store.FilePending:
		return file, nil, ErrNotYet
	case file.Status != store.FileStored:
		return file, nil, fmt.Errorf("%w: %s", ErrGone, cmp.Or(file.Error, "it was erased"))
	}
	content, err := f.blobs.Open(ctx, id)
	if errors.Is(err, blob.ErrNotFound) {
		err = fmt.Errorf("%w: it is not in the media store, which all processes must share", ErrGone)
	}
	return file, content, err
}

// measuredReader counts what passes, and fails rather than pass more than limit.
type measuredReader struct {
	source      io.Reader
	size, limit int64
}

func (m *measuredReader) Read(p []byte) (int, error) {
	n, err := m.source.Read(p)
	if m.size += int64(n); m.size > m.limit {
		return 0, TooLarge(m.limit)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return n, fmt.Errorf("%w: %w", ErrBrokenOff, err)
	}
	return n, err
}

// TooLarge is ErrTooLarge with the limit spelled out.
func TooLarge(limit int64) error {
	if limit%(1<<20) == 0 {
		return fmt.Errorf("%w: the limit is %d MB", ErrTooLarge, limit>>20)
	}
	return fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, limit)
}
