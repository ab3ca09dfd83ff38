package backup

import (
	"errors"
	"io"
	"os"
)

// A spool is a private temporary file that is gone once it is closed.
type spool struct{ *os.File }

func newSpool() (spool, error) {
	file, err := os.CreateTemp("", "flowai-backup-")
	if err == nil {
		// With no name, it cannot outlive the process. Windows removes only what is closed.
		_ = os.Remove(file.Name())
	}
	return spool{file}, err
}

func (s spool) Close() error {
	defer os.Remove(s.Name())
	return s.File.Close()
}

// OpenStream is Open for a file or any other source. What is not on a disk passes through a temporary file, as an archive is read twice.
func OpenStream(source io.Reader) (a *Archive, release func(), err error) {
	if file, isFile := source.(*os.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			a, err = Open(file, info.Size())
			return a, func() {}, err
		}
	}
	kept, err := newSpool()
	if err != nil {
		return nil, nil, err
	}
	size, err := io.Copy(kept, source)
	if err == nil {
		a, err = Open(kept, size)
	}
	if err != nil {
		return nil, nil, errors.Join(err, kept.Close())
	}
	return a, func() { _ = kept.Close() }, nil
}
