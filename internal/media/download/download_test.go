package download

import (
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/store/blob"
)

const token, photo = "token-41be", "the bytes of a photo"

type fixture struct {
	Downloader
	t       *testing.T
	records *store.Store
	files   *media.Files
	folder  string
	meta    *sandbox.Sandbox
	// waited moves the downloader's clock.
	waited time.Duration
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, folder: filepath.Join(t.TempDir(), "media")}
	var err error
	f.records, err = store.Open(t.Context(), store.Options{URL: "sqlite://" + filepath.Join(t.TempDir(), "db"), Key: make([]byte, 32), Now: time.Now})
	f.must(err)
	t.Cleanup(func() { _ = f.records.Close() })
	f.files, err = media.New(t.Context(), f.records, blob.NewFolder(f.folder, time.Now), time.Now)
	f.must(err)
	f.meta = sandbox.New(sandbox.Options{Numbers: func() []sandbox.Number {
		return []sandbox.Number{{Channel: "shop", PhoneNumberID: "1", AccessToken: token}}
	}})
	graph := f.serve(f.meta.ServeHTTP)
	t.Cleanup(f.meta.Close)
	f.Downloader = Downloader{
		Files: f.files, Channels: f, Graph: meta.NewGraph(graph), Client: NewClient(graph),
		Log: zap.NewNop(), Now: func() time.Time { return time.Now().Add(f.waited) },
	}
	return f
}

func (f *fixture) Channel(_ context.Context, name string) (*resource.Channel, error) {
	if name != "shop" {
		return nil, catalog.ErrUnknown
	}
	return &resource.Channel{AccessToken: resource.NewSecret(token)}, nil
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) serve(handler http.HandlerFunc) (url string) {
	server := httptest.NewServer(handler)
	f.t.Cleanup(server.Close)
	return server.URL
}

func (f *fixture) whatsAppPhoto() event.Media {
	message, err := f.meta.Chat("shop", sandbox.Customer{}).Attach(sandbox.Attachment{Kind: "image", MimeType: "image/png", Content: []byte(photo)})
	f.must(err)
	return event.Media{Channel: "shop", ProviderID: message.Object["image"].(map[string]any)["id"].(string)}
}

// expect delivers an event until it is finished, calling pause in place of each wait.
// The file must then be the photo, or be lost for a reason that has lostFor in it.
func (f *fixture) expect(e event.Media, pause func(), attempts int, lostFor string) {
	f.t.Helper()
	file, err := f.records.BeginFile(f.t.Context(), "", "")
	f.must(err)
	e.FileID, f.waited = file.ID, 0
	delivery := choreo.Delivery[event.Media]{Event: e}
	for ; delivery.Waits < 20; delivery.Waits++ {
		outcome, err := f.handle(f.t.Context(), delivery)
		if f.must(err); outcome.Wait == 0 {
			break
		}
		if delivery.Progress = outcome.Progress; pause != nil {
			pause()
		}
	}
	if delivery.Waits+1 != attempts {
		f.t.Errorf("%d attempts, want %d", delivery.Waits+1, attempts)
	}
	file, content, err := f.files.Open(f.t.Context(), file.ID)
	if lostFor != "" {
		if file.Status != store.FileLost || !strings.Contains(file.Error, lostFor) || strings.Contains(file.Error, "41be") {
			f.t.Errorf("the file is %s (%s); want it lost for %q, with no secret", file.Status, file.Error, lostFor)
		}
		return
	}
	f.must(err)
	defer content.Close()
	if got, _ := io.ReadAll(content); string(got) != photo || file.MimeType != "image/png" {
		f.t.Errorf("stored %q as %s", got, file.MimeType)
	}
}

func TestAWhatsAppFileIsRetriedForAsLongAsThereIsHope(t *testing.T) {
	type fault = sandbox.MediaFault
	always := func(f fault) []fault { return slices.Repeat([]fault{f}, 30) }
	f := newFixture(t)
	for name, c := range map[string]struct {
		step     sandbox.MediaStep
		faults   []fault
		attempts int
		lostFor  string
	}{
		"all is well":           {attempts: 1},
		"503 twice":             {sandbox.MediaDownload, always(fault{HTTPStatus: 503})[:2], 3, ""},
		"the URL has lapsed":    {sandbox.MediaDownload, []fault{{HTTPStatus: 404}}, 2, ""},
		"cut off, then corrupt": {sandbox.MediaDownload, []fault{{Drop: true}, {Corrupt: true}}, 3, ""},
		"a bad token, a limit":  {sandbox.MediaLookUp, append(always(fault{Code: 190})[:5], fault{Code: 4}, fault{HTTPStatus: 502}), 8, ""},
		"404 for ever":          {sandbox.MediaDownload, always(fault{HTTPStatus: 404}), maxDenials, "HTTP 404"},
		"corrupt for ever":      {sandbox.MediaDownload, always(fault{Corrupt: true}), maxDenials, "SHA-256"},
		"503 for a week":        {sandbox.MediaDownload, always(fault{HTTPStatus: 503}), 10, "HTTP 503"},
		"no such media":         {sandbox.MediaLookUp, always(fault{Code: 100}), 1, "WhatsApp does not have the file"},
	} {
		t.Run(name, func(t *testing.T) {
			var calls, lookUps atomic.Int64
			f.t = t
			f.meta.OnMedia(func(call sandbox.MediaCall) fault {
				if call.Step == sandbox.MediaLookUp {
					lookUps.Add(1)
				}
				if call.Step == c.step && int(calls.Add(1)) <= len(c.faults) {
					return c.faults[calls.Load()-1]
				}
				return fault{}
			})
			f.expect(f.whatsAppPhoto(), func() { f.waited += 20 * time.Hour }, c.attempts, c.lostFor)
			if int(lookUps.Load()) != c.attempts {
				t.Errorf("%d look-ups; each attempt needs a fresh URL", lookUps.Load())
			}
		})
	}
	f.t = t
	f.expect(event.Media{Channel: "removed", ProviderID: "1"}, nil, 1, "not configured")
}

func TestAnOutageOfTheBlobStoreIsWaitedOut(t *testing.T) {
	f := newFixture(t)
	f.must(os.WriteFile(f.folder, nil, 0o600))
	f.expect(f.whatsAppPhoto(), func() {
		if f.waited += patience; f.waited == 10*patience {
			f.must(os.Remove(f.folder))
		}
	}, 11, "")
}

func TestAURLFromOutsideIsGuardedAndBounded(t *testing.T) {
	f := newFixture(t)
	unlisted := f.serve(func(http.ResponseWriter, *http.Request) { t.Error("a private address was reached") })
	var stalls atomic.Int64
	cdn := f.serve(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("a token was sent")
		}
		w.Header().Set("Content-Type", "image/png")
		switch r.URL.Path {
		case "/away":
			http.Redirect(w, r, unlisted+"?signature=41be", http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/huge":
			w.Header().Set("Content-Length", "104857601")
		case "/endless":
			_, _ = io.Copy(w, rand.NewChaCha8([32]byte{}))
		case "/stall":
			if stalls.Add(1) == 1 {
				_ = http.NewResponseController(w).Flush()
				<-r.Context().Done()
			}
			fallthrough
		default:
			_, _ = io.WriteString(w, photo)
		}
	})
	f.Client = NewClient(cdn + "/instagram")
	f.expect(event.Media{URL: cdn + "/photo"}, nil, 1, "")
	f.expect(event.Media{URL: unlisted + "?signature=41be"}, nil, 1, "not a public address")
	f.expect(event.Media{URL: cdn + "/away"}, nil, 1, "not a public address")
	f.expect(event.Media{URL: cdn + "/loop"}, nil, maxDenials, "redirects")
	f.expect(event.Media{URL: "data:,41be"}, nil, 1, "no http or https URL")
	f.expect(event.Media{URL: cdn + "/huge"}, nil, 1, "the limit is 100 MB")
	f.expect(event.Media{URL: cdn + "/endless"}, nil, 1, "the limit is 100 MB")
	f.Client.stall = time.Second
	f.expect(event.Media{URL: cdn + "/stall"}, func() { f.Client.stall = stallTimeout }, 2, "")
}

func TestTheTokenStaysWithItsHost(t *testing.T) {
	f := newFixture(t)
	seen := make(chan string, 3)
	other := f.serve(func(_ http.ResponseWriter, r *http.Request) { seen <- r.Header.Get("Authorization") + r.Referer() })
	own := f.serve(func(w http.ResponseWriter, r *http.Request) {
		seen <- r.Header.Get("Authorization")
		http.Redirect(w, r, map[string]string{"/": "/near", "/near": other}[r.URL.Path], http.StatusFound)
	})
	content, err := NewClient(own, other).open(t.Context(), source{url: own, token: token})
	f.must(err)
	content.Close()
	if got := []string{<-seen, <-seen, <-seen}; !slices.Equal(got, []string{"Bearer " + token, "Bearer " + token, ""}) {
		t.Errorf("the three hops got %q", got)
	}
	if _, err := NewClient().open(t.Context(), source{url: own, token: token}); err == nil || !strings.Contains(err.Error(), "unencrypted") {
		t.Errorf("over plain http: %v", err)
	}
}
