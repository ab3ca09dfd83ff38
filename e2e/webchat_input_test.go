//go:build unix

package e2e

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
)

func refusedWith(t *testing.T, what string, a answer, status int, reason string) {
	t.Helper()
	equal(t, "the answer to "+what+", "+a.body, []any{a.status, a.header.Get("Content-Type")}, []any{status, "application/problem+json"})
	contains(t, "the answer to "+what, a.body, reason)
}

// handshake is the answer to a socket that must be refused.
func (v visitor) handshake(origin string) answer {
	v.w.t.Helper()
	_, response, err := new(websocket.Dialer).Dial(chatSocketURL(v.w.serving(webchatRole)[0].addr, v.channel, v.token), http.Header{"Origin": {origin}})
	if err == nil || response == nil {
		v.w.t.Fatalf("the handshake was not refused: %v", err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header, string(body)}
}

func TestAWebChatLetsInOnlyItsOwnVisitorsAndPages(t *testing.T) {
	w := newWorld(t, sqlite)
	w.apply(webchatChannel(site, "counter"), webchatChannel("other", "counter"))
	gateway := w.start("all")
	ana, namesake, guest := w.loggedIn(site, "42", "Ana"), w.loggedIn("other", "42", "Bia"), w.visitor(site)
	ana.say("private")
	ana.expect("1 private")
	namesake.say("hello")
	namesake.expect("1 hello")
	equal(t, "the contacts of two sites' user 42", w.count("contacts"), 2)
	w.visitorFrom(site, fmt.Sprintf(`{"user": {"id": 42, "hash": %q}}`, userHash("42"))).expect("1 private")

	_, signature, _ := strings.Cut(guest.token, ".")
	claim := base64.RawURLEncoding.EncodeToString([]byte(`{"id":"site/user/42"}`))
	for what, v := range map[string]visitor{
		"no token": {w, site, ""}, "an unsigned token": {w, site, claim}, "an altered token": {w, site, claim + "." + signature},
		"another channel's user": {w, site, namesake.token}, "another channel's guest": {w, "other", guest.token},
	} {
		for _, a := range []answer{
			v.request(http.MethodGet, "/messages", nil), v.post("/messages", `{"clientId": "12345678", "text": "hi"}`),
			v.post("/files", "x"), v.post("/receipts", "{}"), v.handshake(siteOrigin),
		} {
			refusedWith(t, what, a, http.StatusUnauthorized, "the token")
		}
	}
	refusedWith(t, "another user's hash", guest.post("/visitors", fmt.Sprintf(`{"user": {"id": "42", "hash": %q}}`, userHash("43"))), http.StatusForbidden, "user.hash")
	refusedWith(t, "a WhatsApp channel", visitor{w, shop, ""}.post("/visitors", "{}"), http.StatusNotFound, "no channel of type webchat")

	const foreign = "https://elsewhere.example"
	for _, a := range []answer{ana.request(http.MethodGet, "/messages", nil, "Origin", foreign), ana.handshake(foreign)} {
		refusedWith(t, "a foreign page", a, http.StatusForbidden, "allowedOrigins")
		equal(t, "its CORS header", a.header.Get("Access-Control-Allow-Origin"), "")
	}
	for _, origin := range []string{siteOrigin, gateway.url("")} {
		a := ana.request(http.MethodOptions, "/messages", nil, "Origin", origin)
		equal(t, "the preflight", []any{a.status, a.header.Get("Access-Control-Allow-Origin")}, []any{http.StatusNoContent, origin})
	}

	w.apply(strings.Replace(webchatChannel(site, "counter"), identitySecret, "another-secret", 1))
	w.eventually("a new secret to end the user's token", func() bool {
		return ana.request(http.MethodGet, "/messages", nil).status == http.StatusUnauthorized
	})
	guest.say("still here")
	guest.expect("1 still here")
	for _, secret := range []string{identitySecret, ana.token, guest.token} {
		equal(t, "a secret is in the log", strings.Contains(w.logs(), secret), false)
	}
}

func TestAWebChatTakesFilesAndRefusesBadInputWithAReason(t *testing.T) {
	w := newEmptyWorld(t, sqlite)
	w.apply(counterFlow, webchatChannel(site, "counter"))
	gateway := w.start("all")
	v, other := w.visitor(site), w.visitor(site)
	contains(t, "the configuration", v.request(http.MethodGet, "/config", nil).body, `"limits":{"textLength":4096,"uploadBytes":10485760}`)

	photo := v.upload("../exame é.png", "image/png", "the picture")
	v.send(map[string]any{"fileId": photo, "text": "my exam"})
	v.send(map[string]any{"location": map[string]any{"latitude": -23.5, "longitude": -46.6}})
	v.await(2)
	w.settle()
	var own []chatItem
	for _, item := range v.history("").Items {
		if item.Direction == "in" {
			own = append(own, item)
		}
	}
	file := own[0].Content.Media
	equal(t, "the file's message", []string{own[0].Content.Text, file.Kind, file.Filename}, []string{"my exam", "image", "exame é.png"})
	equal(t, "the file", gateway.request(http.MethodGet, file.URL, nil).body, "the picture")
	equal(t, "the latitude", own[1].Content.Location.Latitude, -23.5)

	for body, want := range map[string]struct {
		status int
		reason string
	}{
		`{"clientId": "12345678", "fileId": "` + photo + `"}`:                       {400, "which this visitor uploaded"},
		`{"clientId": "a/b", "text": "hi"}`:                                         {400, "clientId"},
		`{"clientId": "12345678", "text": " "}`:                                     {400, "needs text"},
		`{"clientId": "12345678", "text": 7}`:                                       {400, "text cannot be a JSON number"},
		`{"clientId": "12345678", "location": {"latitude": 91}}`:                    {400, "latitude"},
		`{"clientId": "12345678", "text": "` + strings.Repeat("é", 4097) + `"}`:     {413, "4096 characters"},
		`{"clientId": "12345678", "padding": "` + strings.Repeat("x", 70000) + `"}`: {413, "64 KB"},
		`{"clientId"`: {400, "JSON"},
	} {
		refusedWith(t, fmt.Sprintf("%.60s", body), other.post("/messages", body), want.status, want.reason)
	}
	refusedWith(t, "a bad receipt", v.post("/receipts", `{"status": "failed", "id": "12345678"}`), 400, "delivered or read")
	refusedWith(t, "a bad cursor", v.request(http.MethodGet, "/messages?after=x", nil), 400, "seq")
	refusedWith(t, "an empty file", v.post("/files", ""), 400, "empty")
	large := strings.Repeat("x", 10<<20+1)
	refusedWith(t, "a large file", v.request(http.MethodPost, "/files", strings.NewReader(large), "Expect", "100-continue"), 413, "10 MB")
	refusedWith(t, "a large file of unknown length", v.request(http.MethodPost, "/files", io.MultiReader(strings.NewReader(large))), 413, "10 MB")

	socket := v.connect(gateway)
	w.must(socket.conn.WriteMessage(websocket.TextMessage, []byte(large[:5000])))
	contains(t, "why the socket closed", socket.awaitEnd(), "1009", "4096 bytes")
	for range 20 {
		other.connect(gateway)
	}
	refusedWith(t, "one socket too many", other.handshake(siteOrigin), 429, "sockets of this visitor")

	untilRefused := func(what string, call func(n int) answer, reason string) {
		a := call(0)
		for n := 1; a.status < 300 && n < 1000; n++ {
			a = call(n)
		}
		refusedWith(t, what, a, 429, reason)
		equal(t, "what the page is told", []string{a.header.Get("Retry-After"), a.header.Get("Access-Control-Allow-Origin")}, []string{"1", siteOrigin})
	}
	untilRefused("a flood of messages", func(int) answer {
		return other.post("/messages", `{"clientId": "the-same-one", "text": "again"}`)
	}, "messages from this visitor")
	untilRefused("a flood of visitors, from behind no trusted proxy", func(n int) answer {
		return v.request(http.MethodPost, "/visitors", nil, "X-Forwarded-For", fmt.Sprint("192.0.2.", n%250))
	}, "new visitors from this address")
	v.say("not held up")
	equal(t, "the neighbour's reply", v.await(3)[2].Content.Text, "3 not held up")
	w.expectNoDeadLetters()
	other.expect("1 again")
}
