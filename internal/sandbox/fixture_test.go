package sandbox

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/flowai/flowai/internal/testserver"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const sendPath = "/v26.0/1001/messages"

// fixture is a sandbox, a webhook that records what is properly signed, and a
// customer who has just written.
type fixture struct {
	*Sandbox
	t       *testing.T
	graph   *httptest.Server
	webhook *httptest.Server
	ana     *Chat

	elapsed  atomic.Int64 // moves the sandbox's clock
	failNext atomic.Int64 // webhooks to answer with 503

	mu     sync.Mutex
	bodies []string
}

func newFixture(t *testing.T, changes ...func(*fixture, *Options)) *fixture {
	t.Helper()
	f := &fixture{t: t}
	f.webhook = httptest.NewServer(http.HandlerFunc(f.receive))
	options := Options{
		Numbers: func() []Number {
			return []Number{{"main", "1001", "2001", "token", "secret", 0}, {"other", "1002", "2001", "token2", "secret", 0}}
		},
		Webhooks: func() []string { return []string{f.webhook.URL} },
		Now:      func() time.Time { return time.Unix(1_800_000_000, f.elapsed.Load()) },
	}
	for _, change := range changes {
		change(f, &options)
	}
	f.Sandbox = New(options)
	f.graph = httptest.NewServer(f.Sandbox)
	t.Cleanup(func() {
		f.Close()
		f.graph.Close()
		f.webhook.Close()
	})
	f.ana = f.Chat("main", Customer{Phone: "5511988887777", UserID: "BR.77", Name: "Ana"})
	f.openWindow(f.ana)
	return f
}

func (f *fixture) openWindow(chat *Chat) {
	f.t.Helper()
	if _, err := chat.Compose(Text("hi")); err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) receive(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	mac := hmac.New(sha256.New, []byte("secret"))
	mac.Write(body)
	switch {
	case r.Header.Get("X-Hub-Signature-256") != fmt.Sprintf("sha256=%x", mac.Sum(nil)):
		w.WriteHeader(http.StatusUnauthorized)
	case f.failNext.Add(-1) >= 0:
		w.WriteHeader(http.StatusServiceUnavailable)
	default:
		f.mu.Lock()
		defer f.mu.Unlock()
		f.bodies = append(f.bodies, string(body))
	}
}

func (f *fixture) webhooks() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.bodies)
}

// statuses returns the names of those that carried the callback data.
func (f *fixture) statuses(callbackData string) []string {
	var names []string
	for _, body := range f.webhooks() {
		if strings.Contains(body, `"biz_opaque_callback_data":"`+callbackData+`"`) {
			_, rest, _ := strings.Cut(body, `"status":"`)
			name, _, _ := strings.Cut(rest, `"`)
			names = append(names, name)
		}
	}
	return names
}

func (f *fixture) awaitStatuses(callbackData string, want ...string) {
	f.t.Helper()
	testserver.Eventually(f.t, fmt.Sprint("the statuses ", want), func() bool { return slices.Equal(f.statuses(callbackData), want) })
}

// answer is a Graph response; its status is 0 if the connection was dropped.
type answer struct {
	status   int
	Error    struct{ Code int }
	Messages []struct{ ID string }
	Contacts []map[string]string
}

func (f *fixture) call(path, token, body string) answer {
	request, _ := http.NewRequest(http.MethodPost, f.graph.URL+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	response, err := f.graph.Client().Do(request)
	if err != nil {
		return answer{}
	}
	defer response.Body.Close()
	a := answer{status: response.StatusCode}
	_ = json.NewDecoder(response.Body).Decode(&a)
	return a
}

// sendText writes to Ana, with the text as callback data too.
func (f *fixture) sendText(text string) answer {
	return f.call(sendPath, "token", envelope(toAna, textContent(text), fmt.Sprintf(`"biz_opaque_callback_data":%q`, text)))
}

const toAna = `"to":"+5511988887777"`

func envelope(fields ...string) string {
	return `{"messaging_product":"whatsapp",` + strings.Join(fields, ",") + "}"
}

func textContent(text string) string { return fmt.Sprintf(`"type":"text","text":{"body":%q}`, text) }

func textsOf(messages []Message) string {
	var texts []string
	for _, message := range messages {
		texts = append(texts, message.Text)
	}
	return strings.Join(texts, " ")
}
