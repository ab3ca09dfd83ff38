//go:build unix

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

// readEverything calls every route that reads, with the ids given for its path's first word, and joins the answers.
func (u deskUser) readEverything(ids map[string]string, query string) string {
	u.w.t.Helper()
	var all strings.Builder
	for route := range permits {
		if path, reads := strings.CutPrefix(route, "GET /"); reads {
			area, _, _ := strings.Cut(path, "/")
			a := u.ask(pathParameter.ReplaceAllString(route, cmp.Or(ids[area], "1"))+"?"+query, "")
			if a.status >= http.StatusInternalServerError {
				u.w.t.Errorf("%s: HTTP %d: %s", route, a.status, a.body)
			}
			fmt.Fprintln(&all, route, a.body)
		}
	}
	return all.String()
}

func lacks(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for line := range strings.Lines(text) {
		for _, part := range parts {
			if strings.Contains(line, part) {
				t.Errorf("%s holds %q: %s", what, part, line)
			}
		}
	}
}

func TestARestrictedQueueIsHiddenFromNonMembersEverywhere(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.runFlow(deskFlow, queue("support", "rule: manual", "Ana"), queue("sales", "rule: manual", "Caio"), queue("legal", "rule: manual, restricted: true", "Bia"))
		second := w.startMany("all", "core")[1]
		ana, bia, caio, sup := w.user("Ana", attendant).at(second), w.user("Bia", attendant), w.user("Caio", attendant).at(second), w.user("Sup", supervisor).at(second)
		outsiders := map[string]deskUser{"an attendant": ana, "a supervisor": sup, "a supervisor's key": w.newKey("out", supervisor, nil).at(second)}
		insiders := map[string]deskUser{"a member": bia.at(second), "an admin": w.admin(), "a member's key": w.newKey("in", attendant, nil, "legal")}

		// While the ticket is in support, the chat is closed to the attendants of other queues.
		c, caioHears := w.customer(0), caio.watch()
		ticket := c.asks("public hello", "waiting")
		chat, public := c.chat(), w.awaitFile(c.sendDocument("public"), "stored")
		ids := map[string]string{"chats": chat.ID, "tickets": ticket.ID, "sessions": chat.SessionID, "contacts": chat.Contact.ID, "files": public.ID}
		w.eventually("the search to have it", func() bool { return strings.Contains(ana.ask("GET /search?q=hello", "").body, "public hello") })
		contains(t, "what its queue's attendant reads", ana.readEverything(ids, "q=customer"), "public hello", "%PDF public", c.phone)
		for _, query := range []string{"q=public", "q=customer"} {
			lacks(t, "what another queue's attendant reads", caio.readEverything(ids, query), "public", chat.ID, ticket.ID, c.phone)
		}
		caio.gets(http.StatusNotFound, "PATCH /contacts/"+chat.Contact.ID, `{"name": "X"}`)
		caio.gets(http.StatusNotFound, "POST /chats/"+chat.ID+"/takeover", "{}")
		caio.gets(http.StatusNotFound, "POST /sessions/"+chat.SessionID+"/reset", "")

		// Ana keeps the chat, by a closed ticket of support. The next one goes to legal.
		ana.do(ticket, "close", "{}")
		c.await(1)
		w.settle()
		w.refused(ana.ask("POST /chats/"+chat.ID+"/takeover", `{"queue": "legal"}`), http.StatusForbidden, "not-a-member")
		ticket = decode[apiTicket](w, ana.ask("POST /chats/"+chat.ID+"/takeover", `{"queue": "support"}`))
		w.settle()
		ana.do(ticket, "transfer", `{"queue": "legal"}`)
		// Once this has been heard, so has all that came before the transfer.
		barrier := func(n int, sockets ...*chatSocket) {
			t.Helper()
			who := w.user(fmt.Sprint("Passer", n), attendant).presence("break").id
			for _, socket := range sockets {
				w.eventually("a socket to catch up", func() bool { return socket.mentions(who) })
			}
		}
		barrier(1, caioHears)
		sockets, all := map[string]*chatSocket{}, []*chatSocket{caioHears}
		for _, group := range []map[string]deskUser{outsiders, insiders} {
			for who, u := range group {
				sockets[who] = u.watch()
				all = append(all, sockets[who])
			}
		}

		var upload apiFile
		w.must(json.Unmarshal([]byte(bia.gets(http.StatusCreated, "POST /files?name=secret.json", `"secret upload"`).body), &upload))
		sup.gets(http.StatusNotFound, "GET /files/"+upload.ID+"/content", "")
		bia.do(ticket, "messages", fmt.Sprintf(`{"text": "secret reply", "fileId": %q}`, upload.ID))
		bia.do(ticket, "notes", `{"text": "secret note"}`)
		document := w.awaitFile(c.sendDocument("secret"), "stored")
		c.say("secret words")
		w.settle()
		w.eventually("the search to have it", func() bool { return strings.Contains(bia.ask("GET /search?q=words", "").body, "secret words") })
		barrier(2, all...)

		ids["tickets"], ids["files"] = ticket.ID, document.ID
		expectHidden := func(parts ...string) {
			t.Helper()
			for who, u := range outsiders {
				read := u.readEverything(ids, "q=secret")
				lacks(t, "what "+who+" reads", read, parts...)
				contains(t, "what "+who+" reads", read, "public hello", `"concealed":true`)
				u.gets(http.StatusNotFound, "GET /files/"+upload.ID+"/content", "")
			}
		}
		expectHidden("secret", document.ID, upload.ID, `"queue":"legal"`)
		for who, u := range insiders {
			contains(t, "what "+who+" reads", u.readEverything(ids, "q=secret"), "secret words", "secret reply", "secret note", "%PDF secret", "public hello")
			equal(t, "whether "+who+" heard of the ticket", sockets[who].mentions(ticket.ID), true)
		}
		for who, u := range outsiders {
			equal(t, "whether "+who+" heard of the chat", sockets[who].mentions(chat.ID), false)
			contains(t, "the counts of "+who, u.ask("GET /tickets/counts", "").body, `"open":0`)
			for action, body := range map[string]string{"take": "", "read": "", "resume": "", "close": "{}", "transfer": `{"queue": "support"}`, "notes": `{"text": "x"}`, "messages": `{"text": "x"}`} {
				u.gets(http.StatusNotFound, "POST /tickets/"+ticket.ID+"/"+action, body)
			}
			contains(t, "a bulk close by "+who, u.ask("POST /tickets/close", `{"ids": ["`+ticket.ID+`"]}`).body, `"done":[]`)
			u.gets(http.StatusNotFound, "POST /sessions/"+chat.SessionID+"/reset", "")
		}
		equal(t, "whether another queue's attendant ever heard of the chat", caioHears.mentions(chat.ID), false)

		// Back in support, the ticket shows neither its last message nor a later edit of it, and its file cannot be sent again.
		bia.do(ticket, "transfer", `{"queue": "support"}`)
		edited := w.query("SELECT provider_id FROM messages WHERE text = 'secret words'")[0]
		c.send(sandbox.Inbound{Object: map[string]any{"type": "edit", "edit": map[string]any{
			"original_message_id": edited, "message": map[string]any{"type": "text", "text": map[string]any{"body": "secret amended"}},
		}}})
		w.settle()
		equal(t, "the edit and its message", w.count("messages WHERE text = 'secret amended'"), 2)
		ana.gets(http.StatusOK, "GET /tickets/"+ticket.ID, "")
		expectHidden("secret")
		w.refused(ana.try(ticket, "messages", `{"fileId": "`+document.ID+`"}`), http.StatusUnprocessableEntity, "unknown-file")

		// Deleting the queue would uncover it all.
		ana.do(ticket, "close", "{}")
		contains(t, "the refusal", w.admin().gets(http.StatusConflict, "DELETE /resources/Queue/legal", "").body, "restricted")

		// Sight follows membership, and so do the rooms of an open socket, even if nobody could announce the change.
		w.redisServer.Kill()
		w.apply(queue("legal", "rule: manual, restricted: true", "Ana"))
		w.eventually("the new member to read", func() bool { return ana.ask("GET /files/"+document.ID+"/content", "").body == "%PDF secret" })
		w.redisServer.Start()
		contains(t, "why a former member's socket closed", sockets["a member"].awaitEnd(), "the queues have changed")
		lacks(t, "what a former member reads", bia.at(second).readEverything(ids, "q=secret"), "secret", "public")
	})
}
