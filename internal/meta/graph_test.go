package meta_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/testserver"
)

func TestAFailedCallSaysWhetherMetaMayHaveActed(t *testing.T) {
	answer := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		}
	}
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    error
	}{
		"accepted":            {answer(200, `{}`), nil},
		"a proxy's 503":       {answer(503, `down`), meta.ErrUnreachable},
		"a proxy's 403":       {answer(403, `no`), meta.ErrUnreachable},
		"a redirect":          {answer(307, ``), meta.ErrUnreachable},
		"a proxy's 502":       {answer(502, `<html>`), meta.ErrInDoubt},
		"a proxy's 504":       {answer(504, ``), meta.ErrInDoubt},
		"200 with a web page": {answer(200, `<html>`), meta.ErrInDoubt},
		"a cut connection":    {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, meta.ErrInDoubt},
	} {
		var calls atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			// The first call leaves a connection open, on which a client is most tempted to retry.
			if calls.Add(1) == 1 {
				answer(200, `{}`)(w, r)
			} else {
				c.handler(w, r)
			}
		}))
		graph := meta.NewGraph(server.URL)
		err := errors.Join(graph.Post(t.Context(), "1/messages", "token", 1, new(any)), graph.Post(t.Context(), "1/messages", "token", 1, new(any)))
		if !errors.Is(err, c.want) || calls.Load() != 2 {
			t.Errorf("%s: got %v after %d calls, want %v after 2", name, err, calls.Load(), c.want)
		}
		server.Close()
	}

	err := meta.NewGraph("http://"+testserver.FreeAddr(t)).Post(t.Context(), "1/messages", "token", 1, new(any))
	if !errors.Is(err, meta.ErrUnreachable) {
		t.Errorf("a refused connection: got %v", err)
	}
}

func TestARefusalNeverQuotesTheToken(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"error":{"code":190,"message":"Malformed access token s3cret"}}`, http.StatusUnauthorized)
	}))
	defer server.Close()
	refusal, ok := errors.AsType[*meta.Refusal](meta.NewGraph(server.URL).Post(t.Context(), "1/messages", "s3cret", 1, new(any)))
	if !ok || refusal.Code != 190 || refusal.Error() != "Malformed access token [token]" {
		t.Fatalf("got %+v", refusal)
	}
}

func TestSigned(t *testing.T) {
	// From: printf '{}' | openssl dgst -sha256 -hmac KEY
	const withSecret, withNone = "sha256=77325902caca812dc259733aacd046b73817372c777b8d95b402647474516e13", "sha256=22f8eea909400af98adf3681a9f31923ef6b7fcba4abb553d92823a3e9d5c25e"
	for _, c := range []struct {
		body, header, secret string
		want                 bool
	}{
		{"{}", withSecret, "secret", true},
		{"{} ", withSecret, "secret", false},
		{"{}", withSecret, "other", false},
		{"{}", withSecret[len("sha256="):], "secret", false},
		{"{}", "sha256=", "secret", false},
		{"{}", withNone, "", false},
	} {
		if got := meta.Signed([]byte(c.body), c.header, c.secret); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
