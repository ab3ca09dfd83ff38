package tool

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const testSecret = `s3/cr+t "é"<&>`

// server is a loopback listener that keeps what it is sent.
type server struct {
	*httptest.Server
	mu   sync.Mutex
	seen []received
}

type received struct {
	method, uri, body string
	header            http.Header
}

// serve tells the handler the number of each request, from 1.
func serve(t *testing.T, handle func(n int, w http.ResponseWriter, r *http.Request)) *server {
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		s.seen = append(s.seen, received{r.Method, r.RequestURI, string(body), r.Header})
		n := len(s.seen)
		s.mu.Unlock()
		handle(n, w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) requests() []received {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.seen)
}

// statuses answers with each in turn, and then stays on the last.
func statuses(codes ...int) func(int, http.ResponseWriter, *http.Request) {
	return func(n int, w http.ResponseWriter, _ *http.Request) { w.WriteHeader(codes[min(n, len(codes))-1]) }
}

func parse(t *testing.T, definition string) (d Definition) {
	t.Helper()
	if err := json.Unmarshal([]byte(definition), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

// define compiles JSON in which BASE stands for the server.
func (s *server) define(t *testing.T, definition string) *Tool {
	t.Helper()
	compiled, problems := Compile(parse(t, strings.ReplaceAll(definition, "BASE", s.URL)), map[string]string{"key": testSecret})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return compiled
}

func runnerAllowing(t *testing.T, allow ...string) *Runner {
	r := NewRunner(Options{Allow: allow})
	r.firstPause = time.Millisecond
	t.Cleanup(r.Close)
	return r
}

func localRunner(t *testing.T) *Runner { return runnerAllowing(t, "127.0.0.1") }

func wantError(t *testing.T, got Result, part string) {
	t.Helper()
	if (part == "") != (got.Error == "") || !strings.Contains(got.Error, part) {
		t.Errorf("error %q; want %q", got.Error, part)
	}
}

func wantRequests(t *testing.T, s *server, n int) []received {
	t.Helper()
	got := s.requests()
	if len(got) != n {
		t.Fatalf("the server got %d requests; want %d", len(got), n)
	}
	return got
}
