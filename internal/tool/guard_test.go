package tool

import (
	"net/http"
	"strings"
	"testing"
)

func (s *server) port() string { return s.URL[strings.LastIndex(s.URL, ":"):] }

func TestLoopbackIsRefusedUnlessListed(t *testing.T) {
	s := serve(t, statuses(200))
	for _, host := range []string{"127.0.0.1", "localhost"} {
		r, get := runnerAllowing(t, "erp.internal", host+":1"), s.define(t, `{"url": "http://`+host+s.port()+`"}`)
		for range failuresToTrip + 1 {
			got := r.Run(t.Context(), get, Call{})
			if wantError(t, got, "FLOWAI_TOOL_ALLOW"); got.Record.Attempts != 1 {
				t.Errorf("%d attempts", got.Record.Attempts)
			}
		}
	}
	wantRequests(t, s, 0)
	for _, entry := range []string{"LocalHost", "localhost" + s.port(), "127.0.0.1", "127.0.0.0/8"} {
		wantError(t, runnerAllowing(t, entry).Run(t.Context(), s.define(t, `{"url": "http://localhost`+s.port()+`"}`), Call{}), "")
	}
}

func TestTheGuardCoversRedirectsAndTokens(t *testing.T) {
	unlisted := serve(t, statuses(200))
	listed := serve(t, func(_ int, w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, unlisted.URL, http.StatusFound)
	})
	r := runnerAllowing(t, "127.0.0.1"+listed.port())
	wantError(t, r.Run(t.Context(), listed.define(t, `{"url": "BASE"}`), Call{}), "FLOWAI_TOOL_ALLOW")
	wantError(t, r.Run(t.Context(), withOAuth2(t, listed, unlisted), Call{}), "FLOWAI_TOOL_ALLOW")
	wantRequests(t, listed, 1)
	wantRequests(t, unlisted, 0)
}

func TestSecretsDoNotFollowARedirectToAnotherHost(t *testing.T) {
	other := serve(t, statuses(200))
	s := serve(t, func(_ int, w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/near":
			http.Redirect(w, r, "/far", http.StatusFound)
		case "/far":
			http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
		case "/query":
			http.Redirect(w, r, other.URL+"?"+r.URL.RawQuery, http.StatusFound)
		default:
			http.Redirect(w, r, "/loop", http.StatusFound)
		}
	})
	run := func(fields string) Result {
		const secrets = `"headers": {"X-Key": "{{ secrets.key }}"}, "query": {"key": "{{ secrets.key }}"}`
		return localRunner(t).Run(t.Context(), s.define(t, `{`+fields+`, `+secrets+`}`), Call{})
	}
	wantError(t, run(`"url": "BASE/near"`), "")
	if got := wantRequests(t, s, 2)[1].header.Get("X-Key"); got != testSecret {
		t.Errorf("the same host got the key %q", got)
	}
	wantError(t, run(`"url": "BASE/far", "method": "POST", "body": ["{{ secrets.key }}"]`), "would repeat the POST at another host")
	wantError(t, run(`"url": "BASE/query"`), "would take a secret to another host")
	wantError(t, run(`"url": "BASE/loop"`), "more than 5")
	if got := wantRequests(t, other, 1)[0].header; got.Get("X-Key")+got.Get("Referer") != "" {
		t.Errorf("the other host got %v", got)
	}
}
