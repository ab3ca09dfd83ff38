package instagram_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/instagram"
)

const (
	sendPath = "/instagram/v26.0/11/messages"
	hello    = `{"recipient":{"id":"5"},"message":{"text":"hello"}}`
)

// rig has an account of each flavour, to both of which the customer 5 has just written.
type rig struct {
	*instagram.Sandbox
	t       *testing.T
	handler http.Handler
	elapsed atomic.Int64
	// hooks gets the webhooks that are well signed, and refuseHooks is how many to refuse first.
	hooks       chan string
	refuseHooks atomic.Int32
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, hooks: make(chan string, 100)}
	webhook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		if r.refuseHooks.Add(-1) >= 0 || request.Header.Get("X-Hub-Signature-256") != sandbox.Sign("secret", body) {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		r.hooks <- string(body)
	}))
	t.Cleanup(webhook.Close)
	r.Sandbox = instagram.New(instagram.Options{
		Accounts: func() []instagram.Account {
			return []instagram.Account{
				{Channel: "direct", ID: "11", AccessToken: "user-token", AppSecret: "secret"},
				{Channel: "paged", ID: "22", PageID: "23", AccessToken: "page-token", AppSecret: "secret"},
			}
		},
		Webhooks: func() []string { return []string{webhook.URL} },
		Now:      func() time.Time { return time.Unix(1_800_000_000, r.elapsed.Load()) },
	})
	t.Cleanup(r.Close)
	r.handler = r.Wrap(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"error":{"code":-7}}`) }))
	for _, channel := range []string{"direct", "paged"} {
		if _, err := r.Chat(channel, instagram.Customer{ID: "5"}).Compose(instagram.Text("hi")); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

// expect makes a call, a GET if it has no body, whose "code/subcode" must be want. It returns any token in the answer.
func (r *rig) expect(want, path, token, body string) string {
	r.t.Helper()
	request := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body))
	if body == "" {
		request.Method = http.MethodGet
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	response := httptest.NewRecorder()
	r.handler.ServeHTTP(response, request)
	var answer struct {
		Token string `json:"access_token"`
		Error struct {
			Code    int
			Subcode int `json:"error_subcode"`
		}
	}
	err := json.Unmarshal(response.Body.Bytes(), &answer)
	if got := fmt.Sprintf("%d/%d", answer.Error.Code, answer.Error.Subcode); err != nil || got != want {
		r.t.Errorf("%s with %.120s: want %s, got %s", path, body, want, response.Body)
	}
	return answer.Token
}

func TestEachFlavourHasItsOwnHostSenderAndToken(t *testing.T) {
	r := newRig(t)
	r.expect("0/0", sendPath, "user-token", hello)
	r.expect("0/0", "/instagram/v26.0/me/messages", "user-token", hello)
	r.expect("0/0", "/v26.0/23/messages", "page-token", hello)
	r.expect("190/0", "/v26.0/11/messages", "user-token", hello)
	r.expect("190/0", "/instagram/v26.0/22/messages", "page-token", hello)
	r.expect("190/0", "/v26.0/23/messages", "old-page-token", hello)
	r.expect("100/33", "/v26.0/22/messages", "page-token", hello)
	r.expect("-7/0", "/v26.0/7001/messages", "whatsapp-token", hello)
}

func TestContentBeyondInstagramsLimitsIsRefused(t *testing.T) {
	r := newRig(t)
	many := func(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	template := func(fields string) string { return `{"attachment":{"type":"template","payload":{` + fields + `}}}` }
	const reply, button = `{"content_type":"text","title":"a","payload":"a"}`, `{"type":"postback","title":"a","payload":"a"}`
	for _, c := range []struct {
		limit   int
		message func(n int) string
	}{
		{500, func(n int) string { return `{"text":"` + strings.Repeat("é", n) + `"}` }},
		{13, func(n int) string { return `{"text":"a","quick_replies":` + many(reply, n) + `}` }},
		{20, func(n int) string {
			return `{"text":"a","quick_replies":[{"content_type":"text","payload":"a","title":"` + strings.Repeat("é", n) + `"}]}`
		}},
		{640, func(n int) string {
			return template(`"template_type":"button","buttons":[` + button + `],"text":"` + strings.Repeat("a", n) + `"`)
		}},
		{3, func(n int) string {
			return template(`"template_type":"button","text":"a","buttons":` + many(button, n))
		}},
		{10, func(n int) string {
			return template(`"template_type":"generic","elements":` + many(`{"title":"a"}`, n))
		}},
		{80, func(n int) string {
			return template(`"template_type":"generic","elements":[{"title":"` + strings.Repeat("a", n) + `"}]`)
		}},
	} {
		r.expect("0/0", sendPath, "user-token", `{"recipient":{"id":"5"},"message":`+c.message(c.limit)+`}`)
		r.expect("100/0", sendPath, "user-token", `{"recipient":{"id":"5"},"message":`+c.message(c.limit+1)+`}`)
	}
	const audio = `"attachment":{"type":"audio","payload":{"url":"https://files.test/a.wav"}}`
	r.expect("100/0", sendPath, "user-token", `{"recipient":{"id":"5"},"message":{"text":"a caption",`+audio+`}}`)
	for range 10 {
		r.expect("0/0", sendPath, "user-token", `{"recipient":{"id":"5"},"message":{`+audio+`}}`)
	}
	r.expect("613/2534040", sendPath, "user-token", `{"recipient":{"id":"5"},"message":{`+audio+`}}`)
}

func TestTheWindowLastsADayOrAWeekWithTheTag(t *testing.T) {
	r := newRig(t)
	const tagged = `{"messaging_type":"MESSAGE_TAG","tag":"HUMAN_AGENT","recipient":{"id":"5"},"message":{"text":"hello"}}`
	r.expect("100/2534014", sendPath, "user-token", strings.Replace(hello, "5", "6", 1))
	r.elapsed.Store(int64(24 * time.Hour))
	r.expect("10/2534022", sendPath, "user-token", hello)
	r.expect("0/0", sendPath, "user-token", tagged)
	r.expect("100/0", sendPath, "user-token", strings.Replace(tagged, "HUMAN_AGENT", "ACCOUNT_UPDATE", 1))
	r.elapsed.Store(int64(7 * 24 * time.Hour))
	r.expect("10/2534022", sendPath, "user-token", tagged)
}

func TestATokenIsRefreshedOnlyBetweenItsFirstDayAndItsEnd(t *testing.T) {
	r := newRig(t)
	const refresh = "/instagram/refresh_access_token?grant_type=ig_refresh_token&access_token="
	r.expect("100/0", refresh+"user-token", "", "")
	r.elapsed.Store(int64(24 * time.Hour))
	fresh := r.expect("0/0", refresh+"user-token", "", "")
	r.elapsed.Store(int64(60 * 24 * time.Hour))
	r.expect("190/463", refresh+"user-token", "", "")
	r.expect("0/0", "/instagram/v26.0/5?fields=name", fresh, "")
}

func TestAnEchoIsSignedAndRetriedUntilItIsTaken(t *testing.T) {
	r := newRig(t)
	r.refuseHooks.Store(2)
	r.OnSend(func(instagram.Message) instagram.Fault {
		return instagram.Fault{EchoFirst: true, AcceptAnyway: true, Code: 10, Subcode: 77}
	})
	r.expect("10/77", sendPath, "user-token", strings.Replace(hello, "hello", "olá", 1))
	received := r.Chat("direct", instagram.Customer{ID: "5"}).Received()
	if len(received) != 1 || len(r.hooks) != 1 {
		t.Fatalf("by the answer, there were %d messages and %d echoes", len(received), len(r.hooks))
	}
	want := `{"message":{"is_echo":true,"mid":"` + received[0].ID + `","text":"ol\u00e1"},"recipient":{"id":"5"},"sender":{"id":"11"},"timestamp":1800000000000}`
	if echo := <-r.hooks; !strings.Contains(echo, want) {
		t.Errorf("the echo is %s", echo)
	}
}
