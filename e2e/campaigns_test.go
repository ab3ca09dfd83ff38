//go:build unix

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

const offerFlow = `
kind: Flow
name: offer
start: route
blocks:
  route:
    outputConditions: [{when: input.text == "Quero", next: ai}]
    next: person
  ai: {type: agent, agent: helper}
  person: {type: humanAttendance, queue: support}`

func TestACampaignGoesFromAListToItsFunnel(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.apply(offerFlow, agent("helper", ""), queue("support", "", "Ana"))
		w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
			var earlier string
			for _, item := range r.Of(llm.Assistant) {
				earlier += item.Text
			}
			return llm.Reply{Text: "I saw: " + earlier}
		})
		w.start("all")
		w.addPromo()
		ana := w.attendant("Ana", 5).presence("online")

		for more, fault := range map[string]string{
			`"parameters": {"body": ["{{ row.nome "]}`: "never closed", `"parameters": {"body": ["a", "b"]}`: "the template takes 1",
			`"flow": "none"`: "no published flow", `"timezone": "Brasil"`: "no time zone", `"startAt": "31/12"`: "not a time", `"defaultRegion": "XX"`: "not a country",
		} {
			a := w.apiSend(http.MethodPost, "/campaigns", campaignSettings(more))
			equal(t, "the status of "+more, a.status, http.StatusUnprocessableEntity)
			contains(t, "the refusal", a.body, fault)
		}

		c := w.draft(`"parameters": {"body": ["{{ row.nmoe }}"]}`, "")
		w.refused(c.try("start"), http.StatusUnprocessableEntity, "campaign-empty")
		w.refused(c.upload(customerList(100, 3600)+"\"never closed;5511970009999\nmore;5511970009998\n"), http.StatusUnprocessableEntity, "list-malformed")
		equal(t, "the recipients of a failed import", w.count("campaign_recipients"), 0)
		type report struct{ Accepted, Duplicates int }
		equal(t, "the first import", decode[report](w, c.upload(customerList(1, 6))), report{5, 0})
		equal(t, "the second", decode[report](w, c.upload("NOME,Celular\nAgain,+55 11 7000-0001\n,5511970000006\n\"=1+1\n{{ 2 }}\",5511970000007\n"+
			"Bia,+55 31 98888-0001\nCarlos,+52 55 1234 5678\nDiego,+54 11 2345-6789\nLoja,+55 31 3333-0001\n")), report{6, 1})
		contains(t, "the refusal of a column that is not there", c.try("start").body, "needs a value for {{1}}", "nome")
		c.change(byName + `, "flow": "offer"`)

		tester := w.customer(99)
		decode[struct{}](w, w.apiSend(http.MethodPost, c.path+"/test", `{"phone": "+55 (11) 97000-0099"}`))
		tester.expect(greeting("Cliente 1"))

		// 1 taps, 2 is with an attendant, 3 opts out after the import, 4 is not on WhatsApp, and 5 fails once.
		tapper, served := w.customer(1), w.customer(2)
		served.hears("oi", "1 oi")
		ticket := decode[apiTicket](w, w.apiSend(http.MethodPost, "/chats/"+served.chat().ID+"/takeover", `{"queue": "support"}`))
		w.must(w.customer(3).ChooseMarketing(t.Context(), "stop"))
		w.settle()
		var failedOnce atomic.Bool
		w.meta.OnSend(func(m sandbox.Message) (fault sandbox.Fault) {
			if m.Text == greeting("Cliente 4") {
				fault.Code = 131026
			} else if m.Text == greeting("Cliente 5") && !failedOnce.Swap(true) {
				fault.Statuses = []sandbox.Status{{Name: "sent"}, sandbox.Failed(131000)}
			}
			return fault
		})
		done := c.do("start").do("start").expect("completed", funnel{Total: 11, Skipped: 2, Failed: 2, Sent: 7, Delivered: 7, Read: 7})
		equal(t, "the failures", fmt.Sprint(done.Failures), "[{failed 131000 1 true} {failed 131026 1 false} {skipped opted-out 1 false} {skipped parameters 1 false}]")
		w.customer(7).expect(greeting("=1+1 {{ 2 }}"))
		w.refused(c.upload(customerList(8, 9)), http.StatusConflict, "campaign-status")
		// What never arrived gets no reply, and opens no flow.
		w.customer(4).hears("oi", "1 oi")
		equal(t, "the retry", decode[struct{ Retried int }](w, c.try("retry")).Retried, 1)
		w.customer(5).await(2) // the sandbox shows all that it accepted, even what then failed

		tapper.tap(tapper.await(1)[0], "Quero")
		tapper.expect(greeting("Cliente 1"), "I saw: "+greeting("Cliente 1"))
		served.say("Quero")
		served.expectStored("in", "oi: received", "Quero: received")
		// These answer from the other form of their number.
		for _, phone := range []string{"553188880001", "5215512345678", "5491123456789"} {
			replier := w.customerOf(shop, sandbox.Customer{Phone: phone})
			replier.say("Quanto custa?")
			w.eventually("the chat to take the form "+phone, func() bool { return len(replier.rows()) == 2 })
		}
		bia := w.customerOf(shop, sandbox.Customer{Phone: "553188880001"})
		bia.ticket("assigned Ana")
		var seen []string
		for _, m := range decode[page[apiMessage]](w, ana.call(http.MethodGet, "/chats/"+bia.chat().ID+"/messages", "")).Items {
			seen = append(seen, m.Text)
		}
		equal(t, "what the attendant sees", seen, []string{greeting("Bia"), "Quanto custa?"})
		w.eventually("the search to find the text", func() bool {
			return strings.Contains(w.api(http.MethodGet, "/search?q=bia+novidades").body, bia.chat().ID)
		})
		c.expect("completed", funnel{Total: 11, Skipped: 2, Failed: 1, Sent: 8, Delivered: 8, Read: 8, Replied: 5})
		w.expectNoDeadLetters()
		equal(t, "the open ticket", served.ticket("assigned Ana").ID, ticket.ID)
		served.expect("1 oi", greeting("Cliente 2"))
		equal(t, "the contacts abroad and in Minas", w.query("SELECT name FROM contacts WHERE phone NOT LIKE '+5511%' ORDER BY name"), []string{"Bia", "Carlos", "Diego", "Loja"})
		equal(t, "the landline", w.query("SELECT phone FROM contacts WHERE name = 'Loja'"), []string{"+553133330001"})

		equal(t, "who failed", list[struct{ Phone, Cause string }](w, c.path+"/recipients?status=failed"), []struct{ Phone, Cause string }{{"+5511970000004", "131026"}})
		equal(t, "how many replied", len(list[struct{}](w, c.path+"/recipients?status=replied")), 5)
		contains(t, "the download", w.api(http.MethodGet, c.path+"/recipients.csv").body,
			"phone,status,cause,reason,sent_at,delivered_at,read_at,replied_at,nome,telefone,celular", "'+5511970000003,skipped,opted-out,", "\"'=1+1\n{{ 2 }}\"")

		// A segment's members, of whom only one has consented.
		for _, member := range []customer{w.customer(5), w.customer(7)} {
			decode[struct{}](w, w.apiSend(http.MethodPatch, "/contacts/"+member.chat().Contact.ID, `{"addTags": ["vip"], "fields": {"apelido": "Zé"}}`))
		}
		w.exec("UPDATE contacts SET consent_at = created_at, consent_source = 'site' WHERE phone = '+5511970000005'")
		equal(t, "the status of a segment", w.apiSend(http.MethodPost, "/segments", `{"name": "vips", "filter": {"tags": ["vip"]}}`).status, http.StatusCreated)
		vips := w.draft(`"requireConsent": true, "parameters": {"body": ["{{ contact.fields.apelido }} ({{ contact.name }})"]}`, customerList(50, 60))
		equal(t, "the status of a clearing", w.api(http.MethodDelete, vips.path+"/recipients").status, http.StatusNoContent)
		equal(t, "the segment's import", decode[report](w, w.apiSend(http.MethodPost, vips.path+"/segment", `{"segment": "vips"}`)), report{2, 0})
		vips.do("start").expect("completed", funnel{Total: 2, Skipped: 1, Sent: 1, Delivered: 1, Read: 1})
		w.customer(5).expect(greeting("Cliente 5"), greeting("Cliente 5"), greeting("Zé (Cliente 5)"))

		equal(t, "the status of a draft's deletion", w.api(http.MethodDelete, w.draft(byName, customerList(1, 4)).path).status, http.StatusNoContent)
		equal(t, "what is left", []int{len(list[struct{}](w, "/campaigns")), w.count("campaign_recipients")}, []int{2, 13})
	})
}
