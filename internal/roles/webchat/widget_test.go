package webchat

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/labstack/echo/v4"
)

func TestTheScriptIsPackedAndRevalidated(t *testing.T) {
	const script = "console.log('olá')"
	e := echo.New()
	New(Options{Widget: []byte(script)}).Routes(e)
	get := func(header, value string) *httptest.ResponseRecorder {
		request, response := httptest.NewRequest(http.MethodGet, "/widget.js", nil), httptest.NewRecorder()
		request.Header.Set(header, value)
		e.ServeHTTP(response, request)
		return response
	}
	plain := get("Accept-Encoding", "br, gzip;q=0")
	if plain.Body.String() != script || plain.Header().Get("Content-Type") != "text/javascript; charset=utf-8" {
		t.Errorf("got %q with %v", plain.Body, plain.Header())
	}
	packed := get("Accept-Encoding", "deflate, gzip")
	reader, err := gzip.NewReader(packed.Body)
	if err != nil {
		t.Fatal(err)
	}
	if unpacked, _ := io.ReadAll(reader); string(unpacked) != script || packed.Header().Get("Content-Encoding") != "gzip" {
		t.Errorf("got %q with %v", unpacked, packed.Header())
	}
	if same, other := get("If-None-Match", plain.Header().Get("ETag")), get("If-None-Match", `"old"`); same.Code != http.StatusNotModified || other.Code != http.StatusOK {
		t.Errorf("got %d for the same version and %d for another", same.Code, other.Code)
	}
}
