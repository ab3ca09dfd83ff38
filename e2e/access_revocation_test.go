//go:build unix

package e2e

import (
	"net/http"
	"strings"
	"testing"
)

func TestWhatIsRevokedInOneProcessEndsInTheOtherAndIsAudited(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		cores := w.startMany("core", "core")
		boss := w.user("Boss", admin)
		bystander := boss.at(cores[1]).watch()
		// Changes go to the first process, and the credential is in use at the second.
		ends := func(u deskUser, revoke func()) {
			t.Helper()
			socket := u.at(cores[1]).watch()
			revoke()
			w.refused(u.at(cores[1]).ask("GET /tickets", ""), http.StatusUnauthorized, "unauthenticated")
			contains(t, "why the socket closed", socket.awaitEnd(), "its session or key has ended")
			u.at(cores[1]).cannotWatch(http.StatusUnauthorized)
		}
		by := func(u deskUser, status int, request, body string) func() {
			return func() { u.gets(status, request, body) }
		}

		ana := w.user("Ana", supervisor).presence("online")
		path, laptop := "/users/"+ana.id, w.logIn("Ana")
		ends(ana, by(ana, http.StatusNoContent, "POST /auth/logout", ""))
		contains(t, "her other session", laptop.gets(http.StatusOK, "GET /me", "").body, `"presence":"offline"`)

		ana = w.logIn("Ana")
		sessions := decode[page[struct {
			ID      string
			Current bool
		}]](w, ana.ask("GET /me/sessions", "")).Items
		equal(t, "which of her sessions asks", []bool{sessions[0].Current, sessions[1].Current}, []bool{true, false})
		boss.gets(http.StatusNotFound, "DELETE /me/sessions/"+sessions[1].ID, "")
		ends(laptop, by(ana, http.StatusNoContent, "DELETE /me/sessions/"+sessions[1].ID, ""))

		w.refused(ana.ask("PUT /me/password", `{"current": "not it", "new": "another long password"}`), http.StatusForbidden, "bad-login")
		w.refused(ana.ask("PUT /me/password", `{"current": "`+goodPassword+`", "new": "aaaaaaaaaaaa"}`), http.StatusUnprocessableEntity, "weak-password")
		ends(ana, func() {
			ana.headers = cookieOf(ana.gets(http.StatusNoContent, "PUT /me/password", `{"current": "`+goodPassword+`", "new": "another long password"}`))
		})
		w.refused(w.nobody().tryLogIn("Ana", goodPassword), http.StatusUnauthorized, "bad-login")
		ends(ana, func() {
			reset := w.command("user", "password", emailOf("Ana"))
			reset.Stdin = strings.NewReader(goodPassword)
			w.must(reset.Run())
		})
		ends(w.logIn("Ana"), by(boss, http.StatusOK, "PATCH "+path, `{"role": "attendant"}`))
		ends(w.logIn("Ana"), by(boss, http.StatusNoContent, "DELETE "+path+"/sessions", ""))
		ends(w.logIn("Ana"), by(boss, http.StatusOK, "PATCH "+path, `{"disabled": true}`))
		crm := w.newKey("crm", supervisor, []string{"tickets:read"})
		ends(crm, by(boss, http.StatusNoContent, "DELETE /api-keys/"+crm.id, ""))

		// The socket of somebody else has stayed open through all that.
		boss.presence("break")
		w.eventually("the bystander to hear of it", func() bool { return bystander.mentions(boss.id) })

		w.refused(boss.ask("PATCH /users/"+boss.id, `{"disabled": true}`), http.StatusConflict, "last-admin")
		w.refused(boss.ask("POST /users", `{"name": "A", "email": "ANA@shop.example", "password": "`+goodPassword+`"}`), http.StatusConflict, "email-taken")
		boss.gets(http.StatusOK, "PUT /resources/CannedReply/hello", `{"spec": {"text": "Hello"}}`)
		boss.gets(http.StatusOK, "DELETE /resources/CannedReply/hello", "")
		boss.gets(http.StatusAccepted, "POST /sessions", `{"channel": "shop", "phone": "`+w.customer(0).phone+`"}`)
		chat := w.customer(0).chat()
		boss.gets(http.StatusOK, "PATCH /contacts/"+chat.Contact.ID, `{"addTags": ["vip"]}`)
		equal(t, "what the admin did, less what was refused", strings.Split(strings.ReplaceAll(strings.Join(w.audited("actor=boss@shop.example"), "\n"), "boss@shop.example ", ""), "\n"), []string{
			"logIn boss@shop.example", "changeUser ana@shop.example role attendant", "endUserSessions ana@shop.example", "changeUser ana@shop.example disabled",
			"revokeAPIKey crm", "setPresence /desk/attendants/me/presence", "putResource /resources/CannedReply/hello", "deleteResource /resources/CannedReply/hello",
			"startSession /sessions/" + chat.SessionID, "changeContact /contacts/" + chat.Contact.ID,
		})
		equal(t, "the keys that were made", w.audited("action=createAPIKey"), []string{"cli createAPIKey tests role admin", "key:tests createAPIKey crm role supervisor, scopes tickets:read"})
		equal(t, "what the command line did", w.audited("actor=cli"), []string{
			"cli putResource /resources/Flow/counter", "cli putResource /resources/Channel/shop", "cli createAPIKey tests role admin", "cli changeUser ana@shop.example password",
		})
	})
}
