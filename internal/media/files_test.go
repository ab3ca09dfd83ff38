//go:build unix

package media

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/store/blob"
	"github.com/flowai/flowai/internal/testserver"
)

type fixture struct {
	*Files
	t     testing.TB
	clock time.Time
}

func sqliteURL(t testing.TB) string { return "sqlite://" + filepath.Join(t.TempDir(), "flowai.db") }

func newFixture(t testing.TB, databaseURL string) *fixture {
	f := &fixture{t: t, clock: time.Date(2027, 3, 9, 12, 0, 0, 0, time.UTC)}
	now := func() time.Time { return f.clock }
	records, err := store.Open(t.Context(), store.Options{URL: databaseURL, Key: make([]byte, 32), Now: now})
	f.must(err)
	t.Cleanup(func() { _ = records.Close() })
	f.Files, err = New(t.Context(), records, blob.NewFolder(t.TempDir(), time.Now), now)
	f.must(err)
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) save(file store.File, content string) string {
	f.t.Helper()
	file, err := f.Save(f.t.Context(), file, strings.NewReader(content), MaxBytes)
	f.must(err)
	return file.ID
}

func (f *fixture) sweepAfter(d time.Duration) {
	f.t.Helper()
	f.clock = f.clock.Add(d)
	f.must(errors.Join(f.expire(f.t.Context()), f.erase(f.t.Context())))
}

func (f *fixture) expect(id, status string, hasBytes bool) store.File {
	f.t.Helper()
	file, err := f.Describe(f.t.Context(), id)
	f.must(err)
	content, err := f.blobs.Open(f.t.Context(), id)
	if err == nil {
		f.must(content.Close())
	}
	if file.Status != status || (err == nil) != hasBytes {
		f.t.Errorf("the file is %s, and opening its bytes gives %v; want %s, with bytes = %t", file.Status, err, status, hasBytes)
	}
	return file
}

func TestFilesOnBothDatabases(t *testing.T) {
	postgres := testserver.StartPostgres(t)
	for name, run := range map[string]func(*fixture){
		"a file is saved up to the limit":               savedUpToTheLimit,
		"only unused uploads expire":                    onlyUnusedUploadsExpire,
		"uploads that a flow names are kept":            uploadsThatAFlowNamesAreKept,
		"a file erased while it arrives stays erased":   erasedWhileItArrives,
		"a lost file says why, and can still arrive":    lostFileCanStillArrive,
		"a file that resists deletion shields no other": resistingFileShieldsNoOther,
	} {
		t.Run("sqlite/"+name, func(t *testing.T) { run(newFixture(t, sqliteURL(t))) })
		t.Run("postgres/"+name, func(t *testing.T) { run(newFixture(t, postgres.NewDatabase(t))) })
	}
}

func savedUpToTheLimit(f *fixture) {
	ctx := f.t.Context()
	saved, err := f.Save(ctx, store.File{MimeType: "Audio/OGG;codecs=opus", Filename: "..\\a/olá\x00\r\n.ogg"}, strings.NewReader("12345"), 5)
	f.must(err)
	file, content, err := f.Open(ctx, saved.ID)
	f.must(err)
	defer content.Close()
	if got, _ := io.ReadAll(content); string(got) != "12345" || file.Size != 5 || file.MimeType != "audio/ogg; codecs=opus" || file.Filename != "olá.ogg" {
		f.t.Errorf("read %q from %+v", got, file)
	}
	if _, err := f.Save(ctx, store.File{}, strings.NewReader("123456"), 5); !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "5 bytes") {
		f.t.Errorf("one byte too many: %v", err)
	}
	if _, err := f.Save(ctx, store.File{}, iotest.ErrReader(io.ErrUnexpectedEOF), 5); !errors.Is(err, ErrBrokenOff) {
		f.t.Errorf("half a file: %v", err)
	}
	if _, _, err := f.Open(ctx, "../\x00\xff"); !errors.Is(err, store.ErrNotFound) {
		f.t.Errorf("an unknown id: %v", err)
	}
}

func onlyUnusedUploadsExpire(f *fixture) {
	used, unused := f.save(store.File{ChatID: "chat"}, "x"), f.save(store.File{Filename: "exam.pdf"}, "x")
	f.sweepAfter(23 * time.Hour)
	f.expect(unused, store.FileStored, true)
	f.sweepAfter(2 * time.Hour)
	if file := f.expect(unused, store.FileErased, false); file.Filename != "" {
		f.t.Errorf("the name %q is kept", file.Filename)
	}
	if _, _, err := f.Open(f.t.Context(), unused); !errors.Is(err, ErrGone) || !strings.Contains(err.Error(), "within a day") {
		f.t.Errorf("opening it: %v", err)
	}
	f.sweepAfter(expiredMemory)
	if _, err := f.Describe(f.t.Context(), unused); !errors.Is(err, store.ErrNotFound) {
		f.t.Errorf("a month later: %v", err)
	}
	f.expect(used, store.FileStored, true)
}

func uploadsThatAFlowNamesAreKept(f *fixture) {
	ctx := f.t.Context()
	drafted, published, unused := f.save(store.File{}, "x"), f.save(store.File{}, "x"), f.save(store.File{}, "x")
	sending := func(id string) string {
		return `{"start": "a", "blocks": {"a": {"actions": [{"send": {"media": {"kind": "image", "fileId": "` + id + `"}}}]}}}`
	}
	_, err := f.records.SaveDraft(ctx, store.FlowDraft{Name: "menu", Spec: sending(drafted)})
	f.must(err)
	for _, id := range []string{published, "another"} {
		version, _ := resource.ParseFlow("prices", []byte(sending(id)))
		_, err = f.records.Apply(ctx, []resource.Document{{Resource: version}}, false)
		f.must(err)
	}
	f.sweepAfter(25 * time.Hour)
	f.expect(drafted, store.FileStored, true)
	f.expect(published, store.FileStored, true)
	f.expect(unused, store.FileErased, false)
}

// during is an empty reader that does something when it is read.
type during func()

func (do during) Read([]byte) (int, error) { do(); return 0, io.EOF }

func erasedWhileItArrives(f *fixture) {
	ctx := f.t.Context()
	file, err := f.records.BeginFile(ctx, "image/png", "")
	f.must(err)
	f.must(f.Receive(ctx, file, "", io.MultiReader(strings.NewReader("half"), during(func() { f.sweepAfter(25 * time.Hour) }))))
	f.must(f.GiveUp(ctx, file.ID, "too late"))
	f.expect(file.ID, store.FileErased, false)

	// This is what a process leaves if it dies before it learns of the erasure.
	f.must(f.blobs.Put(ctx, file.ID, strings.NewReader("whole")))
	if _, awaited, err := f.Awaited(ctx, file.ID); awaited || err != nil {
		f.t.Errorf("awaited = %t, %v", awaited, err)
	}
	f.expect(file.ID, store.FileErased, false)
}

func lostFileCanStillArrive(f *fixture) {
	ctx := f.t.Context()
	file, err := f.records.BeginFile(ctx, "", "")
	f.must(err)
	if _, _, err := f.Open(ctx, file.ID); !errors.Is(err, ErrNotYet) {
		f.t.Errorf("while it is pending: %v", err)
	}
	f.must(f.GiveUp(ctx, file.ID, "HTTP 404"))
	if _, _, err := f.Open(ctx, file.ID); !errors.Is(err, ErrGone) || !strings.Contains(err.Error(), "HTTP 404") {
		f.t.Errorf("once it is lost: %v", err)
	}
	f.must(errors.Join(f.Receive(ctx, file, "video/mp4", strings.NewReader("film")), f.GiveUp(ctx, file.ID, "a slower process")))
	if file = f.expect(file.ID, store.FileStored, true); file.MimeType != "video/mp4" || file.Error != "" {
		f.t.Errorf("got %+v", file)
	}
}

type stubborn struct {
	blob.Store
	key string
}

func (s stubborn) Delete(ctx context.Context, key string) error {
	if key == s.key {
		return errors.New("locked")
	}
	return s.Store.Delete(ctx, key)
}

func resistingFileShieldsNoOther(f *fixture) {
	first, blobs := f.save(store.File{}, "x"), f.blobs
	f.clock = f.clock.Add(time.Second)
	second := f.save(store.File{}, "x")
	f.blobs, f.clock = stubborn{blobs, first}, f.clock.Add(25*time.Hour)
	f.must(f.expire(f.t.Context()))
	if err := f.erase(f.t.Context()); err == nil {
		f.t.Error("the failure is not reported")
	}
	f.expect(first, store.FileErasing, true)
	f.expect(second, store.FileErased, false)
	f.blobs = blobs
	f.sweepAfter(0)
	f.expect(first, store.FileErased, false)
}
