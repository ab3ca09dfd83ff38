package devpage_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/devpage"
)

// Conversations through the page are tested in a browser, in web/e2e.
func TestThePageRefusesWithAReason(t *testing.T) {
	whatsApp := sandbox.New(sandbox.Options{
		Numbers:  func() []sandbox.Number { return []sandbox.Number{{Channel: "shop", PhoneNumberID: "1"}} },
		Webhooks: func() []string { return nil },
	})
	defer whatsApp.Close()
	stopping := make(chan struct{})
	close(stopping)
	page := devpage.Page{
		Files: fstest.MapFS{"index.html": {Data: []byte("the page")}}, WhatsApp: whatsApp, Stopping: stopping,
		Channels: func() []devpage.Channel {
			return []devpage.Channel{{Name: "shop", Type: "whatsapp"}, {Name: "site", Type: "webchat"}}
		},
	}.Handler()

	const chats = "http://localhost/dev/chats/"
	for name, c := range map[string]struct {
		method, url, origin, body string
		status                    int
		answer                    string
	}{
		"nothing wrong":   {"GET", "http://localhost/dev", "", "", http.StatusOK, "the page"},
		"another host":    {"GET", "http://shop.example/dev", "", "", http.StatusForbidden, "loopback"},
		"another origin":  {"POST", chats + "shop/1", "http://shop.example", `{"text": "hi"}`, http.StatusForbidden, "cross-origin"},
		"a web chat":      {"GET", chats + "site/1?after=0", "", "", http.StatusNotFound, `channel "site"`},
		"no digits":       {"GET", chats + "shop/ana?after=0", "", "", http.StatusBadRequest, "digits"},
		"no cursor":       {"GET", chats + "shop/1", "", "", http.StatusBadRequest, "after"},
		"nothing to say":  {"POST", chats + "shop/1", "", `{}`, http.StatusBadRequest, "a text or a button"},
		"flowai stopping": {"GET", chats + "shop/1?after=0", "", "", http.StatusServiceUnavailable, "stopping"},
	} {
		request, response := httptest.NewRequest(c.method, c.url, strings.NewReader(c.body)), httptest.NewRecorder()
		request.Header.Set("Origin", c.origin)
		page.ServeHTTP(response, request)
		if response.Code != c.status || !strings.Contains(response.Body.String(), c.answer) {
			t.Errorf("%s: got %d %q, want %d with %q", name, response.Code, response.Body, c.status, c.answer)
		}
	}
}
