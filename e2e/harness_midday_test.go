//go:build unix

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/sandbox/instagram"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

// A midday is an installation that has used every main feature, and has conversations in every
// state. One release leaves it, and another, or a restored one, carries it on. The stored
// fixtures were left by leaveOff, so carryOn may ask only for what leaveOff has always made.
type midday struct{ *igWorld }

const withKey = "FLOWAI_SECRET_KEY=" + secretKey

const middayFlow = `
kind: Flow
name: bot
start: menu
variables: {count: 0, first: ""}
blocks:
  menu:
    actions: [{set: {first: input.text}}]
    outputConditions:
      - {when: input.text == "person", next: person}
      - {when: input.text == "ai", next: ai}
      - {when: input.text == "timer", next: ask}
      - {when: input.text == "pay", next: pay}
      - {when: input.text == "order", next: order}
    next: count
  count:
    actions: [{set: {count: count + 1}}, {send: "{{ count }} {{ input.text }}"}]
    input: {}
    outputConditions: [{when: input.text == "person", next: person}]
    next: count
  person: {type: humanAttendance, queue: support, next: bye}
  ai: {type: agent, agent: helper, next: bye}
  bye:
    actions: [{send: "{{ first }} ended: {{ input.outcome }}"}]
  ask:
    actions: [{send: "Still there?"}]
    input: {timeout: 12h, onTimeout: silent}
  silent:
    actions: [{send: timed out}]
  pay:
    actions: [{send: Waiting}]
    event: {key: pix}
    next: paid
  paid:
    actions: [{send: "Paid {{ input.data.amount }}"}]
  order:
    actions:
      - tool: {name: orders, with: {order: 7}}
      - recordEvent: {name: ordered, properties: {order: 7}}
      - contact: {fields: {city: '"Recife"'}, addTags: [buyer]}
      - send: Ordered`

// awkward has all that a dump of text can get wrong.
const awkward = "pão 🥖\t\\N \"a\\b\"\r\n<'x'>"

func (w *world) atMidday() midday {
	m := midday{w.withInstagram()}
	w.addNumber(shop)
	m.addAccount(gram, instagramLogin)
	w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		switch text := r.LastUserText(); {
		case isSummary(r):
			return llm.Reply{Text: "Wants help."}
		case text == "thanks":
			return llm.Calling("endAgentSession", arguments{"outcome": "helped", "message": "Welcome."})
		default:
			return llm.Reply{Text: "agent heard " + text}
		}
	})
	return m
}

// The people of a midday.
func (m midday) counting() customer   { return m.customer(1) }
func (m midday) withPeople() customer { return m.customer(2) }
func (m midday) withAgent() customer  { return m.customer(3) }
func (m midday) buyer() customer      { return m.customer(4) }
func (m midday) guest(name string) visitor {
	return m.loggedIn(site, name, name)
}

// leaveOff ends with flowai stopped, and with messages on their way to the orchestrator and to the engine.
func (m midday) leaveOff(beforeStopping func()) {
	w, crm := m.world, newReceiver(m.t)
	w.t.Helper()
	env := w.env
	w.env = append(w.env, allowLoopback, "FLOWAI_LLM_MODEL=gpt-5-mini")
	w.runFlow(middayFlow, webchatChannel(site, "bot"), igChannel(m.knownAccounts()[0], "bot"), queue("support", "", "Rita"),
		agent("helper", "outcomes: [helped]"), startSystem(w.t).tool("orders"), crm.webhook("crm", "events: [ticket.opened]"),
		`{kind: Knowledge, name: faq, documents: {horários: "# Horários\nAbrimos aos sábados."}}`,
		`{kind: CommentRule, name: anything, channel: gram, publicReplies: [Thanks!], privateReply: Hello}`)
	p := w.start("all")

	m.counting().hears(awkward, "1 "+awkward)
	w.awaitFile(m.counting().sendDocument("receipt"), "stored")
	m.counting().await(2)
	rita := w.attendant("Rita", 2).presence("online")
	m.withPeople().hears("hi", "1 hi")
	rita.reply(m.withPeople().asks("person", "assigned Rita"), "Rita here")
	m.withPeople().expect("1 hi", "Rita here")
	m.withAgent().hears("ai", "agent heard ai")
	m.buyer().hears("order", "Ordered")
	m.follower(1).say("oi")
	m.follower(1).expect("1 oi")
	m.expectActivation(m.follower(2).comment(instagram.Comment{PostID: "42", Text: "Nice"}), "anything reply done")
	for name, reply := range map[string]string{"timer": "Still there?", "pay": "Waiting"} {
		v := m.guest(name)
		v.say(name)
		v.expect(reply)
	}

	w.addPromo()
	w.draft(byName, customerList(10, 12)).do("start").expect("completed", allRead(2, 0))
	w.submit("/notices", fmt.Sprintf(`{"channel": "shop", "phone": "+%s", "template": {"name": "promo", "language": "pt_BR", "body": [{"text": "Ana"}]}}`, w.customer(12).phone))
	w.customer(12).await(1)
	w.must(w.meta.ReviewTemplate(w.t.Context(), shop, promo.Name, promo.Language, "PAUSED"))
	w.must(w.meta.PostAccountNews(w.t.Context(), shop, "flows", time.Now(), map[string]any{"event": "ENDPOINT_ERROR_RATE", "flow_id": "77", "alert_state": "ACTIVATED"}))
	p.accept([]byte("not JSON"))
	converge(w, "the replies that are not read", nil, func() []string {
		return w.query("SELECT text, status FROM messages WHERE channel = 'shop' AND direction = 'out' AND status <> 'read'")
	})
	w.settle()
	w.deadLetters(1)
	beforeStopping()
	p.stop()

	awaitEntries := func(stream string, n int64) {
		w.eventually("the entries of "+stream, func() bool { return w.redis().XLen(w.t.Context(), stream).Val() == n })
	}
	some := w.startMany(webchatRole, "orchestrator")
	m.guest("unanswered").say("unanswered", "again")
	awaitEntries("stream:incoming", 0)
	some[1].stop()
	m.guest("unread").say("unread", "again")
	some[0].stop()
	w.env = env
}

// carryOn starts flowai, and takes every conversation further.
func (m midday) carryOn() {
	w, ctx := m.world, m.t.Context()
	w.t.Helper()
	// However long ago it was left, no time has passed.
	w.exec("UPDATE tickets SET due_at = NULL, expires_at = NULL")
	timers, err := w.redis().ZRange(ctx, "timers", 0, -1).Result()
	w.must(err)
	for _, timer := range timers {
		w.must(w.redis().ZAdd(ctx, "timers", redis.Z{Member: timer, Score: float64(time.Now().Add(time.Hour).UnixMilli())}).Err())
	}
	w.key = strings.TrimSpace(w.flowai("apikey", "create", "later"))
	w.start("all")

	m.guest("unanswered").expect("1 unanswered", "2 again")
	m.guest("unread").expect("1 unread", "2 again")
	m.counting().hears("more", "3 more")
	before := len(m.follower(1).Received())
	m.follower(1).say("mais")
	equal(w.t, "the reply on Instagram", m.follower(1).await(before + 1)[before].Text, "2 mais")

	m.withAgent().hears("one thing", "agent heard one thing")
	m.withAgent().hears("thanks", "Welcome.", "ai ended: helped")

	heard := m.withPeople().texts()
	m.withPeople().say("are you there?")
	w.eventually("the ticket to have the message", func() bool { return w.count("tickets WHERE kind = 'human' AND unread = 1") == 1 })
	rita, ticket := w.logIn("Rita"), m.withPeople().ticket("assigned Rita")
	rita.reply(ticket, "I am")
	rita.do(ticket, "close", "{}")
	m.withPeople().expect(append(heard, "I am", "hi ended: resolved")...)

	w.submit("/events", `{"key": "pix", "data": {"amount": 20}}`)
	m.guest("pay").expect("Waiting", "Paid 20")
	asked := w.query("SELECT chat_id FROM messages WHERE text = 'Still there?'")[0]
	for _, timer := range timers {
		if strings.Contains(timer, asked) {
			w.must(w.redis().ZAddXX(ctx, "timers", redis.Z{Member: timer}).Err())
		}
	}
	m.guest("timer").expect("Still there?", "timed out")

	w.eventually("a search to find a message and its reply", func() bool { return strings.Count(w.api(http.MethodGet, "/search?q=PAO").body, "🥖") >= 2 })
	equal(w.t, "the messages with awkward text", w.count("messages WHERE text = $1", awkward), 1)
	contains(w.t, "the knowledge", w.api(http.MethodGet, "/knowledge/faq/search?q=sabados").body, "Abrimos aos sábados.")
	w.settle()
	equal(w.t, "the dead letters", w.count("dead_letters"), 1)
	equal(w.t, "the messages that are not done with", w.query("SELECT text FROM messages WHERE status IN ('pending', 'failed')"), nil)
	equal(w.t, "the timer's replies", w.count("messages WHERE text = 'timed out'"), 1)
	equal(w.t, "the chats with a gap in their numbers", w.query("SELECT chat_id FROM messages GROUP BY chat_id HAVING count(*) <> max(seq)"), nil)
	w.expectNumbersApart()
	m.expectCountedOnce()
}

// expectCountedOnce compares the reports with the history, over the days that it spans.
func (m midday) expectCountedOnce() {
	w := m.world
	w.t.Helper()
	converge(w, "the messages in the reports", w.query("SELECT count(*) FROM messages"), func() []string {
		w.api(http.MethodGet, "/reports/volume") // which counts what waits
		return w.query("SELECT sum(total) FROM report_tallies WHERE topic = 'messages'")
	})
}

func (m midday) expectFileWhole() {
	m.t.Helper()
	id := m.query("SELECT id FROM files WHERE filename = 'receipt.pdf'")[0]
	equal(m.t, "the file", m.fileContent(apiFile{ID: id}).body, "%PDF receipt")
}
