//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

type apiContact struct {
	ID, Name, Phone string
	Fields          map[string]any
	Tags            []string
	Chats           []struct{ ID string }
	Consent, OptOut struct{ Source string }
}

func (w *world) contact(id string) apiContact {
	w.t.Helper()
	return decode[apiContact](w, w.api(http.MethodGet, "/contacts/"+id))
}

func (w *world) addContact(body string) (added apiContact) {
	w.t.Helper()
	w.must(json.Unmarshal([]byte(w.admin().gets(http.StatusCreated, "POST /contacts", body).body), &added))
	return added
}

// contactNames pages through a list two at a time, and checks it against its count.
func (w *world) contactNames(query string) (names []string) {
	w.t.Helper()
	for cursor := new(""); cursor != nil; {
		found := decode[page[apiContact]](w, w.api(http.MethodGet, "/contacts?limit=2&cursor="+*cursor+"&"+query))
		for _, c := range found.Items {
			names = append(names, c.Name)
		}
		cursor = found.Next
	}
	if n := decode[struct{ Count int }](w, w.api(http.MethodGet, "/contacts/count?"+query)).Count; n != len(names) {
		names = append(names, fmt.Sprint("counted as ", n))
	}
	return names
}

const offersFlow = `
kind: Flow
name: bot
start: count
variables: {n: 0}
blocks:
  count:
    actions: [{set: {n: n + 1}}, {send: "{{ n }} {{ input.text }}"}]
    input: {}
    next: count
  offer: {actions: [{send: {template: {name: offer, language: pt_BR}}}]}`

func (w *world) registerOffer() {
	w.meta.RegisterTemplate(w.shopNumber().WabaID, sandbox.RegisteredTemplate{
		Name: "offer", Language: "pt_BR", Category: "MARKETING",
		Components: []byte(`[{"type": "BODY", "text": "Oferta"}, {"type": "BUTTONS", "buttons": [{"type": "QUICK_REPLY", "text": "Parar promoções"}]}]`),
	})
	w.admin().gets(http.StatusOK, "POST /channels/shop/templates/sync", "")
}

func TestContactsAreFilteredMergedAndOptOut(t *testing.T) {
	const (
		stopped = "Pronto, você não vai mais receber nossas promoções. Se mudar de ideia, escreva RECEBER PROMOÇÕES."
		resumed = "Pronto, você volta a receber nossas promoções. Para não receber mais, escreva PARAR."
		refused = "131050 not sent"
	)
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.runFlow(offersFlow)
		w.start("all")
		w.registerOffer()
		boss := w.admin()

		// Filters, search and segments.
		ana := w.addContact(`{"phone": "(31) 98888-0001", "name": "Ana Conceição", "tags": ["vip", "bh"], "fields": {"plano": "ouro", "filhos": 2}, "consent": {"source": "site"}}`)
		bia := w.addContact(`{"phone": "+55 31 98888-0002", "name": "Bia", "tags": ["vip"], "fields": {"plano": "prata", "cor": "azul"}}`)
		w.addContact(`{"phone": "2025550123", "defaultRegion": "US", "name": "Carl"}`)
		w.refused(boss.ask("POST /contacts", `{"phone": "553188880001"}`), http.StatusConflict, "contact-exists")
		w.refused(boss.ask("POST /contacts", `{"phone": "5,51199E+12"}`), http.StatusUnprocessableEntity, "contact-phone")
		anaPhone := w.customerOf(shop, sandbox.Customer{Phone: "553188880001", Name: "aninha"})
		anaPhone.hears("oi", "1 oi")
		for filter, want := range map[string][]string{
			`{}`:                      {"Carl", "Bia", ana.Name},
			`{"tags": ["vip", "bh"]}`: {ana.Name},
			`{"anyTags": ["bh", "vip"], "consent": false}`:                                                           {"Bia"},
			`{"withoutTags": ["vip"]}`:                                                                               {"Carl"},
			`{"fields": [{"name": "filhos", "test": "is", "value": "2"}]}`:                                           {ana.Name},
			`{"fields": [{"name": "plano", "test": "filled"}, {"name": "plano", "test": "isNot", "value": "ouro"}]}`: {"Bia"},
			`{"channel": "shop", "wroteWithinDays": 1, "consent": true}`:                                             {ana.Name},
			`{"silentForDays": 1, "optedOut": false}`:                                                                {"Carl", "Bia"},
			`{"search": "CONCEICAO an"}`:                                                                             {ana.Name},
			`{"search": "8888-0002"}`:                                                                                {"Bia"},
			`{"search": "%' --"}`:                                                                                    nil,
		} {
			converge(w, "the contacts of "+filter, want, func() []string { return w.contactNames("filter=" + url.QueryEscape(filter)) })
		}
		boss.gets(http.StatusUnprocessableEntity, "GET /contacts?filter="+url.QueryEscape(`{"tag": "vip"}`), "")
		contains(t, "the vocabulary", w.api(http.MethodGet, "/contacts/vocabulary").body, `["bh","vip"]`, `["cor","filhos","plano"]`)
		const segment = `{"name": "vips", "filter": {"tags": ["vip"], "optedOut": false}}`
		boss.gets(http.StatusCreated, "POST /segments", segment)
		w.refused(boss.ask("POST /segments", segment), http.StatusConflict, "segment-exists")
		equal(t, "the segment", w.contactNames("segment=vips"), []string{"Bia", ana.Name})

		// A keyword is confirmed in the bot's place, and the bot's own words are left to it.
		biaPhone := w.customerOf(shop, sandbox.Customer{Phone: "5531988880002", Name: "bia"})
		biaPhone.hears("sair", "1 sair")
		biaPhone.hears("Parar!", stopped)
		biaPhone.hears("cancelar", "2 cancelar")
		equal(t, "the segment after an opt-out", w.contactNames("segment=vips"), []string{ana.Name})

		// Both chats outlive a merge, each with its session and its phone.
		merged := decode[apiContact](w, boss.ask("POST /contacts/"+ana.ID+"/merge", `{"contactId": "`+bia.ID+`"}`))
		equal(t, "the merged fields", merged.Fields, map[string]any{"plano": "ouro", "filhos": 2.0, "cor": "azul"})
		equal(t, "its chats, consent and opt-out", []any{len(merged.Chats), merged.Consent.Source, merged.OptOut.Source}, []any{2, "site", "keyword"})
		biaPhone.hears("ainda eu", "3 ainda eu")
		anaPhone.hears("e eu", "2 e eu")
		equal(t, "what the former id leads to", []string{w.contact(bia.ID).ID, w.contact(bia.ID).Phone}, []string{ana.ID, "+553188880001"})
		equal(t, "a search by the other phone", w.contactNames("search=5531988880002"), []string{ana.Name})
		anaPhone.enter("offer")
		anaPhone.expectFailures(refused)
		equal(t, "the opt-out's source after a refusal of our own", w.contact(ana.ID).OptOut.Source, "keyword")

		// The way back in, and then the template's own button.
		nextSecond := func() {
			second := time.Now().Unix()
			w.eventually("the next second", func() bool { return time.Now().Unix() > second })
		}
		nextSecond()
		anaPhone.hears("receber promocoes", resumed)
		anaPhone.enter("offer")
		anaPhone.tap(anaPhone.await(4)[3], "Parar promoções")
		equal(t, "the answer to the button", anaPhone.await(5)[4].Text, stopped)
		equal(t, "the opt-out's source", w.contact(ana.ID).OptOut.Source, "button")
		w.settle()

		// It outlasts an erasure and a new entry, under both phones.
		contains(t, "the erasure", boss.gets(http.StatusOK, "DELETE /contacts/"+bia.ID, "").body, `"complete":true`)
		again := w.addContact(`{"phone": "31988880002", "name": "Bia de novo", "consent": {"source": "a list"}}`)
		equal(t, "who has opted out", w.contactNames("filter="+url.QueryEscape(`{"optedOut": true}`)), []string{"Bia de novo"})
		biaPhone.enter("offer")
		biaPhone.expectFailures(refused)
		boss.gets(http.StatusOK, "DELETE /contacts/"+again.ID+"/opt-out", "")
		biaPhone.enter("offer")
		equal(t, "what arrives once it is ended by hand", biaPhone.await(5)[4].Template.Name, "offer")
		w.expectNoDeadLetters()
	})
}
