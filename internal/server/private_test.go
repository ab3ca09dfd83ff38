package server

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/telemetry"
)

// ask hands the server a request that, unless it is changed, comes straight from its own machine.
func ask(t *testing.T, s Server, path string, change func(*http.Request)) *httptest.ResponseRecorder {
	s.Log = zap.NewNop()
	s.Telemetry = telemetry.New(telemetry.Options{Getenv: func(string) string { return "" }, Log: s.Log, Now: time.Now})
	s.Private.Metrics = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "figures") })
	request, answer := httptest.NewRequest(http.MethodGet, "http://127.0.0.1:8080"+path, nil), httptest.NewRecorder()
	if request.RemoteAddr = "127.0.0.1:50000"; change != nil {
		change(request)
	}
	s.handler(t.Context()).ServeHTTP(answer, request)
	return answer
}

func header(name, value string) func(*http.Request) {
	return func(r *http.Request) { r.Header.Set(name, value) }
}

func TestOnlyTheOperatorSeesMetricsAndProfiles(t *testing.T) {
	const token = "0123456789abcdef"
	guarded := Server{Private: Private{Token: token, PublicURL: "https://bot.example"}}
	elsewhere := func(r *http.Request) { r.RemoteAddr = "192.0.2.1:50000" }
	for name, test := range map[string]struct {
		server Server
		change func(*http.Request)
		want   int
	}{
		"this machine":           {want: http.StatusOK},
		"this machine, by IPv6":  {change: func(r *http.Request) { r.RemoteAddr, r.Host = "[::1]:50000", "localhost:8080" }, want: http.StatusOK},
		"a URL on loopback":      {server: Server{Private: Private{PublicURL: "http://127.0.0.1:8080"}}, want: http.StatusOK},
		"another machine":        {change: elsewhere, want: http.StatusForbidden},
		"a public URL":           {server: Server{Private: Private{PublicURL: "https://bot.example"}}, want: http.StatusForbidden},
		"a trusted proxy":        {server: Server{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}, want: http.StatusForbidden},
		"X-Forwarded-For":        {change: header("X-Forwarded-For", "127.0.0.1"), want: http.StatusForbidden},
		"X-Real-IP":              {change: header("X-Real-IP", "192.0.2.1"), want: http.StatusForbidden},
		"Forwarded":              {change: header("Forwarded", "for=192.0.2.1"), want: http.StatusForbidden},
		"a proxy keeps the host": {change: func(r *http.Request) { r.Host = "bot.example" }, want: http.StatusForbidden},
		"a bare nginx":           {change: func(r *http.Request) { r.ProtoMinor = 0 }, want: http.StatusForbidden},
		"an empty token":         {change: func(r *http.Request) { elsewhere(r); r.Header.Set("Authorization", "Bearer ") }, want: http.StatusForbidden},

		"the token":      {server: guarded, change: func(r *http.Request) { elsewhere(r); r.Header.Set("Authorization", "Bearer "+token) }, want: http.StatusOK},
		"no token":       {server: Server{Private: Private{Token: token}}, want: http.StatusUnauthorized},
		"a wrong token":  {server: guarded, change: header("Authorization", "Bearer "+token+"0"), want: http.StatusUnauthorized},
		"another scheme": {server: guarded, change: header("Authorization", "Basic "+token), want: http.StatusUnauthorized},
	} {
		test.server.Private.Profiles = true
		for _, path := range []string{"/metrics", "/debug/pprof/", "/debug/pprof/goroutine"} {
			answer := ask(t, test.server, path, test.change)
			if answer.Code != test.want || test.want != http.StatusOK && !strings.Contains(answer.Body.String(), "FLOWAI_METRICS_TOKEN") {
				t.Errorf("%s, %s: got %d, want %d: %.200s", name, path, answer.Code, test.want, answer.Body)
			}
		}
	}
}

func TestProfilesAreOffUnlessAskedForAndNeverShowTheCommandLine(t *testing.T) {
	if answer := ask(t, Server{}, "/debug/pprof/goroutine", nil); answer.Code != http.StatusNotFound {
		t.Errorf("a profile while they are off: %d", answer.Code)
	}
	if answer := ask(t, Server{Private: Private{Profiles: true}}, "/debug/pprof/cmdline", nil); answer.Code != http.StatusNotFound {
		t.Errorf("the command line: %d", answer.Code)
	}
}
