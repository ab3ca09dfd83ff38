//go:build unix

package e2e

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/gorilla/websocket"
)

const (
	webchatRole    = "webchat-gateway"
	site           = "site"
	siteOrigin     = "https://shop.example"
	identitySecret = "identity-secret-91ac"
)

// webchatChannel is the resource for a web chat. Its pages are at siteOrigin.
func webchatChannel(name, flow string) string {
	return fmt.Sprintf(`{kind: Channel, name: %s, type: webchat, flow: %s, allowedOrigins: [%q], identitySecret: %s}`, name, flow, siteOrigin, identitySecret)
}

// The protocol's types are written out again here, so that a change to its JSON fails a test.
type (
	chatItem struct {
		ID, Direction, ClientID, Author string
		Seq                             int
		Content                         struct {
			Text     string
			Media    struct{ Kind, URL, Filename string }
			Buttons  []struct{ ID, Title string }
			Location struct{ Latitude, Longitude float64 }
		}
	}
	chatPage struct {
		Items  []chatItem
		Cursor int
		More   bool
	}
)

// A visitor is one person's chat with one web chat, over HTTP.
type visitor struct {
	w              *world
	channel, token string
}

// visitor returns a new guest of a channel. A gateway must be running.
func (w *world) visitor(channel string) visitor {
	w.t.Helper()
	return w.visitorFrom(channel, `{}`)
}

// loggedIn returns a visitor for whom the site vouches.
func (w *world) loggedIn(channel, id, name string) visitor {
	w.t.Helper()
	return w.visitorFrom(channel, fmt.Sprintf(`{"user": {"id": %q, "name": %q, "hash": %q}}`, id, name, userHash(id)))
}

func userHash(id string) string {
	mac := hmac.New(sha256.New, []byte(identitySecret))
	mac.Write([]byte(id))
	return fmt.Sprintf("%x", mac.Sum(nil))
}

func (w *world) visitorFrom(channel, body string) visitor {
	w.t.Helper()
	v := visitor{w: w, channel: channel}
	v.token = decode[struct{ Token string }](w, v.post("/visitors", body)).Token
	return v
}

// request calls a route of the channel, at the first gateway that is serving.
func (v visitor) request(method, path string, body io.Reader, headers ...string) answer {
	v.w.t.Helper()
	headers = append([]string{"Origin", siteOrigin, "Authorization", "Bearer " + v.token}, headers...)
	return v.w.serving(webchatRole)[0].request(method, "/webchat/"+v.channel+path, body, headers...)
}

func (v visitor) post(path, body string) answer {
	v.w.t.Helper()
	return v.request(http.MethodPost, path, strings.NewReader(body), "Content-Type", "application/json")
}

// send posts a message, with a new clientId unless it has one. It waits for no reply.
func (v visitor) send(message map[string]any) {
	v.w.t.Helper()
	if message["clientId"] == nil {
		message["clientId"] = rand.Text()
	}
	body, err := json.Marshal(message)
	v.w.must(err)
	if a := v.post("/messages", string(body)); a.status != http.StatusAccepted {
		v.w.t.Fatalf("POST /messages: HTTP %d: %s", a.status, a.body)
	}
}

func (v visitor) say(texts ...string) {
	v.w.t.Helper()
	for _, text := range texts {
		v.send(map[string]any{"text": text})
	}
}

// tap presses the button with that title.
func (v visitor) tap(message chatItem, title string) {
	v.w.t.Helper()
	for _, button := range message.Content.Buttons {
		if button.Title == title {
			v.send(map[string]any{"text": title, "choice": button.ID})
			return
		}
	}
	v.w.t.Fatalf("%q is not among %v", title, message.Content.Buttons)
}

// upload returns the fileId.
func (v visitor) upload(name, mimeType, content string) string {
	v.w.t.Helper()
	a := v.request(http.MethodPost, "/files?name="+url.QueryEscape(name), strings.NewReader(content), "Content-Type", mimeType)
	equal(v.w.t, "the status of the upload, "+a.body, a.status, http.StatusCreated)
	var file struct{ FileID string }
	v.w.must(json.Unmarshal([]byte(a.body), &file))
	return file.FileID
}

// history reads a page, by a query such as "after=3".
func (v visitor) history(query string) chatPage {
	v.w.t.Helper()
	return decode[chatPage](v.w, v.request(http.MethodGet, "/messages?"+query, nil))
}

// await waits until the latest page has at least n replies, and returns them.
func (v visitor) await(n int) (replies []chatItem) {
	v.w.t.Helper()
	converge(v.w, fmt.Sprintf("whether the visitor has %d replies", n), []string{"true"}, func() []string {
		if a := v.request(http.MethodGet, "/messages", nil); a.status != http.StatusTooManyRequests {
			replies = repliesAmong(decode[chatPage](v.w, a).Items)
		}
		return []string{fmt.Sprint(len(replies) >= n)}
	})
	return replies
}

// expect waits for these replies, which must be all that the visitor has ever had.
func (v visitor) expect(texts ...string) {
	v.w.t.Helper()
	equal(v.w.t, "the replies to the visitor", textsOfItems(v.await(len(texts))), texts)
}

func repliesAmong(items []chatItem) []chatItem {
	return slices.DeleteFunc(items, func(i chatItem) bool { return i.Direction != "out" })
}

func textsOfItems(items []chatItem) (texts []string) {
	for _, item := range items {
		texts = append(texts, item.Content.Text)
	}
	return texts
}

// A chatSocket is a visitor's Socket.IO connection. It keeps all that it hears.
type chatSocket struct {
	w    *world
	conn *websocket.Conn

	mu     sync.Mutex
	events map[string][]json.RawMessage
	ended  error
}

func chatSocketURL(addr, channel, token string) string {
	return "ws://" + addr + "/webchat/socket.io/?EIO=3&transport=websocket&channel=" + channel + "&token=" + url.QueryEscape(token)
}

// connect opens a socket at a gateway, and waits until it is ready.
func (v visitor) connect(gateway *process) *chatSocket {
	v.w.t.Helper()
	conn, response, err := new(websocket.Dialer).Dial(chatSocketURL(gateway.addr, v.channel, v.token), http.Header{"Origin": {siteOrigin}})
	v.w.must(err)
	v.w.must(response.Body.Close())
	v.w.t.Cleanup(func() { _ = conn.Close() })
	s := follow(v.w, conn)
	s.await("ready", 1)
	return s
}

func follow(w *world, conn *websocket.Conn) *chatSocket {
	s := &chatSocket{w: w, conn: conn, events: map[string][]json.RawMessage{}}
	go s.listen()
	return s
}

func (s *chatSocket) listen() {
	for err := error(nil); err == nil; {
		var frame []byte
		_, frame, err = s.conn.ReadMessage()
		s.mu.Lock()
		var arguments []json.RawMessage
		if text, isEvent := strings.CutPrefix(string(frame), "42"); isEvent && json.Unmarshal([]byte(text), &arguments) == nil {
			name := strings.Trim(string(arguments[0]), `"`)
			s.events[name] = append(s.events[name], arguments[len(arguments)-1])
		}
		s.ended = err
		s.mu.Unlock()
	}
}

func (s *chatSocket) heard(event string) []json.RawMessage {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.events[event])
}

// await waits for n events of a name, and returns their payloads.
func (s *chatSocket) await(event string, n int) []json.RawMessage {
	s.w.t.Helper()
	s.w.eventually(fmt.Sprintf("%q event %d", event, n), func() bool { return len(s.heard(event)) >= n })
	return s.heard(event)
}

// items are the messages heard so far, in both directions.
func (s *chatSocket) items() (items []chatItem) {
	s.w.t.Helper()
	for _, payload := range s.heard("message") {
		var item chatItem
		s.w.must(json.Unmarshal(payload, &item))
		items = append(items, item)
	}
	return items
}

// expect waits for these replies, which must be all that the socket has ever had.
func (s *chatSocket) expect(texts ...string) {
	s.w.t.Helper()
	converge(s.w, "the replies on the socket", texts, func() []string { return textsOfItems(repliesAmong(s.items())) })
}

// awaitEnd returns why the connection ended.
func (s *chatSocket) awaitEnd() (reason string) {
	s.w.t.Helper()
	s.w.eventually("the socket to close", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		reason = fmt.Sprint(s.ended)
		return s.ended != nil
	})
	return reason
}
