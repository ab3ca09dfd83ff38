//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/gorilla/websocket"
)

const goodPassword = "a long enough password"

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// nobody calls with no credentials.
func (w *world) nobody() deskUser { return deskUser{w: w} }

// user makes one with a role and goodPassword, and logs them in.
func (w *world) user(name, role string) deskUser {
	w.t.Helper()
	w.admin().gets(http.StatusCreated, "POST /users", fmt.Sprintf(`{"name": %q, "email": %q, "role": %q, "password": %q}`, name, emailOf(name), role, goodPassword))
	return w.logIn(name)
}

func (w *world) logIn(name string) deskUser {
	w.t.Helper()
	return w.userIn(w.nobody().tryLogIn(name, goodPassword))
}

func (u deskUser) tryLogIn(name, password string, headers ...string) answer {
	u.w.t.Helper()
	return u.call(http.MethodPost, "/auth/login", fmt.Sprintf(`{"email": %q, "password": %q}`, emailOf(name), password), headers...)
}

// userIn is the user whom an answer names, with its cookie.
func (w *world) userIn(a answer) deskUser {
	w.t.Helper()
	return deskUser{w: w, id: decode[struct{ ID string }](w, a).ID, headers: cookieOf(a)}
}

func cookieOf(a answer) []string {
	cookie, _, _ := strings.Cut(a.header.Get("Set-Cookie"), ";")
	return []string{"Cookie", cookie}
}

// newKey makes a key through the API. Its id is the key's.
func (w *world) newKey(name, role string, scopes []string, queues ...string) deskUser {
	w.t.Helper()
	body, err := json.Marshal(map[string]any{"name": name, "role": role, "scopes": append([]string{}, scopes...), "queues": append([]string{}, queues...)})
	w.must(err)
	var key struct{ ID, Key string }
	w.must(json.Unmarshal([]byte(w.admin().gets(http.StatusCreated, "POST /api-keys", string(body)).body), &key))
	return deskUser{w: w, id: key.ID, headers: []string{"Authorization", "Bearer " + key.Key}}
}

// ask makes a request such as "GET /chats".
func (u deskUser) ask(request, body string, headers ...string) answer {
	u.w.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	return u.call(method, path, body, headers...)
}

// gets is ask, and ends the test unless the answer has a status.
func (u deskUser) gets(status int, request, body string, headers ...string) answer {
	u.w.t.Helper()
	a := u.ask(request, body, headers...)
	equal(u.w.t, fmt.Sprintf("the status of %s (%s)", request, a.body), a.status, status)
	return a
}

// dial tries the desk's Socket.IO. The socket is nil unless the status is 101.
func (u deskUser) dial(headers ...string) (socket *chatSocket, status int) {
	u.w.t.Helper()
	if u.core == nil {
		u.core = u.w.serving("core")[0]
	}
	header := http.Header{}
	for all := slices.Concat(headers, u.headers); len(all) > 0; all = all[2:] {
		header.Set(all[0], all[1])
	}
	conn, response, err := new(websocket.Dialer).Dial("ws://"+u.core.addr+"/api/socket.io/?EIO=3&transport=websocket", header)
	if response == nil {
		u.w.t.Fatal(err)
	}
	u.w.must(response.Body.Close())
	if err == nil {
		u.w.t.Cleanup(func() { _ = conn.Close() })
		socket = &chatSocket{w: u.w, conn: conn, events: map[string][]json.RawMessage{}}
		go socket.listen()
		socket.await("ready", 1)
	}
	return socket, response.StatusCode
}

// watch opens a socket that must be let in.
func (u deskUser) watch(headers ...string) *chatSocket {
	u.w.t.Helper()
	socket, status := u.dial(headers...)
	equal(u.w.t, "the handshake's status", status, http.StatusSwitchingProtocols)
	return socket
}

func (u deskUser) cannotWatch(want int, headers ...string) {
	u.w.t.Helper()
	_, status := u.dial(headers...)
	equal(u.w.t, "the handshake's status", status, want)
}

// mentions reports whether any event so far holds a text.
func (s *chatSocket) mentions(text string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Contains(fmt.Sprintf("%s", s.events), text)
}

// audited lists entries as "actor action target detail", oldest first.
func (w *world) audited(query string) (entries []string) {
	w.t.Helper()
	for _, e := range list[struct{ Actor, Action, Target, Detail string }](w, "/audit?limit=500&"+query) {
		entries = append([]string{strings.Join(strings.Fields(e.Actor+" "+e.Action+" "+e.Target+" "+e.Detail), " ")}, entries...)
	}
	return entries
}
