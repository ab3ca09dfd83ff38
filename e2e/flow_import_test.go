//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func typebotExport(name, blocks string) map[string]any {
	return map[string]any{"name": name + ".json", "data": fmt.Appendf(nil, `{"version": "6", "id": %[1]q, "name": %[1]q,
		"events": [{"type": "start", "outgoingEdgeId": "e"}], "edges": [{"id": "e", "to": {"groupId": "g"}}],
		"variables": [{"id": "s", "name": "said"}, {"id": "e", "name": "echo"}], "groups": [{"id": "g", "title": "Main", "blocks": [%[2]s]}]}`, name, blocks)}
}

func TestImportedBotsOverwriteNothingAndCanBePublished(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var body struct{ Text string }
			_ = json.NewDecoder(r.Body).Decode(&body)
			_ = json.NewEncoder(w).Encode(map[string]any{"heard": body.Text, "allowed": r.Header.Get("Authorization") == "Bearer s3cret-token"})
		}))
		defer shop.Close()
		w := newWorld(t, db, allowLoopback)
		w.runEdition("old")
		w.start("all")
		body, _ := json.Marshal(map[string]any{"files": []any{
			typebotExport("bot", `{"type": "text", "content": {"plainText": "Say"}}, {"type": "text input", "options": {"variableId": "s"}},
				{"type": "Typebot link", "options": {"typebotId": "echo"}}`),
			typebotExport("echo", `{"type": "Webhook", "options": {"isCustomBody": true, "responseVariableMapping": [{"variableId": "e", "bodyPath": "data"}],
				"webhook": {"url": "`+shop.URL+`", "body": "{\"text\": \"{{said}}\"}", "headers": [{"key": "Authorization", "value": "Bearer s3cret-token"}]}}},
				{"type": "text", "content": {"plainText": "{{echo}}"}}`),
		}})
		type row struct{ Kind, Name, Fate string }
		made := func(path string) []row {
			got := w.apiSend(http.MethodPost, path, string(body))
			equal(t, "a secret in the answer", strings.Contains(got.body, "s3cret"), false)
			return decode[struct{ Resources []row }](w, got).Resources
		}
		want := []row{{"Tool", "echo-main", "created"}, {"Flow", "bot-2", "draft"}, {"Flow", "echo", "created"}}
		equal(t, "the preview", made("/resources/import-preview"), want)
		equal(t, "the import", made("/resources/import"), want)
		equal(t, "the same again", made("/resources/import"), []row{{"Tool", "echo-2-main", "created"}, {"Flow", "bot-3", "draft"}, {"Flow", "echo-2", "created"}})
		w.customer(1).hears("hi", "old asks")

		equal(t, "publishing", w.apiSend(http.MethodPost, "/flows/bot-2/publish", "{}").status, http.StatusOK)
		decode[apiDraft](w, w.saveDraft(0, `{"start": "a", "blocks": {"a": {"jump": "bot-2"}}}`))
		equal(t, "leading to it", w.apiSend(http.MethodPost, "/flows/bot/publish", "{}").status, http.StatusOK)
		customers := 1
		w.eventually("a session in the imported flow", func() bool {
			customers++
			c := w.customer(customers)
			if c.say("hi"); c.await(1)[0].Text != "Say" {
				return false
			}
			c.hears(`a "b"`, `{"allowed":true,"heard":"a \"b\""}`)
			return true
		})

		refused := w.apiSend(http.MethodPost, "/resources/import", `{"files": [{"name": "a.json", "data": "e30="}]}`)
		equal(t, "a file of neither format", refused.status, http.StatusUnprocessableEntity)
		contains(t, "the refusal", refused.body, "a.json: not an export")
	})
}
