package backup

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/store/blob"
)

// writeMedia closes the snapshot first: copying can take hours, for which the database would keep every old row.
func (t *taking) writeMedia(ctx context.Context, snapshot *store.Snapshot) error {
	list, err := newSpool()
	if err != nil {
		return err
	}
	defer list.Close()
	listing := bufio.NewWriter(list)
	err = snapshot.StoredFiles(func(id string) { fmt.Fprintln(listing, id) })
	snapshot.Close()
	if err := errors.Join(err, listing.Flush()); err != nil {
		return err
	}
	if _, err := list.Seek(0, io.SeekStart); err != nil {
		return err
	}
	// Media is compressed already.
	return t.writer.part(mediaPart, zip.Store, func(to io.Writer) (count int64, err error) {
		files, listed, missing := tar.NewWriter(to), bufio.NewScanner(list), 0
		for listed.Scan() {
			if err := t.writeFile(ctx, files, listed.Text()); errors.Is(err, blob.ErrNotFound) {
				missing++
			} else if count++; err != nil {
				return 0, err
			}
		}
		if missing > 0 {
			t.warn("it lacks %d files that the database lists and the media store does not have; unless they were just erased, check FLOWAI_MEDIA_URL and FLOWAI_DATA_DIR", missing)
		}
		return count, errors.Join(listed.Err(), files.Close())
	})
}

func (t *taking) writeFile(ctx context.Context, files *tar.Writer, id string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	content, err := t.Media.Open(ctx, id)
	if err != nil {
		return err
	}
	defer content.Close()
	size, err := content.Seek(0, io.SeekEnd)
	if err == nil && size > 0 {
		_, err = content.Seek(0, io.SeekStart)
	}
	if err == nil {
		err = files.WriteHeader(&tar.Header{Name: id, Size: size, Mode: 0o600, ModTime: t.BegunAt})
	}
	if err == nil {
		_, err = io.CopyN(files, content, size)
	}
	return err
}

func (a *Archive) restoreMedia(ctx context.Context, to blob.Store) error {
	if !a.Contents().Media {
		return nil
	}
	return a.read(ctx, mediaPart, func(part io.Reader) error {
		for files := tar.NewReader(part); ; {
			header, err := files.Next()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err == nil {
				err = to.Put(ctx, header.Name, files) // it takes no name that leads elsewhere
			}
			if err != nil {
				return err
			}
		}
	})
}
