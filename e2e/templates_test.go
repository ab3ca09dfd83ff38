//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

const shopTemplates = "/channels/shop/templates"

// templatesNamed describes each language of a template as the API lists it.
func (w *world) templatesNamed(name string) (described []string) {
	w.t.Helper()
	for _, t := range list[struct {
		Language, Status, Category, Quality string
		Components                          []struct{ Text string }
	}](w, shopTemplates+"?template="+name) {
		described = append(described, fmt.Sprint(t))
	}
	return described
}

func TestTemplatesAreSyncedCreatedDeletedAndKeptCurrent(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		p, waba := w.start("all"), w.shopNumber().WabaID
		register := func(name, language string) json.Number {
			made, _ := w.meta.RegisterTemplate(waba, sandbox.RegisteredTemplate{Name: name, Language: language, Components: []byte(`[{"type":"BODY","text":"Oi"}]`)})
			return json.Number(made.ID)
		}
		type synced struct{ Synced, Removed int }
		for n := range 60 {
			register(fmt.Sprintf("t%02d", n), "pt_BR")
		}
		equal(t, "the first sync", decode[synced](w, w.apiSend(http.MethodPost, shopTemplates+"/sync", "{}")), synced{60, 0})
		first := decode[page[struct{ Name string }]](w, w.api(http.MethodGet, shopTemplates+"?limit=59"))
		equal(t, "the last page", list[struct{ Name string }](w, shopTemplates+"?cursor="+*first.Next), []struct{ Name string }{{"t59"}})

		w.must(w.meta.ReviewTemplate(t.Context(), shop, "t07", "pt_BR", "PAUSED"))
		w.settle()
		equal(t, "the alerts", w.openAlertKeys(), []string{"template/8001/t07/pt_BR"})
		w.meta.RemoveTemplate(waba, "t07", "")
		equal(t, "the second sync", decode[synced](w, w.api(http.MethodPost, shopTemplates+"/sync")), synced{59, 1})
		w.settle()
		equal(t, "the alerts about what is gone", w.openAlertKeys(), nil)

		refused := w.apiSend(http.MethodPost, shopTemplates, `{"name":"Due","language":"en","category":"UTILITY","components":[{"type":"BODY","text":"Hi {{1}}"}]}`)
		equal(t, "the status of a wrong template", refused.status, http.StatusUnprocessableEntity)
		contains(t, "its faults", refused.body, "name: must be", "end with a variable", "needs one example")
		contains(t, "the faults of a draft", w.apiSend(http.MethodPost, shopTemplates+"/check",
			`{"name":"t01","language":"pt_BR","category":"UTILITY","components":[{"type":"BODY","text":"Hi {{1}}"}]}`).body,
			`"field":"components[0].text","rule":"edge-variable"`, `"field":"name","rule":"taken"`)
		contains(t, "a header's example", w.apiSend(http.MethodPost, shopTemplates+"/examples", "%PDF-1.4").body, `"handle":"4::`, `"format":"DOCUMENT"`)
		equal(t, "the status of a text as one", w.apiSend(http.MethodPost, shopTemplates+"/examples", "hello").status, http.StatusUnsupportedMediaType)
		create := func(language string) answer {
			return w.apiSend(http.MethodPost, shopTemplates, `{"name":"due","language":"`+language+`","category":"UTILITY",
			  "components":[{"type":"BODY","text":"Hi {{1}}.","example":{"body_text":[["Ana"]]}}]}`)
		}
		equal(t, "the statuses of creation", []int{create("en").status, create("es").status}, []int{http.StatusCreated, http.StatusCreated})
		contains(t, "the refusal of a repeated one", create("en").body, "already has content")
		converge(w, "the reviewed templates", []string{"{en APPROVED UTILITY  [{Hi {{1}}.}]}", "{es APPROVED UTILITY  [{Hi {{1}}.}]}"}, func() []string { return w.templatesNamed("due") })
		equal(t, "the status of a deletion", w.api(http.MethodDelete, shopTemplates+"/due?language=es").status, http.StatusOK)
		equal(t, "the languages left, here and at Meta", []int{len(w.templatesNamed("due")), len(w.meta.RegisteredTemplates(waba)) - 59}, []int{1, 1})
		equal(t, "the status of a second deletion", w.api(http.MethodDelete, shopTemplates+"/due?language=es").status, http.StatusNotFound)

		// Only webhooks tell of this one, in both spellings of its language.
		id, now := register("news", "en_US"), time.Now()
		about := func(language, field, value string) map[string]any {
			return map[string]any{"message_template_id": id, "message_template_name": "news", "message_template_language": language, field: value}
		}
		w.postAccountNews("message_template_quality_update", now, about("en-US", "new_quality_score", "RED"))
		w.postAccountNews("template_category_update", now, about("en_US", "new_category", "MARKETING"))
		w.postAccountNews("message_template_status_update", now, about("en-US", "event", "DISABLED"))
		w.postAccountNews("message_template_status_update", now.Add(-time.Hour), about("en_US", "event", "APPROVED"))
		want := []string{"{en_US DISABLED MARKETING RED [{Oi}]}"}
		equal(t, "the template", w.templatesNamed("news"), want)
		equal(t, "its alert", w.openAlertKeys(), []string{"template/8001/news/en_US"})

		// The app of this account's channel has no word in another account.
		p.accept([]byte(`{"object":"whatsapp_business_account","entry":[{"id":"8002","changes":[{"field":"message_template_status_update",
		  "value":{"event":"APPROVED","message_template_id":5,"message_template_name":"news","message_template_language":"en_US"}}]}]}`))
		contains(t, "the dead letter", w.deadLetters(1)[0].Cause, `wabaId "8002"`)
		equal(t, "the other account's templates", w.count("templates WHERE waba_id = '8002'"), 0)

		w.stopMeta()
		equal(t, "the status of a sync without Meta", w.api(http.MethodPost, shopTemplates+"/sync").status, http.StatusBadGateway)
		equal(t, "the template after it", w.templatesNamed("news"), want)
	})
}
