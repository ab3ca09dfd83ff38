//go:build unix

package e2e

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

const receiverKey = "a key of twenty-four bytes or more"

// A receiver is a business's own system, at the end of an outgoing webhook. It fails the test for a wrong signature.
type receiver struct {
	*httptest.Server
	// failing makes it answer 500.
	failing atomic.Bool

	mu    sync.Mutex
	calls []hookCall
}

type hookCall struct {
	id, body string
	refused  bool

	Type string
	Data struct {
		Status  string
		Message struct {
			Text, Author string
			User         struct{ Name string }
		}
		Contact struct{ Name string }
		Ticket  struct {
			Queue   string
			Contact struct{ Name string }
		}
		Event struct{ Subject string }
	}
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{}
	r.Server = httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return // its sender was killed
		}
		call := hookCall{id: request.Header.Get("Webhook-Id"), body: string(body), refused: r.failing.Load()}
		mac := hmac.New(sha256.New, []byte(receiverKey))
		fmt.Fprintf(mac, "%s.%s.%s", call.id, request.Header.Get("Webhook-Timestamp"), body)
		if request.Header.Get("Webhook-Signature") != "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)) || json.Unmarshal(body, &call) != nil {
			t.Errorf("a call is not signed JSON: %v %s", request.Header, body)
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.calls = append(r.calls, call); call.refused {
			answer.WriteHeader(http.StatusInternalServerError)
		}
	}))
	t.Cleanup(r.Close)
	return r
}

func (r *receiver) address() string { return r.Listener.Addr().String() }

// webhook is the resource. more is further fields, in flow style.
func (r *receiver) webhook(name, more string) string {
	return fmt.Sprintf(`{kind: Webhook, name: %s, url: %q, secret: "whsec_%s", %s}`,
		name, r.URL+"/hook?token=url-token", base64.StdEncoding.EncodeToString([]byte(receiverKey)), more)
}

func (r *receiver) all() []hookCall {
	r.mu.Lock()
	defer r.mu.Unlock()
	return append([]hookCall{}, r.calls...)
}

// story is what it has accepted about a customer, in order, without statuses.
func (r *receiver) story(name string) (lines []string) {
	for _, call := range r.all() {
		if d := call.Data; !call.refused && call.Type != "message.status" && d.Contact.Name+d.Ticket.Contact.Name == name {
			lines = append(lines, strings.Join(strings.Fields(strings.Join([]string{
				call.Type, d.Message.Author, d.Message.User.Name, d.Message.Text, d.Ticket.Queue, d.Event.Subject,
			}, " ")), " "))
		}
	}
	return lines
}
