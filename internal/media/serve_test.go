//go:build unix

package media

import (
	"fmt"
	"io"
	"math/rand/v2"
	"mime"
	"net/http"
	"net/http/httptest"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/store/blob"
	"github.com/flowai/flowai/internal/testserver"
)

func (f *fixture) get(path string) *httptest.ResponseRecorder {
	e, answer := echo.New(), httptest.NewRecorder()
	f.Routes(e)
	e.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
	return answer
}

func TestALinkServesOneFileForAWhile(t *testing.T) {
	f := newFixture(t, sqliteURL(t))
	mine, other := f.save(store.File{}, "mine"), f.save(store.File{}, "other")
	link := f.Link(mine, time.Hour)
	if got := f.get(link); got.Code != http.StatusOK || got.Body.String() != "mine" {
		t.Errorf("got %d %s", got.Code, got.Body)
	}
	foreign := newFixture(t, sqliteURL(t)).Link(mine, time.Hour)
	for _, forged := range []string{"/media/" + mine, strings.Replace(link, mine, other, 1), strings.Replace(link, "expires=", "expires=9", 1), foreign} {
		if got := f.get(forged); got.Code != http.StatusForbidden {
			t.Errorf("%s: %d", forged, got.Code)
		}
	}
	lasting := f.Link(mine, 48*time.Hour)
	f.sweepAfter(25 * time.Hour)
	if got := f.get(link); got.Code != http.StatusForbidden || !strings.Contains(got.Body.String(), "expired") {
		t.Errorf("a day later: %d %s", got.Code, got.Body)
	}
	if got := f.get(lasting); got.Code != http.StatusGone {
		t.Errorf("an erased file: %d", got.Code)
	}
}

func TestNoFileIsServedAsActiveContent(t *testing.T) {
	f := newFixture(t, sqliteURL(t))
	const name, bare = `exame "ç"; x=<b>.html`, "attachment application/octet-stream"
	for declared, want := range map[string]string{
		"image/png": "inline image/png", "audio/ogg; codecs=opus": "inline audio/ogg", "application/pdf": "attachment application/pdf",
		"text/html": bare, "image/svg+xml": bare, "text/javascript": bare, "text/css": bare, "image/png, text/html": bare, "": bare,
	} {
		header := f.get(f.Link(f.save(store.File{MimeType: declared, Filename: name + "\r\n\u202e"}, "<script>alert(1)</script>"), time.Hour)).Header()
		disposition, parameters, _ := mime.ParseMediaType(header.Get("Content-Disposition"))
		if got := disposition + " " + header.Get("Content-Type"); got != want || parameters["filename"] != name {
			t.Errorf("%q is served as %q, named %q; want %q", declared, got, parameters["filename"], want)
		}
		if header.Get("X-Content-Type-Options") != "nosniff" || !strings.HasSuffix(header.Get("Content-Security-Policy"), "; sandbox") {
			t.Errorf("%q has the headers %v", declared, header)
		}
	}
}

func TestAnUploadOutlastsTheServersReadTimeout(t *testing.T) {
	const readTimeout = 200 * time.Millisecond
	source, sender := io.Pipe()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.AfterFunc(2*readTimeout, func() {
			_, _ = io.WriteString(sender, "late")
			_ = sender.Close()
		})
		body, err := io.ReadAll(RequestBody(w, r))
		fmt.Fprintf(w, "%s %v", body, err)
	}))
	server.Config.ReadTimeout = readTimeout
	server.Start()
	defer server.Close()
	response, err := server.Client().Post(server.URL, "text/plain", io.MultiReader(strings.NewReader("early "), source))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if got, _ := io.ReadAll(response.Body); string(got) != "early late <nil>" {
		t.Errorf("the server read %s", got)
	}
}

// BenchmarkUploadAndDownload sends a file of unknown size over HTTP and reads it
// back. heap-MB is the most that client and server held, garbage included.
func BenchmarkUploadAndDownload(b *testing.B) {
	f := newFixture(b, sqliteURL(b))
	bucket, err := blob.NewS3(testserver.StartS3(b).NewURL())
	f.must(err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file, err := f.Save(r.Context(), store.File{}, RequestBody(w, r), MaxBytes)
		if err == nil {
			err = f.Serve(w, r, file.ID)
		}
		if err != nil || f.blobs.Delete(b.Context(), file.ID) != nil {
			b.Error("the file was not stored, served and deleted:", err)
		}
	}))
	defer server.Close()
	for name, blobs := range map[string]blob.Store{"folder": f.blobs, "s3": bucket} {
		for _, size := range []int64{1 << 20, 10 << 20, MaxBytes} {
			b.Run(fmt.Sprintf("%s/%dMB", name, size>>20), func(b *testing.B) {
				f.blobs = blobs
				b.SetBytes(size)
				defer watchHeap(b)()
				for b.Loop() {
					response, err := server.Client().Post(server.URL, "video/mp4", io.LimitReader(rand.NewChaCha8([32]byte{}), size))
					if err != nil {
						b.Fatal(err)
					}
					got, err := io.Copy(io.Discard, response.Body)
					if _ = response.Body.Close(); got != size || err != nil {
						b.Fatalf("read %d bytes: %v", got, err)
					}
				}
			})
		}
	}
}

// watchHeap samples the heap until the returned function reports its peak.
func watchHeap(b *testing.B) (report func()) {
	runtime.GC()
	stop, result := make(chan struct{}), make(chan uint64)
	go func() {
		sample, peak := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}, uint64(0)
		for tick := time.Tick(time.Millisecond); ; {
			metrics.Read(sample)
			peak = max(peak, sample[0].Value.Uint64())
			select {
			case <-tick:
			case <-stop:
				result <- peak
				return
			}
		}
	}()
	return func() {
		close(stop)
		b.ReportMetric(float64(<-result)/(1<<20), "heap-MB")
	}
}
