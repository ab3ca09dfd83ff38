package blob

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
)

// Shelf is a folder or a bucket for a few large files, such as backups, under names that people read.
type Shelf interface {
	// Put stores all that write writes, durably and for its owner alone, or else changes nothing.
	Put(ctx context.Context, name string, write func(io.Writer) error) error
	// Open returns a reader that lasts as long as ctx.
	Open(ctx context.Context, name string) (io.ReadCloser, error)
	Names(ctx context.Context) ([]string, error)
	Delete(ctx context.Context, name string) error
	// Place says where a name is, without any secret.
	Place(name string) string
}

// NewShelf takes a URL like ExampleURL, or the path of a folder, which the first Put makes.
func NewShelf(location string, now func() time.Time) (Shelf, error) {
	if !strings.HasPrefix(location, "s3://") {
		return folderShelf{location, now}, nil
	}
	bucket, err := NewS3(location)
	return bucketShelf{bucket}, err
}

type folderShelf struct {
	path string
	now  func() time.Time
}

// partialPrefix begins the name of a file that is being written.
const partialPrefix = ".flowai-partial-"

func (f folderShelf) Place(name string) string { return filepath.Join(f.path, name) }

func (f folderShelf) Put(ctx context.Context, name string, write func(io.Writer) error) error {
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return err
	}
	f.removeAbandoned(ctx)
	file, err := os.CreateTemp(f.path, partialPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := write(file); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), f.Place(name)); err != nil {
		return err
	}
	return syncFolder(f.path)
}

// removeAbandoned frees the room that processes which died in Put have taken.
func (f folderShelf) removeAbandoned(ctx context.Context) {
	names, _ := f.Names(ctx) // Put is about to meet any fault of the folder
	for _, name := range names {
		if !strings.HasPrefix(name, partialPrefix) {
			continue
		}
		if info, err := os.Stat(f.Place(name)); err == nil && f.now().Sub(info.ModTime()) > abandonedAfter {
			_ = os.Remove(f.Place(name))
		}
	}
}

func (f folderShelf) Open(_ context.Context, name string) (io.ReadCloser, error) {
	return os.Open(f.Place(name))
}

func (f folderShelf) Names(context.Context) (names []string, err error) {
	entries, err := os.ReadDir(f.path)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, unlessMissing(err)
}

func (f folderShelf) Delete(_ context.Context, name string) error {
	return unlessMissing(os.Remove(f.Place(name)))
}

type bucketShelf struct{ *S3 }

// shelfPart is the memory that an upload takes. S3 allows 10,000 parts, so a file can have 156 GiB.
const shelfPart = 16 << 20

func (b bucketShelf) Place(name string) string { return "s3://" + b.bucket + "/" + b.name(name) }

func (b bucketShelf) Put(ctx context.Context, name string, write func(io.Writer) error) error {
	reader, writer := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := write(writer)
		// The client would take io.ErrUnexpectedEOF, which is how a lost connection reads, for the end of the file.
		if err != nil {
			writer.CloseWithError(errors.New("the file could not be written"))
		}
		_ = writer.Close()
		written <- err
	}()
	_, err := b.client.PutObject(ctx, b.bucket, b.name(name), reader, -1, minio.PutObjectOptions{ContentType: "application/octet-stream", PartSize: shelfPart})
	_ = reader.Close()
	if failed := <-written; !errors.Is(failed, io.ErrClosedPipe) {
		return cmp.Or(failed, err)
	}
	return cmp.Or(err, io.ErrClosedPipe)
}

func (b bucketShelf) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	return b.client.GetObject(ctx, b.bucket, b.name(name), minio.GetObjectOptions{})
}

func (b bucketShelf) Names(ctx context.Context) (names []string, err error) {
	prefix := strings.TrimPrefix(b.folder+"/", "/")
	for object := range b.client.ListObjectsIter(ctx, b.bucket, minio.ListObjectsOptions{Prefix: prefix}) {
		if object.Err != nil {
			return nil, object.Err
		}
		names = append(names, strings.TrimPrefix(object.Key, prefix))
	}
	return names, ctx.Err()
}

func (b bucketShelf) Delete(ctx context.Context, name string) error {
	return b.client.RemoveObject(ctx, b.bucket, b.name(name), minio.RemoveObjectOptions{})
}
