//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

func TestATrialCallKeepsToTheGuardAndToWhereItsSecretsWereSaved(t *testing.T) {
	var calls, strayCalls atomic.Int32
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		w.Header().Set("Content-Type", "application/json")
		switch r.URL.Path {
		case "/token":
			fmt.Fprint(w, `{"access_token": "hush-granted"}`)
		case "/down":
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			fmt.Fprintf(w, `{"seen": %q}`, r.Header.Get("Authorization"))
		}
	}))
	unlisted := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayCalls.Add(1) }))
	t.Cleanup(shop.Close)
	t.Cleanup(unlisted.Close)
	w := newWorld(t, sqlite, "FLOWAI_TOOL_ALLOW="+shop.Listener.Addr().String())
	const header = `"headers": {"Authorization": "Bearer {{ secrets.key }}"}`
	grant := func(path string) string {
		return `"oauth2": {"tokenUrl": "` + shop.URL + path + `", "clientId": "bot", "clientSecret": "{{ secrets.key }}"}`
	}
	for name, auth := range map[string]string{"plain": header, "granted": grant("/token")} {
		w.apply(fmt.Sprintf(`{kind: Tool, name: %s, url: "%s/orders", %s, secrets: {key: hush-saved}}`, name, shop.URL, auth))
	}
	w.start("core")

	for _, c := range []struct {
		name, url, more string
		status, calls   int
		want            string
	}{
		{"plain", shop.URL + "/orders?page=2", header, 200, 1, `"answer":"{\"seen\": \"Bearer ***\"}"`},
		{"granted", shop.URL + "/orders", grant("/token"), 200, 2, `"Authorization":"Bearer ***"`},
		{"plain", shop.URL + "/other", header + `, "secrets": {"key": "hush-typed"}`, 200, 1, `"status":200`},
		{"plain", shop.URL + "/other", header, 422, 0, "saved for another address"},
		{"plain", shop.URL + "/orders", grant("/token"), 422, 0, "saved for another address"},
		{"granted", shop.URL + "/other", grant("/token"), 422, 0, "saved for another address"},
		{"granted", shop.URL + "/orders", grant("/other"), 422, 0, "saved for another address"},
		{"granted", shop.URL + "/orders", header, 422, 0, "saved for another address"},
		{"", shop.URL + "/orders", header, 422, 0, "body.spec.secrets.key"},
		{"", shop.URL + "/{{ id }}", `"parameters": {"id": {"required": true}}`, 422, 0, `the parameter \"id\" is required`},
		{"", shop.URL + "/down", `"retries": 1`, 200, 2, `"attempts":2`},
		{"", unlisted.URL, `"retries": 0`, 200, 0, "FLOWAI_TOOL_ALLOW"},
	} {
		calls.Store(0)
		request := fmt.Sprintf(`{"name": %q, "spec": {"url": %q, %s}}`, c.name, c.url, c.more)
		a := w.admin().gets(c.status, "POST /tools/trial", request)
		contains(t, "the answer to "+request, a.body, c.want)
		lacks(t, "the answer to "+request, a.body, "hush-")
		equal(t, "the calls for "+request, int(calls.Load()), c.calls)
	}
	equal(t, "the calls to a server that is not listed", strayCalls.Load(), 0)
	equal(t, "the audited trials", len(w.audited("action=tryTool")), 5)
}

func TestACommentIsTriedAgainstTheRuleAsWrittenAndTheSavedOnes(t *testing.T) {
	w := newIGWorld(t, sqlite, instagramLogin)
	w.apply(`{kind: CommentRule, name: links, channel: gram, links: true, moderate: hide}`,
		`{kind: CommentRule, name: price, channel: gram, keywords: [cost], privateReply: Old}`)
	w.start("core")
	const spec = `{"channel": "gram", "keywords": ["preço"], "posts": ["17"], "publicReplies": ["@{{ username }} done"], "privateReply": "New"}`
	for comment, want := range map[string]string{
		`"text": "PRECO?", "postId": "17"`:                 `{"matches":true,"rule":"price","publicReplies":["@ana done"],"privateReply":"New"}`,
		`"text": "PRECO?", "postId": "17", "live": true`:   `{"matches":true,"rule":"price","privateReply":"New"}`,
		`"text": "preço em www.x.example", "postId": "17"`: `{"matches":true,"rule":"links","moderate":"hide"}`,
		`"text": "preço", "postId": "18"`:                  `{"matches":false}`,
		`"text": "cost", "postId": "17"`:                   `{"matches":false}`,
	} {
		a := w.admin().gets(http.StatusOK, "POST /comment-rules/trial", `{"name": "price", "username": "ana", "spec": `+spec+`, `+comment+`}`)
		equal(t, "the trial of "+comment, strings.TrimSpace(a.body), want)
	}
}
