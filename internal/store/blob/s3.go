package blob

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// stallTimeout is how long a connection to the server may carry nothing.
const stallTimeout = 30 * time.Second

// S3 is a Store in a bucket of any S3-compatible server.
type S3 struct {
	client         *minio.Client
	bucket, folder string
}

// NewS3 returns the store at a URL like ExampleURL. It does not connect yet.
func NewS3(url string) (*S3, error) {
	l, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	transport, err := minio.DefaultTransport(!l.plainHTTP)
	if err != nil {
		return nil, err
	}
	transport.IdleConnTimeout = stallTimeout / 2
	transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: stallTimeout}).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return steadyConn{conn}, nil
	}
	client, err := minio.New(l.host, &minio.Options{
		Creds: credentials.NewStaticV4(l.key, l.secret, ""), Secure: !l.plainHTTP, Region: l.region, BucketLookup: l.style,
		Transport: transport, MaxRetries: 2, // longer outages are the caller's to wait out
	})
	if err != nil {
		return nil, errors.New("the host is not a valid name or address")
	}
	return &S3{client: client, bucket: l.bucket, folder: l.folder}, nil
}

func (s *S3) name(key string) string { return path.Join(s.folder, key) }

// Check reports whether the server answers, takes the credentials and has the bucket.
func (s *S3) Check(ctx context.Context) error {
	exists, err := s.client.BucketExists(ctx, s.bucket)
	if err == nil && !exists {
		err = fmt.Errorf("there is no bucket %q; create it", s.bucket)
	}
	return outage(err)
}

// Put implements Store. S3 must be told a size first, so content passes through
// a temporary file. A multipart upload would instead hold 5 MB of memory for
// each slow sender, and leave its parts in the bucket after a crash.
func (s *S3) Put(ctx context.Context, key string, content io.Reader) error {
	if err := checkKey(key); err != nil {
		return err
	}
	spool, err := os.CreateTemp("", "flowai-upload-")
	if err != nil {
		return outage(err)
	}
	// With no name, it cannot outlive the process. Windows removes only what is closed.
	if os.Remove(spool.Name()) != nil {
		defer os.Remove(spool.Name())
	}
	defer spool.Close()
	size, err := io.Copy(blamingWriter{spool}, content)
	if err != nil {
		return err
	}
	// Whatever the file is, nobody who reaches the bucket directly is told to run it.
	_, err = s.client.PutObject(ctx, s.bucket, s.name(key), io.NewSectionReader(spool, 0, size), size,
		minio.PutObjectOptions{ContentType: "application/octet-stream", DisableMultipart: true})
	return outage(err)
}

// Open implements Store.
func (s *S3) Open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	if checkKey(key) != nil {
		return nil, ErrNotFound
	}
	object, err := s.client.GetObject(ctx, s.bucket, s.name(key), minio.GetObjectOptions{})
	if err != nil {
		return nil, outage(err)
	}
	if _, err = object.Stat(); err == nil {
		return blamingObject{object}, nil
	}
	_ = object.Close()
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		// A missing bucket gives the same answer, and is no reason to call a file gone.
		return nil, cmp.Or(s.Check(ctx), ErrNotFound)
	}
	return nil, outage(err)
}

// Delete implements Store.
func (s *S3) Delete(ctx context.Context, key string) error {
	if checkKey(key) != nil {
		return nil
	}
	return outage(s.client.RemoveObject(ctx, s.bucket, s.name(key), minio.RemoveObjectOptions{}))
}

// Tidy implements Store. A Put that dies leaves nothing.
func (*S3) Tidy(context.Context) error { return nil }

// blamingObject makes an outage of a read that the server cuts short.
type blamingObject struct{ io.ReadSeekCloser }

func (o blamingObject) Read(p []byte) (int, error) {
	n, err := o.ReadSeekCloser.Read(p)
	if errors.Is(err, io.EOF) {
		return n, err
	}
	return n, outage(err)
}

// steadyConn fails when the server has been silent for long, however long a transfer takes.
type steadyConn struct{ net.Conn }

func (c steadyConn) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(stallTimeout))
	return c.Conn.Read(p)
}

func (c steadyConn) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(stallTimeout))
	return c.Conn.Write(p)
}
