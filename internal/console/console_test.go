package console_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/console"
)

const script = "console.log('hello')"

func ask(t *testing.T, method, path, header, value string) *httptest.ResponseRecorder {
	t.Helper()
	built, err := console.Load(fstest.MapFS{
		"index.html":        {Data: []byte("page CSP_NONCE")},
		"assets/main-a1.js": {Data: []byte(script)},
	})
	if err != nil {
		t.Fatal(err)
	}
	e := echo.New()
	built.Routes(e)
	e.POST("/api/v1/auth/login", func(c echo.Context) error { return c.NoContent(http.StatusOK) })
	request, answer := httptest.NewRequestWithContext(t.Context(), method, path, nil), httptest.NewRecorder()
	request.Header.Set(header, value)
	e.ServeHTTP(answer, request)
	return answer
}

func TestOnlyABrowserAtAnUnclaimedAddressGetsThePage(t *testing.T) {
	for _, c := range []struct {
		method, path, accept string
		status               int
	}{
		{"GET", "/", "*/*", 200},
		{"GET", "/desk/tickets/1", "text/html,*/*", 200},
		{"GET", "/settings/channels/a.b", "text/html", 200},
		{"GET", "/health", "*/*", 404},
		{"POST", "/desk", "text/html", 404},
		{"GET", "/api/v1/nothing", "text/html", 404},
		{"GET", "/api/v1/auth/login", "text/html", 405},
		{"GET", "/webhooks/whatsapp", "text/html", 404},
		{"GET", "/assets/main-old.js", "text/html", 404},
	} {
		answer := ask(t, c.method, c.path, "Accept", c.accept)
		if isPage := strings.HasPrefix(answer.Body.String(), "page"); answer.Code != c.status || isPage != (c.status == 200) {
			t.Errorf("%+v: got %d %q", c, answer.Code, answer.Body)
		}
	}
}

func TestEachPageHasItsOwnNonceAndCannotBeFramed(t *testing.T) {
	first, second := ask(t, "GET", "/", "Accept", "text/html"), ask(t, "GET", "/", "Accept", "text/html")
	nonce, policy := strings.TrimPrefix(first.Body.String(), "page "), first.Header().Get("Content-Security-Policy")
	if first.Body.String() == second.Body.String() {
		t.Errorf("two pages share the nonce %q", nonce)
	}
	if !strings.Contains(policy, "'nonce-"+nonce+"'") || !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the nonce is %q and the policy %q", nonce, policy)
	}
}

func TestAssetsAreKeptForGoodAndGzippedForWhoAsks(t *testing.T) {
	plain := ask(t, "GET", "/assets/main-a1.js", "Accept-Encoding", "gzip;q=0")
	if plain.Body.String() != script || !strings.Contains(plain.Header().Get("Cache-Control"), "immutable") {
		t.Errorf("got %q with %v", plain.Body, plain.Header())
	}
	packed := ask(t, "GET", "/assets/main-a1.js", "Accept-Encoding", "br, gzip")
	reader, err := gzip.NewReader(packed.Body)
	if err != nil {
		t.Fatal(err)
	}
	if body, err := io.ReadAll(reader); err != nil || string(body) != script || packed.Header().Get("Content-Encoding") != "gzip" {
		t.Errorf("got %q, %v with %v", body, err, packed.Header())
	}
}
