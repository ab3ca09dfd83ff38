package instagram_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox/instagram"
)

func TestCommentsFollowInstagramsRules(t *testing.T) {
	t.Parallel()
	heard := make(chan string, 10)
	webhook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), `"field":"comments"`) {
			heard <- string(body)
		}
	}))
	defer webhook.Close()
	s := instagram.New(instagram.Options{
		Accounts: func() []instagram.Account {
			return []instagram.Account{{Channel: "a", ID: "1", Username: "shop", AccessToken: "token"}, {Channel: "b", ID: "2", AccessToken: "other"}}
		},
		Webhooks: func() []string { return []string{webhook.URL} },
	})
	defer s.Close()
	ana := instagram.Customer{ID: "55", Username: "ana"}
	write := func(channel string, c instagram.Comment) string {
		id, _, err := s.Chat(channel, ana).ComposeComment(c)
		if err != nil {
			t.Fatal(err)
		}
		return id
	}
	top, foreign := write("a", instagram.Comment{Text: "top"}), write("b", instagram.Comment{})
	inner, old := write("a", instagram.Comment{ParentID: top}), write("a", instagram.Comment{At: time.Now().AddDate(0, 0, -8)})
	live, ended := write("a", instagram.Comment{Live: true, PostID: "7"}), write("a", instagram.Comment{Live: true, PostID: "8"})
	s.EndLive("8")
	private := func(id string) string {
		return fmt.Sprintf(`{"recipient":{"comment_id":%q},"message":{"text":"Hi"}}`, id)
	}

	const send, reply, gone, noPrivateReply = "/v26.0/me/messages", `{"message":"Thanks"}`, `"error_subcode":33`, "2534025"
	for _, step := range []struct{ method, path, body, want string }{
		{"POST", send, private(top), `"recipient_id":"55"`},
		{"POST", send, private(top), "10900"},
		{"POST", send, `{"recipient":{"id":"55"},"message":{"text":"More"}}`, "2534022"},
		{"POST", send, private(old), noPrivateReply},
		{"POST", send, private(foreign), noPrivateReply},
		{"POST", send, private(ended), noPrivateReply},
		{"POST", send, private(live), `"recipient_id":"55"`},
		{"POST", "/v26.0/" + live + "/replies", reply, "of a live"},
		{"POST", "/v26.0/" + live + "?hide=true", "", "of a live"},
		{"DELETE", "/v26.0/" + live, "", "of a live"},
		{"DELETE", "/v26.0/" + foreign, "", gone},
		{"POST", "/v26.0/" + top + "/replies", "{}", "message is required"},
		{"POST", "/v26.0/" + inner + "/replies", reply, `{"id":"`},
		{"GET", "/v26.0/" + top + "/replies?fields=text", "", `"text":"Thanks"`},
		{"GET", "/v26.0/" + top + "?fields=colour", "", "nonexisting field"},
		{"POST", "/v26.0/" + top, `{"hide":true}`, "success"},
		{"GET", "/v26.0/" + top + "?fields=hidden", "", `"hidden":true`},
		{"POST", "/v26.0/" + top + "/replies", reply, "hidden comment"},
		{"DELETE", "/v26.0/" + top, "", "success"},
		{"DELETE", "/v26.0/" + top, "", gone},
		{"GET", "/comments?id=" + top, "", `"deleted":true`},
		{"POST", "/comments", `{"text":"Hi"}`, "needs text and from.id"},
		{"POST", "/comments", `{"text":"By hand","from":{"id":"56"}}`, `{"id":"`},
	} {
		request := httptest.NewRequestWithContext(t.Context(), step.method, "http://localhost"+instagram.Prefix+step.path, strings.NewReader(step.body))
		request.Header = http.Header{"Authorization": {"Bearer token"}, "Content-Type": {"application/json"}}
		answer := httptest.NewRecorder()
		if s.Wrap(nil).ServeHTTP(answer, request); !strings.Contains(answer.Body.String(), step.want) {
			t.Fatalf("%s %s %s\ngot  %swant %s", step.method, step.path, step.body, answer.Body, step.want)
		}
	}
	both := <-heard + <-heard
	for _, want := range []string{`"from":{"id":"1","username":"shop"}`, `"parent_id":"` + top + `"`, "By hand"} {
		if !strings.Contains(both, want) {
			t.Errorf("the webhooks lack %s: %s", want, both)
		}
	}
}
