//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"time"
)

// deskFlow hands every conversation to people, and says how that ended.
const deskFlow = `
kind: Flow
name: bot
start: route
variables: {first: ""}
blocks:
  route:
    actions: [{set: {first: input.text}}]
    next: person
  person: {type: humanAttendance, queue: support, next: bye}
  bye:
    actions: [{send: "{{ first }} ended: {{ input.outcome }} {{ join(input.tags ?? [], '+') }}."}]
    input: {}
    next: echo
  echo:
    actions: [{send: "bot heard {{ input.text }}"}]`

// queue is a resource whose members are the attendants of the given names. more is further fields, in flow style.
func queue(name, more string, members ...string) string {
	for i := range members {
		members[i] = emailOf(members[i])
	}
	return fmt.Sprintf("{kind: Queue, name: %s, members: [%s], %s}", name, strings.Join(members, ", "), more)
}

func emailOf(name string) string { return strings.ToLower(name) + "@shop.example" }

// A deskUser makes calls with one set of credentials.
type deskUser struct {
	w       *world
	id      string
	headers []string
	// core is where the calls go. By default, the first core process that is up.
	core *process
}

func (w *world) admin() deskUser {
	return deskUser{w: w, headers: []string{"Authorization", "Bearer " + w.apiKey()}}
}

// attendant makes a user, and logs them in.
func (w *world) attendant(name string, capacity int) deskUser {
	w.t.Helper()
	const password = "a long enough password"
	created := w.admin().call(http.MethodPost, "/users", fmt.Sprintf(`{"name": %q, "email": %q, "role": "attendant", "capacity": %d, "password": %q}`, name, emailOf(name), capacity, password))
	if created.status >= http.StatusMultipleChoices {
		w.t.Fatalf("creating %s: HTTP %d: %s", name, created.status, created.body)
	}
	a := deskUser{w: w}.call(http.MethodPost, "/auth/login", fmt.Sprintf(`{"email": %q, "password": %q}`, emailOf(name), password))
	cookie, _, _ := strings.Cut(a.header.Get("Set-Cookie"), ";")
	return deskUser{w: w, id: decode[struct{ ID string }](w, a).ID, headers: []string{"Cookie", cookie}}
}

func (u deskUser) at(core *process) deskUser {
	u.core = core
	return u
}

func (u deskUser) call(method, path, body string, headers ...string) answer {
	u.w.t.Helper()
	if u.core == nil {
		u.core = u.w.serving("core")[0]
	}
	return u.core.request(method, "/api/v1"+path, strings.NewReader(body), append(append(headers, "Content-Type", "application/json"), u.headers...)...)
}

func (u deskUser) presence(presence string) deskUser {
	u.w.t.Helper()
	decode[struct{}](u.w, u.call(http.MethodPut, "/desk/attendants/me/presence", fmt.Sprintf(`{"presence": %q}`, presence)))
	return u
}

// try posts to a route of a ticket, and do insists that it succeeds.
func (u deskUser) try(t apiTicket, action, body string, headers ...string) answer {
	u.w.t.Helper()
	return u.call(http.MethodPost, "/tickets/"+t.ID+"/"+action, body, headers...)
}

func (u deskUser) do(t apiTicket, action, body string) apiTicket {
	u.w.t.Helper()
	return decode[apiTicket](u.w, u.try(t, action, body))
}

func (u deskUser) reply(t apiTicket, text string) {
	u.w.t.Helper()
	u.do(t, "messages", fmt.Sprintf(`{"text": %q}`, text))
}

// refused ends the test unless an answer is a problem of that status and cause.
func (w *world) refused(a answer, status int, cause string) {
	w.t.Helper()
	equal(w.t, "the status of "+a.body, a.status, status)
	contains(w.t, "the problem", a.body, `"urn:flowai:`+cause+`"`)
}

type apiTicket struct {
	ID, Kind, OpenReason, Cause, Status, Queue, CloseReason, Summary string
	AgentChain                                                       []string
	Assignee                                                         struct{ Name string }
	Unread, Rating                                                   int
	Breached                                                         []string
	FirstResponseSeconds                                             float64
	WindowOpen                                                       bool
	HeldUntil                                                        time.Time
}

// standing is a ticket's status and, if it has one, its assignee.
func (t apiTicket) standing() string { return strings.TrimSpace(t.Status + " " + t.Assignee.Name) }

// tickets lists the customer's, newest first.
func (c customer) tickets() []apiTicket {
	c.w.t.Helper()
	var chats []string
	c.w.eventually("a chat with "+c.phone, func() bool {
		chats = c.w.query("SELECT id FROM chats WHERE phone = $1", c.phone)
		return len(chats) > 0
	})
	return list[apiTicket](c.w, "/tickets?chatId="+chats[0])
}

// ticket waits until the customer's latest ticket has a standing, such as "waiting" or "assigned Ana".
func (c customer) ticket(standing string) (t apiTicket) {
	c.w.t.Helper()
	converge(c.w, "the ticket of "+c.phone, []string{standing}, func() []string {
		if all := c.tickets(); len(all) > 0 {
			t = all[0]
		}
		return []string{t.standing()}
	})
	return t
}

// asks says a text to the bot, which hands it over, and waits for the ticket.
func (c customer) asks(text, standing string) apiTicket {
	c.w.t.Helper()
	c.say(text)
	return c.ticket(standing)
}
