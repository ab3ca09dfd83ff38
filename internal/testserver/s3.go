//go:build unix

package testserver

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

const (
	s3Key = "flowai"
	// S3Secret has the symbols that Amazon's have, which a URL must encode.
	S3Secret = "s3/secret+7f3a"
)

// S3 is SeaweedFS's S3 gateway, with the methods Kill, Start, Freeze and Thaw.
type S3 struct {
	server
	addr   string
	client *minio.Client
}

// StartS3 starts a server that has one empty bucket, and checks signatures.
func StartS3(t testing.TB) *S3 {
	t.Helper()
	s := &S3{addr: FreeAddr(t)}
	_, port, _ := net.SplitHostPort(s.addr)
	s.server = server{t: t, dir: t.TempDir(), answers: s.stores, argv: []string{
		findBinary(t, []string{"weed"}, toolsFolder(), "/opt/homebrew/bin", "/usr/local/bin"), "-logtostderr", "server",
		"-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none",
		"-master.volumeSizeLimitMB=512", "-volume.max=16", "-volume.minFreeSpace=0", "-filer.localSocket=filer.sock",
		"-s3", "-s3.ip.bind=127.0.0.1", "-s3.port=" + port, "-s3.port.iceberg=0", "-s3.config=s3.json", "-s3.localSocket=s3.sock",
	}}
	for _, flag := range []string{"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc", "s3.port.grpc"} {
		_, port, _ := net.SplitHostPort(FreeAddr(t))
		s.argv = append(s.argv, "-"+flag+"="+port)
	}
	identities := fmt.Sprintf(`{"identities": [{"name": "tests", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin", "Read", "Write", "List"]}]}`, s3Key, S3Secret)
	err := os.WriteFile(filepath.Join(s.dir, "s3.json"), []byte(identities), 0o600)
	if err == nil {
		s.client, err = minio.New(s.addr, &minio.Options{Creds: credentials.NewStaticV4(s3Key, S3Secret, ""), Region: "us-east-1", MaxRetries: 1})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Kill)
	s.Start()
	return s
}

// S3Bucket is the server's bucket.
const S3Bucket = "media"

// NewURL returns the FLOWAI_MEDIA_URL of an empty folder in the bucket.
func (s *S3) NewURL() string {
	return fmt.Sprintf("s3://%s@%s/%s/%s?tls=false", url.UserPassword(s3Key, S3Secret), s.addr, S3Bucket, strings.ToLower(rand.Text()))
}

// stores writes an object, since the gateway answers before the volume behind it does.
func (s *S3) stores() bool {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	_ = s.client.MakeBucket(ctx, S3Bucket, minio.MakeBucketOptions{}) // after a restart it exists
	const probe = "ready"
	_, err := s.client.PutObject(ctx, S3Bucket, probe, strings.NewReader(probe), int64(len(probe)), minio.PutObjectOptions{})
	return err == nil
}

// toolsFolder is where `make test` puts what no package manager has.
func toolsFolder() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return filepath.Join(folder, ".tools", "bin")
}
