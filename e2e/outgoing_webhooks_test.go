//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

const identifyingFlow = `
kind: Flow
name: bot
start: ask
variables: {cpf: "", topic: ""}
sensitive: [cpf]
blocks:
  ask:
    actions: [{set: {topic: input.text}}, {send: "CPF?"}]
    input: {type: cpf, save: cpf}
    next: thank
  thank:
    actions: [{send: "Is it {{ cpf }}?"}]
    input: {}
    next: person
  person: {type: humanAttendance, queue: "{{ topic }}", next: bye}
  bye:
    actions: [{send: Bye}]`

func TestWebhooksTellEachChatsStoryInOrderThoughOneEndpointIsDown(t *testing.T) {
	const cpf = "529.982.247-25"
	crm, down, unlisted := newReceiver(t), newReceiver(t), newReceiver(t)
	w := newWorld(t, postgres, "FLOWAI_TOOL_ALLOW="+crm.address()+","+down.address())
	w.runFlow(identifyingFlow, queue("support", "rule: manual", "Ana"), queue("legal", "rule: manual, restricted: true", "Ana"),
		crm.webhook("crm", `events: ["*"]`), down.webhook("down", `events: [message.received, message.sent, "ticket.*"], restrictedQueues: [legal]`),
		unlisted.webhook("unlisted", "events: [ticket.closed]"))
	down.failing.Store(true)
	w.startMany("all", "core,orchestrator")
	ana := w.attendant("Ana", 9)

	story := func(queue string) []string {
		return []string{
			"message.received " + queue, "message.sent bot CPF?", "message.received ***", "message.sent bot Is it ***?", "message.received yes",
			"ticket.opened " + queue + " human_handoff", "ticket.assigned " + queue + " Ana", "message.sent human Ana How can I help?",
			"message.received my matter", "ticket.closed " + queue + " resolved", "message.sent bot Bye",
		}
	}
	queues := []string{"support", "legal", "support"}
	for n, queue := range queues {
		c := w.customer(n)
		// A simulated customer can answer before the call that sent the question has returned.
		sent := func(text string) {
			w.eventually("the status of "+text, func() bool {
				return slices.ContainsFunc(c.rows(), func(r row) bool { return r.Text == text && r.Status == "read" })
			})
		}
		c.say(queue)
		sent("CPF?")
		c.say(cpf)
		sent("Is it ***?")
		ticket := c.asks("yes", "waiting")
		ana.reply(ticket, "How can I help?")
		sent("How can I help?")
		c.say("my matter")
		w.eventually("the desk to have the answer", func() bool { return c.ticket("assigned Ana").Unread > 0 })
		ana.do(ticket, "close", `{}`)
	}
	restricted := story("legal")
	for n, want := range [][]string{story("support"), append(restricted[:5:5], "message.sent bot Bye"), story("support")} {
		converge(w, "what the CRM knows of a customer", want, func() []string { return crm.story(fmt.Sprint("Customer ", n)) })
	}
	w.eventually("a status", func() bool {
		return slices.ContainsFunc(crm.all(), func(c hookCall) bool { return c.Data.Status == "read" && c.Data.Message.Text == "Bye" })
	})

	alerts := w.expectOpenAlerts("webhook:down", "webhook:unlisted")
	contains(t, "the alert", alerts[0].Message, "status 500")
	contains(t, "the alert", alerts[1].Message, "FLOWAI_TOOL_ALLOW")
	equal(t, "calls to an address that is not allowed", len(unlisted.all()), 0)
	decode[struct{}](w, w.api(http.MethodDelete, "/resources/Webhook/unlisted"))
	down.failing.Store(false)
	for n, queue := range queues {
		converge(w, "what the endpoint that was down knows of a customer", story(queue), func() []string { return down.story(fmt.Sprint("Customer ", n)) })
	}
	w.expectOpenAlerts()
	w.expectNoDeadLetters()

	calls := down.all()
	if first := calls[0]; !first.refused || !slices.ContainsFunc(calls, func(c hookCall) bool { return !c.refused && c.id == first.id && c.body == first.body }) {
		t.Errorf("the first call was not refused and then repeated with its id: %+v", first)
	}
	for _, call := range append(calls, crm.all()...) {
		if strings.Contains(call.body, cpf) || strings.Contains(call.body, "52998224725") {
			t.Errorf("a sensitive value left: %s", call.body)
		}
	}
	if strings.Contains(w.logs()+fmt.Sprint(alerts), "url-token") {
		t.Error("a webhook's URL is in a log or an alert")
	}
}

func TestWebhooksTellOfEveryChannel(t *testing.T) {
	crm := newReceiver(t)
	w := newWorld(t, sqlite, allowLoopback).withInstagram()
	w.apply(igChannel(w.addAccount(gram, instagramLogin), "counter"), webchatChannel(site, "counter"), crm.webhook("crm", "events: [message.received, message.sent]"))
	w.start("all")
	w.customer(1).say("whatsapp")
	w.follower(1).say("instagram")
	w.visitor(site).say("web")
	var want []string
	for _, text := range []string{"instagram", "web", "whatsapp"} {
		want = append(want, "message.received "+text, "message.sent 1 "+text)
	}
	slices.Sort(want)
	told := func() (got []string) {
		for _, call := range crm.all() {
			got = append(got, call.Type+" "+call.Data.Message.Text)
		}
		return slices.Sorted(slices.Values(got))
	}
	converge(w.world, "the events", want, told)
	w.expectNoDeadLetters()
	equal(t, "the events, once all is done", told(), want)
}
