//go:build unix

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

const reportedFlow = `
kind: Flow
name: bot
start: menu
blocks:
  menu:
    actions: [{send: "Yes?"}]
    input: {}
    leavingActions: [{recordEvent: {name: chose, properties: {what: input.text}}}]
    outputConditions:
      - {when: input.text == "help", next: person}
      - {when: input.text == "ai", next: ai}
      - {when: input.text == "order", next: order}
    next: receipt
  order: {input: {timeout: 1s}}
  person: {type: humanAttendance, queue: legal, next: bye}
  ai: {type: agent, agent: helper, next: bye}
  receipt:
    actions: [{send: {template: {name: receipt, language: en}}}]
  bye:
    actions: [{send: Bye}]`

func TestRealConversationsAreReportedOnceThoughACoreIsKilled(t *testing.T) {
	w := newWorld(t, postgres, shortLease, "FLOWAI_TIMEZONE=Asia/Kolkata")
	w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		if isSummary(r) {
			return llm.Reply{Text: "A summary."}
		}
		return llm.Calling("endAgentSession", arguments{"outcome": "done", "message": "Done."})
	})
	w.runFlow(reportedFlow, agent("helper", ""), queue("legal", `rule: manual, restricted: true, survey: {question: "How was it?"}`, "Rita"))
	doomed := w.startMany("core", "all")[0]
	rita, customers := w.attendant("Rita", 5), map[string]customer{}
	for i, name := range []string{"help", "ai", "order", "receipt", "silent"} {
		customers[name] = w.customer(i + 1)
		customers[name].hears("hi", "Yes?")
	}
	customers["ai"].hears("ai", "Done.", "Bye")
	customers["order"].say("order")
	webhook := customers["receipt"].webhook(sandbox.Text("receipt"))
	w.serving("meta-api")[0].accept(webhook)
	w.serving("meta-api")[0].accept(webhook)
	ticket := customers["help"].asks("help", "waiting")
	w.admin().at(doomed).gets(http.StatusOK, "GET /reports/volume", "")
	doomed.kill()

	rita.reply(ticket, "I am here.")
	customers["help"].await(2)
	customers["help"].say("It is late.")
	w.eventually("the ticket to have the message", func() bool { return w.count("tickets WHERE awaiting_since IS NOT NULL AND kind = 'human'") == 1 })
	rita.reply(ticket, "It is on its way.")
	rita.do(ticket, "close", `{"tags": ["late"]}`)
	customers["help"].await(4)
	customers["help"].hears("4", "Bye")

	type series struct{ Total int }
	type measured struct{ Count, Mean float64 }
	type figures struct {
		Timezone                                                  string
		In, Out, Conversations, Flow, Agent, People, Billed, Free series
		Total                                                     struct{ Wait, FirstResponse, Responses, Resolution, Satisfaction measured }
		Groups                                                    []struct{ Name string }
	}
	read := func(u deskUser, report string) figures {
		return decode[figures](w, u.call(http.MethodGet, "/reports/"+report, ""))
	}
	rows := func(report string) string {
		_, body, _ := strings.Cut(w.admin().gets(http.StatusOK, "GET /reports/"+report, "").body, "\r\n")
		return strings.Join(strings.Fields(body), " ")
	}
	converge(w, "the reports", []string{
		"Asia/Kolkata {11} {12} {5}", "{3} {1} {1}", "{1} {11}", "1 1 1 1 {1 4} [{Rita}]", "chose,4",
		"order,,1,1,0,0,0 menu,,5,0,1,0,0 bye,,2,0,0,0,2 ai,,1,0,0,0,0 person,,1,0,0,0,0 receipt,,1,0,0,0,1",
	}, func() []string {
		volume, resolution, billing := read(w.admin(), "volume"), read(w.admin(), "resolution"), read(w.admin(), "billing")
		service := read(w.admin(), "service?by=attendant")
		times := service.Total
		return []string{
			fmt.Sprint(volume.Timezone, " ", volume.In, volume.Out, volume.Conversations),
			fmt.Sprint(resolution.Flow, resolution.Agent, resolution.People), fmt.Sprint(billing.Billed, billing.Free),
			fmt.Sprint(times.Wait.Count, times.FirstResponse.Count, times.Responses.Count, times.Resolution.Count, times.Satisfaction, service.Groups),
			rows("events.csv"), rows("traffic.csv?flow=bot"),
		}
	})
	contains(t, "the ticket's row", rows("tickets.csv"), ticket.ID, "closed,human_handoff,resolved,shop", "legal,Rita,late")
	contains(t, "the audit log", strings.Join(w.audited("action=downloadTicketsReport"), " "), "downloadTicketsReport")

	for name, c := range map[string]struct {
		queues []string
		groups int
	}{"member": {[]string{"legal"}, 1}, "outsider": {nil, 0}} {
		key := w.newKey(name, supervisor, []string{"reports:read"}, c.queues...)
		equal(t, "the queues shown to the "+name, len(read(key, "service").Groups), c.groups)
		equal(t, "the rows given to the "+name, strings.Count(key.gets(http.StatusOK, "GET /reports/tickets.csv", "").body, ticket.ID), c.groups)
	}
	w.expectNoDeadLetters()
}
