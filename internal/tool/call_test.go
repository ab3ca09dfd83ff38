package tool

import (
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestRetries(t *testing.T) {
	for name, c := range map[string]struct {
		fields   string
		answers  []int
		attempts int
		failure  string
	}{
		"until it works":    {``, []int{429, 500, 200}, 3, ""},
		"up to the limit":   {`, "retries": 1`, []int{503}, 2, "answered 503 Service Unavailable"},
		"not after a 404":   {``, []int{404}, 1, "answered 404"},
		"a POST if told to": {`, "method": "POST", "body": {"a": 1}, "retries": 1`, []int{500, 201}, 2, ""},
		"no POST otherwise": {`, "method": "POST"`, []int{500}, 1, "answered 500"},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, statuses(c.answers...))
			got := localRunner(t).Run(t.Context(), s.define(t, `{"url": "BASE"`+c.fields+`}`), Call{IdempotencyKey: "k"})
			wantError(t, got, c.failure)
			for _, r := range wantRequests(t, s, c.attempts) {
				if r.header.Get("Idempotency-Key") != "k" || r.body != got.Record.Request {
					t.Errorf("an attempt differs: %+v", r)
				}
			}
			if got.Record.Attempts != c.attempts || got.Status != c.answers[len(c.answers)-1] {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestABrokenConnectionIsRetriedOnlyIfTheToolSaysSo(t *testing.T) {
	s := serve(t, func(n int, _ http.ResponseWriter, _ *http.Request) {
		if n == 2 || n == 3 {
			panic(http.ErrAbortHandler)
		}
	})
	r, once := localRunner(t), s.define(t, `{"method": "POST", "url": "BASE", "body": {}}`)
	wantError(t, r.Run(t.Context(), once, Call{IdempotencyKey: "a"}), "")
	wantError(t, r.Run(t.Context(), once, Call{IdempotencyKey: "b"}), "the connection failed")
	wantRequests(t, s, 2)
	wantError(t, r.Run(t.Context(), s.define(t, `{"method": "POST", "url": "BASE", "retries": 1}`), Call{}), "")
	wantRequests(t, s, 4)
}

func TestALongRetryAfterEndsTheCall(t *testing.T) {
	s := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	wantError(t, localRunner(t).Run(t.Context(), s.define(t, `{"url": "BASE"}`), Call{}), "answered 429")
	wantRequests(t, s, 1)
}

func TestTimeoutCoversTheBody(t *testing.T) {
	s := serve(t, func(_ int, w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	got := localRunner(t).Run(t.Context(), s.define(t, `{"url": "BASE", "timeout": "30ms", "retries": 1}`), Call{})
	if wantError(t, got, "timed out: no complete answer within 30ms"); got.Record.Attempts != 2 {
		t.Errorf("%d attempts", got.Record.Attempts)
	}
}

func TestAHostThatIsDownFailsFastUntilItRecovers(t *testing.T) {
	down, other := serve(t, statuses(503, 503, 503, 503, 503, 200)), serve(t, statuses(500))
	r := localRunner(t)
	r.breakers.cooldown = time.Hour
	wantError(t, r.Run(t.Context(), down.define(t, `{"url": "BASE/a", "retries": 5}`), Call{}), "answered 503")
	wantError(t, r.Run(t.Context(), down.define(t, `{"url": "BASE/b"}`), Call{}), "is taken to be down")
	wantRequests(t, down, failuresToTrip)
	for range 3 {
		wantError(t, r.Run(t.Context(), other.define(t, `{"url": "BASE"}`), Call{}), "answered 500")
	}

	back := serve(t, statuses(503, 503, 503, 503, 503, 200))
	r.breakers.cooldown = time.Nanosecond
	wantError(t, r.Run(t.Context(), back.define(t, `{"url": "BASE", "retries": 5}`), Call{}), "")
}

func TestACancelledCallSaysNothingOfTheHost(t *testing.T) {
	s, r := serve(t, statuses(200)), localRunner(t)
	get := s.define(t, `{"url": "BASE"}`)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for range failuresToTrip {
		wantError(t, r.Run(ctx, get, Call{}), "canceled")
	}
	wantError(t, r.Run(t.Context(), get, Call{}), "")
}

func TestAnswersAreDecoded(t *testing.T) {
	for _, c := range []struct {
		contentType, body string
		want              any
	}{
		{"application/json", `[9007199254740993, 1.5, 123456789012345678901]`, []any{9007199254740993, 1.5, "123456789012345678901"}},
		{"text/html", "\ufeff {\"a\": null}", map[string]any{"a": nil}},
		{"application/json", `{"a": `, `{"a": `},
		{"text/plain", "123", "123"},
		{"text/plain; charset=ISO-8859-1", "S\xe3o", "São"},
	} {
		s := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", c.contentType)
			w.WriteHeader(http.StatusConflict)
			_, _ = io.WriteString(w, c.body)
		})
		if diff := cmp.Diff(c.want, localRunner(t).Run(t.Context(), s.define(t, `{"url": "BASE"}`), Call{}).Body); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheResponseCapAppliesAfterDecompression(t *testing.T) {
	s := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		_, _ = io.WriteString(packed, strings.Repeat("a", 1000))
		_ = packed.Close()
	})
	r := localRunner(t)
	wantError(t, r.Run(t.Context(), s.define(t, `{"url": "BASE", "maxResponseBytes": 1000}`), Call{}), "")
	wantError(t, r.Run(t.Context(), s.define(t, `{"url": "BASE", "maxResponseBytes": 999}`), Call{}), "larger than maxResponseBytes (999)")
	wantRequests(t, s, 2)
}
