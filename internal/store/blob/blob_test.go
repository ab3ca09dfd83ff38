//go:build unix

package blob_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/flowai/flowai/internal/store/blob"
	"github.com/flowai/flowai/internal/testserver"
)

// One suite judges both stores.
func TestStores(t *testing.T) {
	t.Parallel()
	cases := map[string]func(*testing.T, blob.Store){
		"what is put can be read":              whatIsPutCanBeRead,
		"any part can be read":                 anyPartCanBeRead,
		"a failed put changes nothing":         failedPutChangesNothing,
		"puts of one key do not mix":           putsOfOneKeyDoNotMix,
		"deleting twice is harmless":           deletingTwiceIsHarmless,
		"a key cannot name a place outside it": keyCannotLeaveTheStore,
	}
	server := testserver.StartS3(t)
	for name, run := range cases {
		t.Run("folder/"+name, func(t *testing.T) { run(t, blob.NewFolder(filepath.Join(t.TempDir(), "media"), time.Now)) })
		t.Run("s3/"+name, func(t *testing.T) { run(t, openS3(t, server.NewURL())) })
	}
	t.Run("s3/folders are apart", func(t *testing.T) {
		check(t, openS3(t, server.NewURL()).Put(t.Context(), "a1", strings.NewReader("mine")))
		wantMissing(t, openS3(t, server.NewURL()), "a1")
	})
	t.Run("s3/bad settings are an outage", func(t *testing.T) {
		for _, change := range [][2]string{{"7f3a", "7f3b"}, {"/" + testserver.S3Bucket + "/", "/absent/"}} {
			s := openS3(t, strings.Replace(server.NewURL(), change[0], change[1], 1))
			_, err := s.Open(t.Context(), "a1")
			wantOutage(t, err, s.Check(t.Context()))
		}
	})
	t.Run("s3/a dead server is an outage", func(t *testing.T) {
		s := openS3(t, server.NewURL())
		check(t, s.Check(t.Context()))
		server.Kill()
		_, err := s.Open(t.Context(), "a1")
		wantOutage(t, err, s.Put(t.Context(), "a1", strings.NewReader("x")), s.Delete(t.Context(), "a1"))
	})
}

func whatIsPutCanBeRead(t *testing.T, s blob.Store) {
	wantMissing(t, s, "a1")
	for _, size := range []int{1, 0, 17<<20 + 1} {
		check(t, s.Put(t.Context(), "a1", io.MultiReader(bytes.NewReader(noise(size)))))
		check(t, s.Tidy(t.Context()))
		if got := read(t, s, "a1"); !bytes.Equal(got, noise(size)) {
			t.Errorf("put %d bytes, and read %d others", size, len(got))
		}
	}
}

func anyPartCanBeRead(t *testing.T, s blob.Store) {
	content := noise(200_000)
	check(t, s.Put(t.Context(), "a1", bytes.NewReader(content)))
	r, err := s.Open(t.Context(), "a1")
	check(t, err)
	defer r.Close()
	if size, err := r.Seek(0, io.SeekEnd); size != int64(len(content)) || err != nil {
		t.Fatalf("the size is %d, %v", size, err)
	}
	for _, offset := range []int{150_000, 0, 199_990, 7} {
		_, err := r.Seek(int64(offset), io.SeekStart)
		check(t, err)
		got := make([]byte, 10)
		if _, err := io.ReadFull(r, got); err != nil || !bytes.Equal(got, content[offset:offset+10]) {
			t.Errorf("at %d: %x, %v", offset, got, err)
		}
	}
}

func failedPutChangesNothing(t *testing.T, s blob.Store) {
	check(t, s.Put(t.Context(), "old", strings.NewReader("whole")))
	broken := errors.New("the sender left")
	for _, key := range []string{"old", "new"} {
		if err := s.Put(t.Context(), key, io.MultiReader(bytes.NewReader(noise(100_000)), iotest.ErrReader(broken))); !errors.Is(err, broken) || isOutage(err) {
			t.Errorf("the sender's failure became %v", err)
		}
	}
	wantMissing(t, s, "new")
	if got := read(t, s, "old"); string(got) != "whole" {
		t.Errorf("the old blob became %.20q", got)
	}
}

func putsOfOneKeyDoNotMix(t *testing.T, s blob.Store) {
	const size = 300_000
	var writers sync.WaitGroup
	for _, letter := range "abcd" {
		writers.Go(func() {
			if err := s.Put(t.Context(), "a1", iotest.HalfReader(strings.NewReader(strings.Repeat(string(letter), size)))); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if got := read(t, s, "a1"); len(got) != size || bytes.Count(got, got[:1]) != size {
		t.Error("the blob is none of those that were put")
	}
}

func deletingTwiceIsHarmless(t *testing.T, s blob.Store) {
	check(t, s.Delete(t.Context(), "a1"))
	check(t, errors.Join(s.Put(t.Context(), "a1", strings.NewReader("go")), s.Put(t.Context(), "ba1", strings.NewReader("stay"))))
	check(t, errors.Join(s.Delete(t.Context(), "a1"), s.Delete(t.Context(), "a1")))
	wantMissing(t, s, "a1")
	if got := read(t, s, "ba1"); string(got) != "stay" {
		t.Errorf("its neighbour became %q", got)
	}
}

func keyCannotLeaveTheStore(t *testing.T, s blob.Store) {
	for _, key := range []string{"", "a", "..", "../a1", "a/b1"} {
		if err := s.Put(t.Context(), key, strings.NewReader("x")); err == nil || isOutage(err) {
			t.Errorf("a put of %q: %v", key, err)
		}
		wantMissing(t, s, key)
	}
}

func TestAFolderThatCannotBeWrittenIsAnOutage(t *testing.T) {
	root := filepath.Join(t.TempDir(), "media")
	check(t, os.WriteFile(root, nil, 0o600))
	wantOutage(t, blob.NewFolder(root, time.Now).Put(t.Context(), "a1", strings.NewReader("x")))
}

func TestTidyRemovesOnlyWhatIsAbandoned(t *testing.T) {
	root, now := t.TempDir(), time.Now()
	s, leftover := blob.NewFolder(root, func() time.Time { return now }), filepath.Join(root, "partial", "b2-123")
	check(t, s.Put(t.Context(), "a1", strings.NewReader("whole")))
	check(t, os.WriteFile(leftover, []byte("half"), 0o600))
	for _, wantKept := range []bool{true, false} {
		check(t, s.Tidy(t.Context()))
		if _, err := os.Stat(leftover); (err == nil) != wantKept || string(read(t, s, "a1")) != "whole" {
			t.Errorf("want the partial file kept = %t: %v", wantKept, err)
		}
		now = now.Add(2 * time.Hour)
	}
}

func TestABadURLIsExplainedAndNeverQuoted(t *testing.T) {
	for url, want := range map[string]string{
		"s3://key:hunter2@host:9000/bucket/a/b?tls=false&region=sa-east-1&style=host": "",
		"s3://host/bucket":                         "access key",
		"s3://key:hunter2/x@host/bucket":           "percent-encoded",
		"s3://key:12?hunter2@host/bucket":          "access key",
		"s3://key:hunter2@host":                    "bucket's name",
		"s3://key:hunter2@host/bucket?tls=no":      "the options are",
		"s3://key:hunter2@host/bucket?hunter2=yes": "the options are",
	} {
		got := ""
		if err := blob.CheckURL(url); err != nil {
			got = err.Error()
		}
		if (got == "") != (want == "") || !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}

func openS3(t *testing.T, url string) *blob.S3 {
	t.Helper()
	s, err := blob.NewS3(url)
	check(t, err)
	return s
}

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	return content
}

func read(t *testing.T, s blob.Store, key string) []byte {
	t.Helper()
	r, err := s.Open(t.Context(), key)
	check(t, err)
	defer r.Close()
	content, err := io.ReadAll(r)
	check(t, err)
	return content
}

func wantMissing(t *testing.T, s blob.Store, key string) {
	t.Helper()
	if _, err := s.Open(t.Context(), key); !errors.Is(err, blob.ErrNotFound) {
		t.Errorf("want %q missing, got %v", key, err)
	}
}

func isOutage(err error) bool {
	var cause interface{ Outage() bool }
	return errors.As(err, &cause) && cause.Outage()
}

func wantOutage(t *testing.T, errs ...error) {
	t.Helper()
	for i, err := range errs {
		if !isOutage(err) || strings.Contains(err.Error(), "Fsecret") || strings.Contains(err.Error(), "/secret+") {
			t.Errorf("call %d: want an outage that shows no secret, got %v", i+1, err)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
