package tool

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"
)

func issueTokens(n int, w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"access_token": "access-token-%d", "token_type": "bearer", "expires_in": 3600}`, n)
}

func withOAuth2(t *testing.T, api, issuer *server) *Tool {
	t.Helper()
	return api.define(t, `{"url": "BASE", "oauth2": {"tokenUrl": "`+issuer.URL+`", "clientId": "me",
		"clientSecret": "{{ secrets.key }}", "scopes": ["a", "b"], "params": {"audience": "erp"}}}`)
}

func TestATokenIsSharedUntilItExpires(t *testing.T) {
	issuer := serve(t, issueTokens)
	api := serve(t, func(_ int, w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Authorization")) })
	r, now := localRunner(t), time.Date(2027, 3, 9, 10, 0, 0, 0, time.UTC)
	r.now = func() time.Time { return now }
	var calls sync.WaitGroup
	for range 8 {
		get := withOAuth2(t, api, issuer)
		calls.Go(func() {
			if got := r.Run(t.Context(), get, Call{}); got.Record.Response != "Bearer ***" {
				t.Errorf("got %+v", got)
			}
		})
	}
	calls.Wait()
	asked := wantRequests(t, issuer, 1)[0]
	id, secret, _ := (&http.Request{Header: asked.header}).BasicAuth()
	if id != "me" || secret != url.QueryEscape(testSecret) || asked.body != "audience=erp&grant_type=client_credentials&scope=a+b" {
		t.Errorf("asked %+v", asked)
	}
	now = now.Add(time.Hour - time.Second)
	r.Run(t.Context(), withOAuth2(t, api, issuer), Call{})
	if got := wantRequests(t, api, 9)[8].header.Get("Authorization"); got != "Bearer access-token-2" {
		t.Errorf("near its expiry, sent %q", got)
	}
}

func TestA401GetsOneNewToken(t *testing.T) {
	for failure, answers := range map[string][]int{"": {401, 200}, "answered 401": {401}} {
		issuer, api := serve(t, issueTokens), serve(t, statuses(answers...))
		wantError(t, localRunner(t).Run(t.Context(), withOAuth2(t, api, issuer), Call{}), failure)
		wantRequests(t, issuer, 2)
		if got := wantRequests(t, api, 2)[1].header.Get("Authorization"); got != "Bearer access-token-2" {
			t.Errorf("sent %q", got)
		}
	}
}

func TestARefusedGrantIsExplainedWithoutItsAnswer(t *testing.T) {
	api := serve(t, statuses(200))
	issuer := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusUnauthorized)
		_, _ = io.WriteString(w, `{"error": "invalid_client", "error_description": "private"}`)
	})
	got := localRunner(t).Run(t.Context(), withOAuth2(t, api, issuer), Call{})
	if wantError(t, got, "no OAuth2 token: the server answered 401 Unauthorized (invalid_client)"); strings.Contains(fmt.Sprint(got), "private") {
		t.Errorf("got %+v", got)
	}
	wantRequests(t, api, 0)
}
