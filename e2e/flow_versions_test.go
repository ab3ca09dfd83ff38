//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"testing"
)

// edition is a flow whose blocks, and all that it says, bear its name.
func edition(name string) string {
	return fmt.Sprintf(`{"start": "%[1]s-ask", "blocks": {
		"%[1]s-ask": {"actions": [{"send": "%[1]s asks"}], "input": {}, "next": "%[1]s-end"},
		"%[1]s-end": {"actions": [{"send": "%[1]s ends"}]}}}`, name)
}

func (w *world) runEdition(name string) {
	w.t.Helper()
	w.runFlow(`{"kind": "Flow", "name": "bot", ` + edition(name)[1:])
}

type (
	apiVersion struct{ Version int }
	apiDraft   struct {
		Revision int
		Problems []string
	}
	apiFinding struct {
		Level string
		Path  []string
		Line  int
	}
)

func (w *world) saveDraft(revision int, definition string) answer {
	w.t.Helper()
	return w.apiSend(http.MethodPut, "/flows/bot/draft", fmt.Sprintf(`{"revision": %d, "definition": %s}`, revision, definition))
}

func TestASessionFinishesOnItsOwnVersionThroughPublishAndRollback(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.runEdition("old")
		// The engine is apart from the API, so it must hear of each change.
		engine := w.startMany("engine", "meta-api,orchestrator,core")[0]
		customers := 0
		newcomer := func(greeting string) (c customer) {
			w.eventually("a new session that opens with "+greeting, func() bool {
				customers++
				c = w.customer(customers)
				c.say("hi")
				return c.await(1)[0].Text == greeting
			})
			return c
		}
		ana, bia := newcomer("old asks"), newcomer("old asks")

		decode[apiDraft](w, w.saveDraft(0, edition("new")))
		equal(t, "the published version", decode[apiVersion](w, w.apiSend(http.MethodPost, "/flows/bot/publish", "{}")).Version, 2)
		caio := newcomer("new asks")
		ana.hears("go on", "old ends")

		equal(t, "the rollback's version", decode[apiVersion](w, w.apiSend(http.MethodPost, "/flows/bot/rollback", `{"version": 1}`)).Version, 3)
		equal(t, "a newcomer's version", newcomer("old asks").session().Version, 3)
		engine.stop()
		engine.restart() // with no version in its cache
		equal(t, "the versions of the waiting sessions", []int{bia.session().Version, caio.session().Version}, []int{1, 2})
		bia.hears("go on", "old ends")
		caio.hears("go on", "new ends")
		caio.hears("hi again", "old asks")
		w.expectNoDeadLetters()
	})
}

func TestADraftReachesNoCustomerAndIsPublishedOnlyWhenSound(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.runEdition("old")
		w.start("all")
		publish := func(body string) int { return w.apiSend(http.MethodPost, "/flows/bot/publish", body).status }
		equal(t, "publishing no draft", publish("{}"), http.StatusNotFound)

		broken := decode[apiDraft](w, w.saveDraft(0, `{"start": "a", "blocks": {"a": {"next": "nowhere"}}}`))
		contains(t, "the problems", fmt.Sprint(broken.Problems), "nowhere")
		equal(t, "publishing a broken draft", publish("{}"), http.StatusUnprocessableEntity)

		mended := decode[apiDraft](w, w.saveDraft(broken.Revision, edition("new")))
		equal(t, "the mended draft", mended, apiDraft{Revision: broken.Revision + 1})
		equal(t, "saving over another's work", w.saveDraft(broken.Revision, edition("late")).status, http.StatusConflict)
		equal(t, "publishing an earlier revision", publish(fmt.Sprintf(`{"revision": %d}`, broken.Revision)), http.StatusConflict)
		w.customer(1).hears("hi", "old asks")

		equal(t, "publishing the draft", publish("{}"), http.StatusOK)
		equal(t, "reading the draft afterwards", w.api(http.MethodGet, "/flows/bot/draft").status, http.StatusNotFound)
		equal(t, "the versions", list[apiVersion](w, "/flows/bot/versions"), []apiVersion{{2}, {1}})
		contains(t, "the first version", w.api(http.MethodGet, "/flows/bot/versions/1").body, "old asks")
		equal(t, "a rollback over a version not seen", w.apiSend(http.MethodPost, "/flows/bot/rollback", `{"version": 1, "replaces": 1}`).status, http.StatusConflict)
		next := decode[apiDraft](w, w.saveDraft(0, edition("next")))
		equal(t, "the next draft's revision", next.Revision, mended.Revision+1)
		equal(t, "publishing over a version not seen", publish(`{"replaces": 1}`), http.StatusConflict)
		equal(t, "discarding another's revision", w.api(http.MethodDelete, "/flows/bot/draft?revision=1").status, http.StatusConflict)

		checked := decode[struct{ Findings []apiFinding }](w, w.apiSend(http.MethodPost, "/flows/bot/check",
			`{"yaml": "start: a\nblocks:\n  a: {type: humanAttendance, queue: gone, todo: [Ask]}\n  b: {}"}`))
		equal(t, "the findings", checked.Findings, []apiFinding{
			{"error", []string{"blocks", "a", "queue"}, 3}, {"warning", []string{"blocks", "a", "todo", "0"}, 3}, {"warning", []string{"blocks", "b"}, 4},
		})
		equal(t, "a rollback to no version", w.apiSend(http.MethodPost, "/flows/bot/rollback", `{"version": 9}`).status, http.StatusNotFound)
	})
}
