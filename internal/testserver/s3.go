//go:build unix

package testserver

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	s3Key = "flowai"
	// S3Secret has the symbols that Amazon's have, which a URL must encode.
	S3Secret = "s3/secret+7f3a"
)

// S3 is SeaweedFS's S3 gateway, with the methods Kill, Start, Freeze and Thaw.
type S3 struct {
	server
	addr, filerAddr string
}

// StartS3 starts a server that has one empty bucket, and checks signatures.
func StartS3(t testing.TB) *S3 {
	t.Helper()
	s := &S3{addr: FreeAddr(t), filerAddr: FreeAddr(t)}
	_, port, _ := net.SplitHostPort(s.addr)
	_, filerPort, _ := net.SplitHostPort(s.filerAddr)
	s.server = server{t: t, dir: t.TempDir(), answers: s.stores, argv: []string{
		findBinary(t, []string{"weed"}, toolsFolder(), "/opt/homebrew/bin", "/usr/local/bin"), "-logtostderr", "server",
		"-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none",
		"-master.volumeSizeLimitMB=512", "-volume.max=16", "-volume.minFreeSpace=0", "-filer.localSocket=filer.sock", "-filer.port=" + filerPort,
		"-s3", "-s3.ip.bind=127.0.0.1", "-s3.port=" + port, "-s3.port.iceberg=0", "-s3.config=s3.json", "-s3.localSocket=s3.sock",
	}}
	for _, flag := range []string{"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port.grpc", "s3.port.grpc"} {
		_, port, _ := net.SplitHostPort(FreeAddr(t))
		s.argv = append(s.argv, "-"+flag+"="+port)
	}
	identities := fmt.Sprintf(`{"identities": [{"name": "tests", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin", "Read", "Write", "List"]}]}`, s3Key, S3Secret)
	if err := os.WriteFile(filepath.Join(s.dir, "s3.json"), []byte(identities), 0o600); err != nil {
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

// stores writes a file, since the gateway answers before the volume behind it does. That also makes the bucket.
// It goes through the filer, which needs no signature: an S3 client would be compiled into every test.
func (s *S3) stores() bool {
	answers := func(method, target, body string, want int) bool {
		request, err := http.NewRequestWithContext(s.t.Context(), method, target, strings.NewReader(body))
		if err != nil {
			return false
		}
		response, err := (&http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}).Do(request)
		return err == nil && response.Body.Close() == nil && response.StatusCode == want
	}
	return answers(http.MethodGet, "http://"+s.addr+"/"+S3Bucket, "", http.StatusForbidden) &&
		answers(http.MethodPut, "http://"+s.filerAddr+"/buckets/"+S3Bucket+"/ready", "ready", http.StatusCreated)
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
