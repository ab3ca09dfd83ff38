package sheet

import (
	"errors"
	"io"
	"io/fs"
	"os"
)

// Upload is a list in a temporary file.
type Upload struct{ File *os.File }

// Spool copies a request's body to a temporary file. size is the length that
// the request declares, or -1. A body past MaxBytes, or cut short, is an [*Error].
func Spool(body io.Reader, size int64) (Upload, error) {
	if size > MaxBytes {
		return Upload{}, errTooLarge()
	}
	file, err := os.CreateTemp("", "flowai-list-")
	if err != nil {
		return Upload{}, err
	}
	upload := Upload{file}
	copied, err := io.Copy(file, io.LimitReader(body, MaxBytes+1))
	_, isOurs := errors.AsType[*fs.PathError](err)
	switch {
	case err != nil && !isOurs:
		err = refuse(Incomplete, "the file did not arrive whole; send it again")
	case copied > MaxBytes:
		err = errTooLarge()
	}
	if err != nil {
		_ = upload.Close() // the first error says more
		return Upload{}, err
	}
	return upload, nil
}

// Close removes the file.
func (u Upload) Close() error { return errors.Join(u.File.Close(), os.Remove(u.File.Name())) }
