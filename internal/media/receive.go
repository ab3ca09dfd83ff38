package media

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/flowai/flowai/internal/store"
)

// Awaited returns the record of a file, and whether it still lacks its bytes. A
// lost file does, so that a download that is asked for again can still save it.
func (f *Files) Awaited(ctx context.Context, id string) (file store.File, awaited bool, err error) {
	file, err = f.Describe(ctx, id)
	if errors.Is(err, store.ErrNotFound) || file.Status == store.FileErasing || file.Status == store.FileErased {
		// A process may have died between storing the bytes and learning of the erasure.
		return file, false, f.blobs.Delete(ctx, id)
	}
	return file, err == nil && file.Status != store.FileStored, err
}

// Receive stores the bytes of an awaited file, unless it is erased meanwhile.
// mimeType counts only if the message named none.
func (f *Files) Receive(ctx context.Context, file store.File, mimeType string, content io.Reader) error {
	if file.MimeType == unknownType {
		file.MimeType = ""
	}
	file.MimeType = cleanType(cmp.Or(file.MimeType, mimeType))
	if _, err := f.fill(ctx, file, content, MaxBytes); !errors.Is(err, ErrGone) {
		return err
	}
	return nil
}

// GiveUp marks an awaited file as lost.
func (f *Files) GiveUp(ctx context.Context, id, reason string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return f.records.MarkFileLost(ctx, id, reason)
}
