package reports_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

const shopResources = `
kind: Flow
name: bot
start: hello
commands: [{keywords: [menu], next: menu}]
blocks:
  hello: {next: menu}
  menu:
    title: Main menu
    input: {}
    outputConditions: [{when: input.text == "help", next: person}, {when: input.text == "ai", next: ai}]
    next: order
  order: {input: {timeout: 5m, onTimeout: bye}, next: bye}
  person: {type: humanAttendance, queue: support, next: bye}
  ai: {type: humanAttendance, next: bye}
  bye: {actions: [{send: Bye}]}
---
{kind: Queue, name: support, title: Support}
---
{kind: Queue, name: legal, restricted: true}
---
{kind: Channel, name: site, type: webchat, flow: bot, allowedOrigins: ["https://shop.example"]}`

// A history is statements, each of which may come at any point.
type history []string

// at is a time of March 2027, in UTC, such as "13 18:20:00".
func at(moment string) string {
	if moment == "" {
		return "NULL"
	}
	return "'2027-03-" + moment + "+00:00'"
}

func quoted(text string) string {
	if text == "" {
		return "NULL"
	}
	return "'" + text + "'"
}

func (h *history) add(format string, args ...any) { *h = append(*h, fmt.Sprintf(format, args...)) }

// A said is a message. By default it is a text, and has been read.
type said struct{ at, direction, kind, ticket, author, status, category string }

func (h *history) chat(id, channel string, messages ...said) {
	for i, m := range messages {
		h.add(`INSERT INTO messages (id, chat_id, channel, seq, direction, type, text, content, status, created_at, ticket_id, author, pricing_category, billable)
			VALUES ('%[1]s%[2]d', '%[1]s', '%[3]s', %[2]d, '%[4]s', '%[5]s', '', '{}', '%[6]s', %[7]s, %[8]s, %[9]s, %[10]s, %[11]t) ON CONFLICT DO NOTHING`,
			id, i+1, channel, m.direction, cmp.Or(m.kind, "text"), cmp.Or(m.status, "read"), at(m.at), quoted(m.ticket), quoted(m.author), quoted(m.category), m.category != "service")
	}
}

// turn takes steps such as "hello:next". One that begins with ~ was resumed.
func (h *history) turn(chat, moment string, steps ...string) {
	var trace []map[string]any
	for _, step := range steps {
		block, exit, _ := strings.Cut(strings.TrimPrefix(step, "~"), ":")
		trace = append(trace, map[string]any{"flow": "bot", "version": 1, "block": block, "resumed": step[0] == '~', "exit": exit})
	}
	encoded, _ := json.Marshal(map[string]any{"steps": trace})
	h.add(`INSERT INTO flow_turns (chat_id, created_at, id, kind, trace) VALUES ('%s', %s, 't', 'userInput', '%s') ON CONFLICT DO NOTHING`, chat, at(moment), encoded)
}

func (h *history) event(chat, moment, name, properties string) {
	h.add(`INSERT INTO event_occurrences VALUES ('e%d', '%s', '%s', '%s', %s) ON CONFLICT DO NOTHING`, len(*h), chat, name, properties, at(moment))
}

type ticket struct {
	number                               int
	chat, kind, reason, queue, assignee  string
	opened, assigned, answered, closedAt string
	tags, rating                         string
	breached                             bool
}

// ticket is one that was last assigned as it was answered, whenever it was first.
func (h *history) ticket(t ticket) {
	status := "closed"
	if t.closedAt == "" {
		status = "waiting"
	}
	events := [][2]string{{"opened", t.opened}, {"assigned", t.assigned}, {"assigned", t.answered}}
	var statements string
	for i, e := range slices.DeleteFunc(events, func(e [2]string) bool { return e[1] == "" }) {
		statements += fmt.Sprintf(`INSERT INTO ticket_events VALUES ('%[1]d', %[1]d, 'k%[2]d', '%[3]s', '%[4]s', '%[5]s', '', '', '', %[6]s) ON CONFLICT DO NOTHING;`,
			t.number*10+i, t.number, t.chat, t.queue, e[0], at(e[1]))
	}
	h.add(`%s INSERT INTO tickets (id, number, chat_id, kind, open_reason, status, queue, assignee_id, opened_at, assigned_at, first_response_at, closed_at, tags, rating,
			first_response_breached, resolution_breached, priority, unread, told_position, updated_at)
		VALUES ('k%[2]d', %[2]d, '%s', '%s', '%s', '%s', '%s', %s, %s, %[10]s, %[10]s, %s, '[%s]', %s, %t, FALSE, 0, 0, 0, %[9]s) ON CONFLICT DO NOTHING`,
		statements, t.number, t.chat, cmp.Or(t.kind, "human"), cmp.Or(t.reason, "human_handoff"), status, t.queue, quoted(t.assignee),
		at(t.opened), at(t.answered), at(t.closedAt), t.tags, cmp.Or(t.rating, "NULL"), t.breached)
}

const people = `
	INSERT INTO users (id, email, name, role, password_hash, capacity, disabled, created_at) VALUES
		('u1', 'a', 'Rita', 'attendant', '', 5, FALSE, '2027-01-01 00:00:00+00:00'), ('u2', 'b', 'Saul', 'attendant', '', 5, TRUE, '2027-01-01 00:00:00+00:00');
	INSERT INTO contacts (id, name, phone, created_at) SELECT column1, column2, column3, '2027-01-01 00:00:00+00:00'
		FROM (VALUES ('bia', '=Bia', '+5531988880002'), ('caio', 'Caio', NULL), ('davi', 'Davi', NULL), ('eva', 'Eva', NULL)) known;
	INSERT INTO chats (id, contact_id, channel, channel_type, last_message_at, created_at)
		SELECT id, id, CASE WHEN id IN ('bia', 'eva') THEN 'shop' ELSE 'site' END, 'webchat', created_at, created_at FROM contacts;
	INSERT INTO contact_aliases (alias, contact_id) VALUES ('phone:5531988880002', 'bia');
	INSERT INTO contact_fields VALUES ('bia', 'plan', '"gold"'), ('eva', 'plan', '"gold"'), ('davi', 'plan', '3'), ('caio', 'city', '"Recife"')`

// shopHistory is three days, in which New York's clocks go forward. A day begins at 03:00 in São Paulo, and at 18:30 in Kolkata.
func shopHistory() (h history) {
	// Ana first writes a second before the range. Exactly 24 hours after her second message she begins another conversation.
	h.chat("ana", "shop", said{at: "13 02:59:59", direction: "in"}, said{at: "13 03:00:00", direction: "in"},
		said{at: "13 03:00:01", direction: "out", category: "service"}, said{at: "14 03:00:00", direction: "in"},
		said{at: "14 04:30:00", direction: "out", category: "utility"})
	h.turn("ana", "13 02:59:59", "hello:next", "menu")
	h.turn("ana", "13 03:00:00", "~menu:next", "order")
	h.turn("ana", "13 03:05:00", "~order:timeout", "bye:end")
	h.turn("ana", "14 03:00:00", "hello:next", "menu") // and she says no more
	h.event("ana", "13 02:59:59", "bought", `{"size":"S"}`)
	h.event("ana", "13 03:00:00", "bought", `{"size":"=L","gift":true}`)
	h.event("ana", "14 03:00:00", "bought", `{"size":42}`)

	// Bia writes twice before the first answer, and twice before the second. Her reaction calls for none.
	k1 := func(moment, direction, kind, author string) said {
		return said{at: moment, direction: direction, kind: kind, author: author, ticket: "k1"}
	}
	h.chat("bia", "shop", said{at: "13 18:20:00", direction: "in"}, k1("13 18:20:05", "out", "", ""), k1("13 18:21:00", "in", "", ""),
		k1("13 18:22:00", "out", "", "human"), k1("13 18:29:59", "in", "", ""), k1("13 18:30:00", "in", "", ""), k1("13 18:30:09", "out", "", "human"),
		k1("13 18:31:00", "in", "reaction", ""), k1("13 18:40:00", "in", "", ""), k1("13 18:40:50", "out", "", "human"), k1("13 18:41:00", "out", "", "human"))
	h.ticket(ticket{
		number: 1, chat: "bia", queue: "support", assignee: "u1", tags: `"refund","late"`, rating: "5",
		opened: "13 18:20:00", assigned: "13 18:20:30", answered: "13 18:22:00", closedAt: "13 19:20:00",
	})
	h.turn("bia", "13 18:19:00", "hello:next", "menu")
	h.turn("bia", "13 18:20:00", "~menu:condition 1", "person")
	h.turn("bia", "13 19:20:00", "~person:next", "bye:end")
	h.event("bia", "13 18:20:00", "bought", `{"size":"=L"}`)
	h.event("bia", "13 18:20:00", "complained", `{}`)

	// Caio's middle message makes one conversation of the three, in which an agent and then people had him. He is still in line.
	h.chat("caio", "site", said{at: "13 10:00:00", direction: "in"}, said{at: "15 08:00:00", direction: "in"}, said{at: "14 09:00:00", direction: "in"})
	h.ticket(ticket{number: 2, chat: "caio", kind: "ai", opened: "13 10:00:01", closedAt: "13 11:00:00"})
	h.ticket(ticket{number: 3, chat: "caio", opened: "15 08:00:01", breached: true})
	h.turn("caio", "15 08:00:00", "hello:next", "menu:condition 1", "person")

	// Davi had only an agent on the 13th. On the 15th he goes to a restricted queue.
	h.chat("davi", "site", said{at: "13 12:00:00", direction: "in"}, said{at: "15 04:30:00", direction: "in"})
	h.ticket(ticket{number: 4, chat: "davi", kind: "ai", opened: "13 12:00:01", closedAt: "13 13:00:00"})
	h.ticket(ticket{
		number: 5, chat: "davi", queue: "legal", assignee: "u2", tags: `"refund"`, rating: "2",
		opened: "15 04:30:00", assigned: "15 04:31:40", answered: "15 04:40:00", closedAt: "15 04:50:00",
	})
	h.event("davi", "15 04:30:00", "bought", `{"size":"secret","case":7}`)

	// Rita writes to Eva first, so nobody waited.
	h.chat("eva", "shop", said{at: "14 15:00:00", direction: "out", author: "human", ticket: "k6", category: "marketing"},
		said{at: "14 16:00:00", direction: "in", ticket: "k6"}, said{at: "14 16:05:00", direction: "out", author: "human", ticket: "k6", category: "service"})
	h.ticket(ticket{
		number: 6, chat: "eva", reason: "outbound", queue: "support", assignee: "u1",
		opened: "14 15:00:00", assigned: "14 15:00:00", answered: "14 15:00:00", closedAt: "14 17:00:00",
	})

	// A campaign fails to reach Fábio, and Gil only reacts to it: neither is a conversation.
	h.chat("fabio", "shop", said{at: "14 15:00:00", direction: "out", category: "marketing", status: "failed"})
	h.chat("gil", "shop", said{at: "14 15:00:00", direction: "out", category: "marketing"}, said{at: "14 15:01:00", direction: "in", kind: "reaction"})

	// Hugo answers after five hours, goes back by a command, and is asked again ten minutes ago. Iara's flow fails.
	h.turn("hugo", "15 06:00:00", "hello:next", "menu")
	h.turn("hugo", "15 11:00:00", "~menu:next", "order")
	h.turn("hugo", "15 11:01:00", "~order:command 1", "menu")
	h.turn("hugo", "15 11:50:00", "~menu")
	h.turn("iara", "15 06:00:00", "hello:error")
	h.event("iara", "15 06:00:00", "bought", `{"note":"\u0000"}`)
	return h
}
