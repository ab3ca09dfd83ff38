//go:build unix

package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"
)

// client keeps no connection, which would be to a process that a test has since killed.
// It honours "Expect: 100-continue", so that a body which is refused unread is not sent.
var client = &http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true, ExpectContinueTimeout: patience}}

// An answer is an HTTP response, read whole.
type answer struct {
	status int
	header http.Header
	body   string
}

// request makes a call with headers given as name, value, name, value.
func (p *process) request(method, path string, body io.Reader, headers ...string) answer {
	w := p.w
	w.t.Helper()
	request, err := http.NewRequestWithContext(w.t.Context(), method, p.url(path), body)
	w.must(err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := client.Do(request)
	w.must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	w.must(err)
	return answer{response.StatusCode, response.Header, string(text)}
}

func (w *world) apiKey() string {
	w.t.Helper()
	if w.key == "" {
		w.key = strings.TrimSpace(w.flowai("apikey", "create", "tests"))
	}
	return w.key
}

// api calls a path under /api/v1, with a key.
func (w *world) api(method, path string) answer {
	w.t.Helper()
	return w.serving("core")[0].request(method, "/api/v1"+path, nil, "Authorization", "Bearer "+w.apiKey())
}

// apiSend is api with a JSON body.
func (w *world) apiSend(method, path, body string) answer {
	w.t.Helper()
	return w.serving("core")[0].request(method, "/api/v1"+path, strings.NewReader(body),
		"Authorization", "Bearer "+w.apiKey(), "Content-Type", "application/json")
}

// decode reads the body of an answer that must be 200.
func decode[T any](w *world, a answer) (value T) {
	w.t.Helper()
	if a.status != http.StatusOK {
		w.t.Fatalf("HTTP %d: %s", a.status, a.body)
	}
	w.must(json.Unmarshal([]byte(a.body), &value))
	return value
}

// The API's types are written out again here, so that a change to its JSON fails a test.
type (
	page[T any] struct {
		Items []T
		Next  *string
	}
	apiChat struct {
		ID, SessionID, UserID string
		Contact               struct{ ID, Name, Phone string }
		WindowOpen            bool
	}
	apiMessage struct {
		Seq                               int
		ID, Direction, Type, Text, Status string
		Resent                            bool
		CreatedAt                         time.Time
		Failure                           struct {
			Code   int
			Reason string
		}
	}
	apiDeadLetter struct {
		ID, Cause, Stream, Payload string
		ReplayedAt                 time.Time
	}
)

// list reads the first page of a list.
func list[T any](w *world, path string) []T {
	w.t.Helper()
	return decode[page[T]](w, w.api(http.MethodGet, path)).Items
}

// chat reads the customer's one chat through the API.
func (c customer) chat() apiChat {
	c.w.t.Helper()
	chats := list[apiChat](c.w, "/chats?channel="+c.channel+"&phone="+c.phone)
	equal(c.w.t, "the number of chats with "+c.phone, len(chats), 1)
	return chats[0]
}

// messages reads the customer's history through the API.
func (c customer) messages() []apiMessage {
	c.w.t.Helper()
	return list[apiMessage](c.w, "/chats/"+c.chat().ID+"/messages")
}

// deadLetters settles, and returns the n letters that there must be then, newest first.
func (w *world) deadLetters(n int) []apiDeadLetter {
	w.t.Helper()
	w.settle()
	letters := list[apiDeadLetter](w, "/dead-letters")
	if len(letters) != n {
		w.t.Fatalf("want %d dead letters, got %+v", n, letters)
	}
	return letters
}

func (w *world) replay(letter apiDeadLetter) answer {
	w.t.Helper()
	return w.api(http.MethodPost, "/dead-letters/"+letter.ID+"/replay")
}
