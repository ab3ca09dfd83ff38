//go:build unix

package e2e

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

// finds waits until a search gives exactly these contacts, each written as "@name", and texts, in any order.
func (u deskUser) finds(query string, want ...string) {
	u.w.t.Helper()
	converge(u.w, "the results for "+query, slices.Sorted(slices.Values(want)), func() (got []string) {
		found := decode[struct {
			Contacts []struct{ Name string }
			Messages []struct{ Text string }
		}](u.w, u.call(http.MethodGet, "/search?q="+url.QueryEscape(query), ""))
		for _, contact := range found.Contacts {
			got = append(got, "@"+contact.Name)
		}
		for _, message := range found.Messages {
			got = append(got, message.Text)
		}
		return slices.Sorted(slices.Values(got))
	})
}

// settleSearch waits until what is not found by then never will be.
func (w *world) settleSearch() {
	w.t.Helper()
	w.settle()
	w.eventually("the search index to catch up", func() bool { return w.count("search_backlog") == 0 })
}

func TestSearchIgnoresAccentsAndFindsOnlyWhatMayStillBeRead(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.runFlow(identifyingFlow, queue("support", "rule: manual", "Ana"), queue("sales", "rule: manual"), queue("legal", "rule: manual, restricted: true"))
		engine := w.startMany("core,meta-api,orchestrator", "engine")[1]
		admin, ana := w.admin(), w.attendant("Ana", 3)
		joao := w.customerOf(shop, sandbox.Customer{Phone: "5511987654321", Name: "João Conceição"})
		joana := w.customerOf(shop, sandbox.Customer{Phone: "5521912340000", Name: "Joana D'Ávila"})
		indexed := func(word string) int { return w.count("message_words WHERE CAST(words AS TEXT) LIKE $1", "%"+word+"%") }

		// With no engine, the answers are indexed before anybody knows that they are sensitive.
		engine.stop()
		joao.say("support", "529.982.247-25", "yes")
		joana.say("sales", "529.982.247-25", "yes")
		admin.finds("529.982", "529.982.247-25", "529.982.247-25")
		engine.restart()
		ticket := joao.ticket("waiting")
		joana.ticket("waiting")

		withID := func(id, text string) sandbox.Inbound {
			message := sandbox.Text(text)
			message.ID = id
			return message
		}
		const his, hers, secret = "A DEVOLUÇÃO do pão não chegou", "devolucao amanhã?", "devolução em juízo"
		joao.say(his)
		joana.say(hers)
		joao.send(withID("typo", "rua errada"))
		joao.send(withID("slip", "senha girassol"))
		admin.finds("errada", "rua errada")
		admin.finds("girassol", "senha girassol")
		joao.send(sandbox.EditOf("typo", sandbox.Text("rua certa")))
		joao.send(sandbox.RevokeOf("slip"))
		w.settle()
		admin.do(ticket, "transfer", `{"queue": "legal"}`)
		joao.say(secret)
		w.settle()
		admin.do(ticket, "transfer", `{"queue": "support"}`)
		w.settleSearch()

		equal(t, "indexed texts that are masked, edited, revoked, and current", []int{indexed("982"), indexed("errada"), indexed("girassol"), indexed("certa")}, []int{0, 0, 0, 1})
		for query, want := range map[string][]string{
			"529.982": nil, "errada": nil, "girassol": nil, "rua": {"rua certa"},
			"devolucao": {his, hers, secret}, "DEVOLUÇ": {his, hers, secret}, "nao pao": {his}, "pa\u0303o": {his}, "pao amanha": nil, "volucao": nil,
			"jo": {"@João Conceição", "@Joana D'Ávila"}, "conceicao JOAO": {"@João Conceição"}, "avila": {"@Joana D'Ávila"},
			"+55 (11) 98765-4321": {"@João Conceição"}, "11 8765-4321": {"@João Conceição"}, "91234": {"@Joana D'Ávila"}, "4321": {"@João Conceição"},
			`"pão" & !(chegou:*) --'`: {his}, "%": nil, "\x00": nil, "🙂": nil,
		} {
			admin.finds(query, want...)
		}
		ana.finds("devolucao", his)
		ana.finds("jo", "@João Conceição")
		w.faultsOf(admin.call(http.MethodGet, "/search?q="+strings.Repeat("a", 501), ""))

		type profile struct {
			Name   string
			Fields map[string]any
			Tags   []string
		}
		path := "/contacts/" + joao.chat().Contact.ID
		decode[profile](w, ana.call(http.MethodPatch, path, `{"fields": {"plan": "gold", "age": 40}, "addTags": ["vip", "new"]}`))
		decode[profile](w, ana.call(http.MethodPatch, path, `{"name": " Zé Antônio ", "fields": {"plan": null}, "removeTags": ["new"]}`))
		equal(t, "the faults", w.faultsOf(ana.call(http.MethodPatch, path, `{"name": "", "addTags": ["ok", " "]}`)), []string{"body.addTags[1]", "body.name"})
		joao.say("his profile's name comes with this")
		w.settleSearch()
		equal(t, "the contact", decode[profile](w, ana.call(http.MethodGet, path, "")), profile{"Zé Antônio", map[string]any{"age": 40.0}, []string{"vip"}})
		ana.finds("antonio", "@Zé Antônio")
		ana.finds("conceicao")
		for _, method := range []string{http.MethodGet, http.MethodPatch} {
			equal(t, "the status for a contact out of sight", ana.call(method, "/contacts/"+joana.chat().Contact.ID, `{"name": "Mine"}`).status, http.StatusNotFound)
		}
	})
}
