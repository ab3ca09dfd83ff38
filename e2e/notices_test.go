//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

const noticeFlows = `
kind: Flow
name: bot
start: menu
blocks:
  menu:
    actions: [{send: {text: "What for?", buttons: [{id: book, title: Book}, {id: person, title: Person}, {id: ai, title: AI}]}}]
    input: {}
    outputConditions:
      - {when: input.choice == "person", next: person}
      - {when: input.choice == "ai", next: ai}
    next: heard
  heard: {actions: [{send: "bot heard {{ input.text }}"}]}
  person: {type: humanAttendance, queue: support, next: back}
  ai: {type: agent, agent: helper, next: back}
  back: {actions: [{send: back with the bot}]}
---
kind: Flow
name: reminder
start: route
variables: {day: ""}
blocks:
  route:
    outputConditions: [{when: input.choice == "cancel", next: why}]
    next: done
  done: {actions: [{send: "{{ day }}: {{ input.choice }}"}]}
  why:
    actions: [{send: "Why not {{ day }}?"}]
    input: {}
    outputConditions: [{when: input.text == "help", next: help}, {when: input.text == "break", next: break}]
    next: cancelled
  cancelled: {actions: [{send: "{{ day }} is off: {{ input.text }}"}]}
  help: {type: humanAttendance, queue: support, next: helped}
  helped: {actions: [{send: "helped with {{ day }}"}]}
  break: {actions: [{send: "{{ int(day) }}"}]}`

type apiNotice struct {
	ID, Reference, Status, Choice, Answer, Text string
	Attempts, ErrorCode                         int
}

func noticeFor(c customer, day, more string) string {
	return fmt.Sprintf(`{"channel": "shop", "phone": "+%s", "reference": "%[1]s/%[2]s", "flow": "reminder", "variables": {"day": %[2]q}, %[3]s
		"template": {"name": "visit", "language": "en", "body": [{"text": %[2]q}], "buttons": [{}, {"payload": "cancel"}]}}`, c.phone, day, more)
}

// remind sends a notice, and gives the message that the customer got.
func (c customer) remind(day string) sandbox.Message {
	c.w.t.Helper()
	before := len(c.Received())
	equal(c.w.t, "the status of a new notice", c.w.apiSend(http.MethodPost, "/notices", noticeFor(c, day, "")).status, http.StatusAccepted)
	return c.await(before + 1)[before]
}

func (c customer) notice(day, status string) (n apiNotice) {
	c.w.t.Helper()
	converge(c.w, "the notice for "+day, []string{status}, func() []string {
		n = list[apiNotice](c.w, "/notices?reference="+c.phone+"/"+day)[0]
		return []string{n.Status}
	})
	return n
}

// taps presses a button, and waits for these replies, which must be the next that the customer gets.
func (c customer) taps(message sandbox.Message, title string, replies ...string) {
	c.w.t.Helper()
	before := c.texts()
	c.tap(message, title)
	c.expect(append(before, replies...)...)
}

func startNotices(t *testing.T, db database) (*world, *receiver) {
	w, crm := newWorld(t, db, allowLoopback), newReceiver(t)
	w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		return llm.Reply{Text: fmt.Sprint("agent heard ", r.LastUserText())}
	})
	w.runFlow(noticeFlows, queue("support", ""), agent("helper", ""), crm.webhook("crm", `events: ["notice.*"]`))
	w.start("all")
	w.meta.RegisterTemplate(w.shopNumber().WabaID, sandbox.RegisteredTemplate{Name: "visit", Language: "en", Components: []byte(`[
		{"type": "BODY", "text": "See you on {{1}}, then."},
		{"type": "BUTTONS", "buttons": [{"type": "QUICK_REPLY", "text": "Confirm"}, {"type": "QUICK_REPLY", "text": "Cancel"}]}]`)})
	decode[struct{}](w, w.apiSend(http.MethodPost, shopTemplates+"/sync", "{}"))
	return w, crm
}

func TestATapOnANoticeRunsItsFlowAndGivesTheConversationBack(t *testing.T) {
	w, _ := startNotices(t, postgres)

	ana := w.customer(1)
	monday, friday := ana.remind("Monday"), ana.remind("Friday")
	w.settle()
	// Days pass, and the session that the notices opened expires.
	w.must(w.redis().Del(t.Context(), "session:"+ana.chat().SessionID).Err())
	ana.hears("hi", "What for?")
	menu := ana.Received()[2]
	ana.taps(monday, "Cancel", "Why not Monday?")
	ana.hears("travel", "Monday is off: travel", "What for?")
	ana.taps(menu, "Book", "bot heard Book")
	equal(t, "the first one's choice", ana.notice("Monday", "answered").Choice, "cancel")
	ana.notice("Friday", "read")
	ana.taps(friday, "Confirm", "Friday: Confirm")

	bia := w.customer(2)
	monday = bia.remind("Monday")
	bia.hears("hi", "What for?")
	ticket := bia.asks("Person", "waiting")
	bia.taps(monday, "Cancel", "Why not Monday?")
	bia.hears("ill", "Monday is off: ill")
	bia.say("still there?")
	converge(w, "what the ticket has heard", []string{"2"}, func() []string { return []string{fmt.Sprint(bia.tickets()[0].Unread)} })
	// A ticket that closes in the middle of the notice's flow leaves that alone.
	bia.taps(monday, "Cancel", "Why not Monday?")
	before := bia.texts()
	w.admin().do(ticket, "close", "{}")
	bia.expect(append(before, "back with the bot")...)
	bia.hears("really", "Monday is off: really")
	equal(t, "her tickets", len(bia.tickets()), 1)

	caio := w.customer(3)
	monday = caio.remind("Monday")
	caio.hears("hi", "What for?")
	caio.hears("AI", "agent heard AI")
	caio.taps(monday, "Confirm", "Monday: Confirm")
	caio.hears("more", "agent heard more")
	equal(t, "his tickets", len(caio.tickets()), 1)
	// A flow that calls for people gets them, and goes on afterwards.
	caio.taps(monday, "Cancel", "Why not Monday?")
	before = caio.texts()
	w.admin().do(caio.asks("help", "waiting"), "close", "{}")
	caio.expect(append(before, "helped with Monday")...)

	dora := w.customer(4)
	dora.taps(dora.remind("Monday"), "Cancel", "Why not Monday?")
	contains(t, "the cause of the ticket", dora.asks("break", "waiting").Cause, `block "break"`)
	w.expectNoDeadLetters()
}

func TestNoticesAreSentOnceAnsweredByTypingReportedAndRetried(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w, crm := startNotices(t, db)
		ana, bia, caio := w.customer(1), w.customer(2), w.customer(3)
		post := func(body string) answer {
			return w.admin().call(http.MethodPost, "/notices", body, "Idempotency-Key", "k")
		}
		good := noticeFor(ana, "Monday", "")
		for cause, body := range map[string]string{
			"unknown-template": strings.Replace(good, `"visit"`, `"other"`, 1),
			"bad-template":     strings.Replace(good, `[{"text": "Monday"}]`, `[]`, 1),
			"unknown-channel":  strings.Replace(good, `"shop"`, `"other"`, 1),
			"expired":          noticeFor(ana, "Monday", `"expiresAt": "2020-01-01T00:00:00Z",`),
		} {
			w.refused(post(body), http.StatusUnprocessableEntity, cause)
		}
		contains(t, "the refusal of a stray variable", post(strings.Replace(good, `"day"`, `"hour"`, 1)).body, "declares no variable")
		first := post(good)
		contains(t, "the notice", first.body, "See you on Monday, then.")
		var sent, again apiNotice
		w.must(json.Unmarshal([]byte(first.body), &sent))
		w.must(json.Unmarshal([]byte(post(good).body), &again))
		equal(t, "the id of a repeat", again.ID, sent.ID)
		w.refused(post(noticeFor(ana, "Friday", "")), http.StatusUnprocessableEntity, "key-reused")
		ana.notice("Monday", "read")
		ana.hears("Sim!", "Monday: yes")
		equal(t, "what she got", len(ana.Received()), 2)
		equal(t, "her answer", ana.notice("Monday", "answered").Answer, "Sim!")

		// With two pending, or a question since, a typed word is the bot's.
		monday := bia.remind("Monday")
		bia.remind("Friday")
		bia.hears("sim", "What for?")
		bia.taps(monday, "Confirm", "Monday: Confirm", "What for?")
		w.settle()
		bia.hears("sim", "bot heard sim")
		w.settle()
		bia.hears("confirm", "Friday: Confirm")

		w.meta.OnSend(func(sandbox.Message) sandbox.Fault { return sandbox.Fault{Code: 131026} })
		w.apiSend(http.MethodPost, "/notices", noticeFor(caio, "Monday", ""))
		equal(t, "the code", caio.notice("Monday", "failed").ErrorCode, 131026)
		w.meta.OnSend(func(sandbox.Message) sandbox.Fault { return sandbox.Fault{} })
		friday := caio.remind("Friday")
		caio.notice("Friday", "read")
		w.exec(fmt.Sprintf("UPDATE notices SET expires_at = '%s' WHERE status = 'read'", time.Now().Add(-time.Hour).UTC().Format("2006-01-02 15:04:05+00:00")))
		caio.notice("Friday", "unanswered")
		caio.taps(friday, "Cancel", "What for?")
		equal(t, "the list", len(list[apiNotice](w, "/notices?status=failed,unanswered")), 2)
		converge(w, "the outcomes that the CRM heard", []string{
			"notice.answered " + ana.phone + "/Monday", "notice.answered " + bia.phone + "/Friday", "notice.answered " + bia.phone + "/Monday",
			"notice.failed " + caio.phone + "/Monday", "notice.unanswered " + caio.phone + "/Friday",
		}, func() (heard []string) {
			for _, call := range crm.all() {
				var body struct{ Data struct{ Notice apiNotice } }
				if w.must(json.Unmarshal([]byte(call.body), &body)); call.Type != "notice.delivered" && call.Type != "notice.read" {
					heard = append(heard, call.Type+" "+body.Data.Notice.Reference)
				}
			}
			return slices.Sorted(slices.Values(heard))
		})

		retry := func(body string) int {
			return decode[struct{ Retried int }](w, w.apiSend(http.MethodPost, "/notices/retry", body)).Retried
		}
		equal(t, "the retries", []int{retry(`{"status": "failed"}`), retry(fmt.Sprintf(`{"ids": [%q, %q]}`, sent.ID, caio.notice("Friday", "unanswered").ID))}, []int{1, 1})
		equal(t, "the attempts", []int{caio.notice("Monday", "read").Attempts, caio.notice("Friday", "read").Attempts}, []int{2, 2})
		caio.taps(friday, "Confirm", "Friday: Confirm", "What for?")
		w.expectNoDeadLetters()
	})
}
