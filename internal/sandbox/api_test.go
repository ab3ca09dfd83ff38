package sandbox

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestCustomersAPIRefusesWebPagesAndBadInput(t *testing.T) {
	const path, hello = "/chat/messages?phone=5511988887777", `{"text":"hello"}`
	const local = "http://127.0.0.1:8080" + path
	tests := map[string]struct {
		method, url, body string
		header            http.Header
		want              int
	}{
		"a program":          {"POST", local, hello, nil, http.StatusOK},
		"by name":            {"GET", "http://localhost" + path, "", nil, http.StatusOK},
		"by IPv6":            {"GET", "http://[::1]:8080" + path, "", nil, http.StatusOK},
		"another site":       {"POST", local, hello, http.Header{"Sec-Fetch-Site": {"cross-site"}}, http.StatusForbidden},
		"another local port": {"POST", local, hello, http.Header{"Origin": {"http://127.0.0.1:3000"}}, http.StatusForbidden},
		"foreign host write": {"POST", "http://page.example" + path, hello, nil, http.StatusForbidden},
		"foreign host read":  {"GET", "http://page.example" + path, "", nil, http.StatusForbidden},
		"unknown channel":    {"POST", local + "&channel=none", hello, nil, http.StatusBadRequest},
		"bad phone":          {"GET", local + "x", "", nil, http.StatusBadRequest},
		"bad cursor":         {"GET", local + "&after=x", "", nil, http.StatusBadRequest},
		"nothing to say":     {"POST", local, "{}", nil, http.StatusBadRequest},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			request, response := httptest.NewRequest(test.method, test.url, strings.NewReader(test.body)), httptest.NewRecorder()
			request.Header = test.header
			f.ServeHTTP(response, request)
			if response.Code != test.want {
				t.Errorf("got %d: %s", response.Code, response.Body)
			}
			if posted, want := len(f.webhooks()) > 0, test.method == "POST" && test.want == http.StatusOK; posted != want {
				t.Errorf("a webhook was posted: %t", posted)
			}
		})
	}
}
