//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestAHandoffGoesToAPersonAndBackToTheFlow(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.runFlow(deskFlow, queue("support", "rule: manual, tags: [refund, bug], requireTag: true", "Ana"))
		w.start("all")
		ana, c := w.attendant("Ana", 3).presence("online"), w.customer(1)
		c.say("help", "are you there?", "hello?")
		ticket := c.ticket("waiting")
		equal(t, "the ticket", []string{ticket.Kind, ticket.OpenReason, ticket.Queue}, []string{"human", "human_handoff", "support"})
		w.settle()
		equal(t, "unread messages", c.ticket("waiting").Unread, 3)

		ana.reply(ticket, "a person here")
		equal(t, "unread messages after a reply", c.ticket("assigned Ana").Unread, 0)
		w.refused(ana.try(ticket, "close", `{}`), http.StatusUnprocessableEntity, "tag-required")
		w.refused(ana.try(ticket, "close", `{"tags": ["other"]}`), http.StatusUnprocessableEntity, "unknown-tag")
		ana.do(ticket, "close", `{"tags": ["refund", "bug"]}`)
		c.expect("a person here", "help ended: resolved refund+bug.")
		w.refused(ana.try(ticket, "messages", `{"text": "too late"}`), http.StatusConflict, "ticket-closed")
		c.hears("thanks", "bot heard thanks")

		c.expectStored("out", "a person here: read", "help ended: resolved refund+bug.: read", "bot heard thanks: read")
		equal(t, "the history", w.query("SELECT kind FROM ticket_events ORDER BY seq"), []string{"opened", "assigned", "reply", "closed"})
		equal(t, "tickets that keep a snapshot", w.count("tickets WHERE snapshot IS NOT NULL"), 0)
		w.expectNoDeadLetters()
	})
}

func TestARepeatedReplyIsSentOnceAndATicketHasOneOwner(t *testing.T) {
	w := newWorld(t, postgres)
	w.runFlow(deskFlow, queue("support", "rule: manual", "Ana", "Bia"))
	cores := w.startMany("all", "core")
	users := []deskUser{w.attendant("Ana", 9).at(cores[0]), w.attendant("Bia", 9).at(cores[1])}
	for n := range 8 {
		c := w.customer(n)
		ticket, statuses := c.asks("help", "waiting"), make([]int, 2)
		var racing sync.WaitGroup
		for i, user := range users {
			racing.Go(func() { statuses[i] = user.try(ticket, "take", "").status })
		}
		racing.Wait()
		equal(t, "the answers to two takers", slices.Sorted(slices.Values(statuses)), []int{http.StatusOK, http.StatusConflict})
		won := slices.Index(statuses, http.StatusOK)
		w.refused(users[1-won].try(ticket, "messages", `{"text": "mine"}`), http.StatusConflict, "ticket-taken")

		for _, core := range cores {
			racing.Go(func() { users[won].at(core).try(ticket, "messages", `{"text": "once"}`, "Idempotency-Key", "k") })
		}
		racing.Wait()
		users[won].reply(ticket, "and then")
		c.expect("once", "and then")
	}
}

func TestAMessageWrittenAsTheTicketClosesReachesItOrTheFlowOnce(t *testing.T) {
	w := newWorld(t, postgres)
	w.runFlow(deskFlow, queue("support", "rule: manual"))
	w.startMany("all", "core")
	const customers = 30
	tickets := make([]apiTicket, customers)
	for n := range customers {
		tickets[n] = w.customer(n).asks("help", "waiting")
	}
	var racing sync.WaitGroup
	for n, ticket := range tickets {
		admin := w.admin().at(w.serving("core")[n%2])
		racing.Go(func() {
			if err := w.customer(n).deliver(sandbox.Text("wait")); err != nil {
				t.Error(err)
			}
		})
		racing.Go(func() {
			admin.try(ticket, "messages", `{"text": "bye"}`)
			admin.try(ticket, "close", `{}`)
		})
	}
	racing.Wait()
	for n := range customers {
		w.customer(n).await(2)
	}
	w.expectNoDeadLetters()
	for n, ticket := range tickets {
		want := []string{"bye", "help ended: resolved ."}
		if heard := w.count("tickets JOIN messages ON messages.id = last_input_id WHERE tickets.id = $1", ticket.ID); heard == 0 || len(w.customer(n).texts()) > 2 {
			want = append(want, "bot heard wait")
		}
		w.customer(n).expect(want...)
	}
	equal(t, "tickets", w.count("tickets"), customers)
}

func TestAMessageBehindAClosedTicketGoesToTheFlowAfterTheLastReply(t *testing.T) {
	w := newWorld(t, postgres)
	w.runFlow(deskFlow, queue("support", "rule: manual"))
	others, c := w.startMany("core", "meta-api,orchestrator,engine"), w.customer(1)
	ticket := c.asks("help", "waiting")
	// With Redis away, the desk still takes the reply and the closing; they wait in its outbox.
	others[1].stop()
	w.redisServer.Kill()
	w.admin().reply(ticket, "bye")
	w.admin().do(ticket, "close", `{"reason": "done"}`)
	others[0].kill()
	w.redisServer.Start()
	others[1].restart()
	c.say("one more thing")
	c.expectStored("in", "help: received", "one more thing: received")
	others[0].restart()
	c.expect("bye", "help ended: done .", "bot heard one more thing")
	equal(t, "tickets", w.count("tickets"), 1)
}

func TestAnOpenTicketOwnsItsConversationAfterRedisIsWiped(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(deskFlow, queue("support", "rule: manual"))
	w.start("all")
	talks, quiet := w.customer(1), w.customer(2)
	first, second := talks.asks("first", "waiting"), quiet.asks("second", "waiting")
	w.settle()
	w.must(w.redis().FlushAll(t.Context()).Err())

	talks.say("still there?")
	w.eventually("the message to reach the ticket", func() bool { return talks.ticket("waiting").Unread == 2 })
	w.admin().reply(first, "yes")
	w.admin().do(first, "close", `{}`)
	w.admin().do(second, "close", `{}`)
	talks.expect("yes", "first ended: resolved .")
	quiet.expect("second ended: resolved .")
	talks.expectStored("out", "yes: read", "first ended: resolved .: read")
}

func TestTheWindowBelongsToTheChatAndATemplateGoesOutsideIt(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(deskFlow, queue("support", "rule: manual", "Ana"))
	w.start("all")
	ana, late, recent := w.attendant("Ana", 5), w.customer(1), w.customer(2)
	ago := func(d time.Duration) sandbox.Inbound {
		m := sandbox.Text("help")
		m.At = time.Now().Add(-d)
		return m
	}
	late.send(ago(24*time.Hour + time.Minute))
	ticket := late.ticket("waiting")
	equal(t, "the window is open", ticket.WindowOpen, false)
	w.refused(ana.try(ticket, "messages", `{"text": "hi"}`), http.StatusConflict, "window-closed")
	equal(t, "calls to Meta", w.meta.Calls(), 0)
	const template = `"template": {"name": "back", "language": "pt_BR", "body": [{"text": "Ana"}]}`
	ana.do(ticket, "messages", "{"+template+"}")
	equal(t, "the template's parameters", late.await(1)[0].Template.Parameters, []string{"Ana"})

	recent.send(ago(time.Hour))
	ana.do(recent.ticket("waiting"), "close", `{}`)
	recent.expect("help ended: resolved .")
	again := decode[apiTicket](w, ana.call(http.MethodPost, "/chats/"+recent.chat().ID+"/takeover", `{"queue": "support"}`))
	ana.reply(again, "one more thing")
	recent.expect("help ended: resolved .", "one more thing")
	// The flow was waiting for a message, and still is.
	recent.say("for the person")
	w.settle()
	ana.do(again, "close", `{}`)
	recent.hears("for the bot", "bot heard for the bot")

	stranger := w.customer(3)
	start := fmt.Sprintf(`{"channel": "shop", "phone": "+%s", %s}`, stranger.phone, template)
	for range 2 {
		decode[apiTicket](w, ana.call(http.MethodPost, "/tickets", start, "Idempotency-Key", "k"))
	}
	w.refused(ana.call(http.MethodPost, "/tickets", start), http.StatusConflict, "ticket-open")
	stranger.await(1)
	stranger.say("yes?")
	w.expectNoDeadLetters()
	equal(t, "the started ticket", []any{stranger.ticket("assigned Ana").Unread, len(stranger.texts())}, []any{1, 1})
}

func TestATakeOverDropsWhatTheBotHadNotSent(t *testing.T) {
	w := newWorld(t, sqlite)
	gateway, c := w.startMany("meta-api", "orchestrator,engine,core")[0], w.customer(1)
	w.failSends("1 a", sandbox.Fault{Code: 131056})
	c.say("a")
	w.awaitLog("a send will be tried again")
	gateway.stop()
	ticket := decode[apiTicket](w, w.admin().call(http.MethodPost, "/chats/"+c.chat().ID+"/takeover", `{}`))
	w.admin().reply(ticket, "a person here")
	c.expectStored("out", "1 a: pending", "a person here: pending")
	gateway.restart()
	c.expect("a person here")
	c.expectStored("out", "1 a: failed", "a person here: read")
}

func TestFirstResponseTimeCountsFromTheHandoff(t *testing.T) {
	w := newWorld(t, postgres)
	w.start("all")
	c, old := w.customer(1), sandbox.Text("two weeks ago")
	old.At = time.Now().Add(-14 * 24 * time.Hour)
	c.send(old)
	c.expectStored("out", "1 two weeks ago: failed")
	c.steer("reset", "")
	w.runFlow(deskFlow, queue("support", "rule: manual"))
	w.eventually("the new flow to be in use", func() bool {
		c.steer("jump", `{"flow": "counter"}`)
		return w.apiSend(http.MethodPost, "/sessions/"+c.chat().SessionID+"/jump", `{"flow": "bot"}`).status == http.StatusAccepted
	})
	ticket := c.ticket("waiting")
	c.say("help")
	w.settle()
	w.exec("UPDATE tickets SET opened_at = now() - interval '60 seconds'")
	began := time.Now()
	w.admin().reply(ticket, "here")
	if got := c.ticket("waiting").FirstResponseSeconds; got < 59.9 || got > 61+time.Since(began).Seconds() {
		t.Fatalf("the first response took %v s", got)
	}
}

func TestASurveyTakesAMarkOrStepsAside(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(deskFlow, queue("support", `rule: manual, survey: {question: "How was it?", thanks: Thanks, timeout: 1h}`))
	w.start("all")
	const ended = "help ended: resolved ."
	serve := func(n int) customer {
		c := w.customer(n)
		ticket := c.asks("help", "waiting")
		w.admin().reply(ticket, "done")
		w.admin().do(ticket, "close", `{}`)
		c.await(2)
		return c
	}
	taps, types, talks := serve(1), serve(2), serve(3)
	taps.tap(taps.await(2)[1], "4 ★★★★")
	taps.expect("done", "How was it?", "Thanks", ended)
	types.hears(" 2 ", "Thanks", ended)
	talks.hears("another thing", ended, "bot heard another thing")
	equal(t, "the marks", []int{taps.tickets()[0].Rating, types.tickets()[0].Rating, talks.tickets()[0].Rating}, []int{4, 2, 0})

	w.apply(queue("support", `rule: manual, title: Quick, survey: {question: "How was it?", timeout: 100ms}`))
	w.eventually("the queue to change", func() bool { return strings.Contains(w.api(http.MethodGet, "/desk").body, "Quick") })
	serve(4).expect("done", "How was it?", ended)
	w.expectNoDeadLetters()
}
