//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// expectProblem checks an error against RFC 9457.
func expectProblem(t *testing.T, a answer, status int) {
	t.Helper()
	var problem struct {
		Status        int
		Title, Detail string
	}
	err := json.Unmarshal([]byte(a.body), &problem)
	if err != nil || a.status != status || problem.Status != status || problem.Title == "" || problem.Detail == "" ||
		a.header.Get("Content-Type") != "application/problem+json" {
		t.Errorf("want a problem with status %d, got %d as %s: %s", status, a.status, a.header.Get("Content-Type"), a.body)
	}
}

func TestARevokedKeyStopsWorkingAtOnceInEveryProcess(t *testing.T) {
	w := newWorld(t, sqlite)
	replicas := w.startMany("core", "core")
	revoked := strings.TrimSpace(w.flowai("apikey", "create", "leaver"))
	statuses := func(key string) (statuses []int) {
		for _, p := range replicas {
			statuses = append(statuses, p.request(http.MethodGet, "/api/v1/chats", nil, "Authorization", "Bearer "+key).status)
		}
		return statuses
	}
	equal(t, "before", statuses(revoked), []int{200, 200})
	kept := w.apiKey()
	w.flowai("apikey", "revoke", "leaver")
	equal(t, "after", statuses(revoked), []int{401, 401})
	equal(t, "with another key", statuses(kept), []int{200, 200})
}

// expectPages reads a list two items at a time. path ends in ? or &.
func expectPages(w *world, path string, want []string) {
	w.t.Helper()
	var got [][]string
	for cursor := new(""); cursor != nil && len(got) <= len(want); {
		p := decode[page[struct{ ID string }]](w, w.api(http.MethodGet, path+"limit=2&cursor="+*cursor))
		var ids []string
		for _, item := range p.Items {
			ids = append(ids, item.ID)
		}
		got, cursor = append(got, ids), p.Next
	}
	equal(w.t, "the pages of "+path, got, slices.Collect(slices.Chunk(want, 2)))
}

func TestListsArePagedWithoutGapsOrRepeats(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		p, ana := w.start("all"), w.customer(0)
		equal(t, "an empty list", strings.TrimSpace(w.api(http.MethodGet, "/chats").body), `{"items":[],"next":null}`)
		for i := range 5 {
			w.customer(i).say("a")
			p.accept(fmt.Append(nil, "garbage ", i))
		}
		ana.say("b", "c")
		w.settle()

		messages := "/chats/" + ana.chat().ID + "/messages?"
		expectPages(w, "/chats?", w.query("SELECT id FROM chats ORDER BY last_message_at DESC, id DESC"))
		expectPages(w, messages, w.query("SELECT id FROM messages WHERE chat_id = $1 ORDER BY seq", ana.chat().ID))
		expectPages(w, messages+"order=desc&", w.query("SELECT id FROM messages WHERE chat_id = $1 ORDER BY seq DESC", ana.chat().ID))
		expectPages(w, "/dead-letters?", w.query("SELECT id FROM dead_letters ORDER BY id DESC"))
	})
}

func TestErrorsAreProblemDetails(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.start("core")
		for request, status := range map[string]int{
			"GET /nothing":                   http.StatusNotFound,
			"GET /chats/none":                http.StatusNotFound,
			"GET /chats/%00%ff":              http.StatusNotFound,
			"GET /chats/none/messages":       http.StatusNotFound,
			"POST /dead-letters/none/replay": http.StatusNotFound,
			"DELETE /chats":                  http.StatusMethodNotAllowed,
			"GET /chats?limit=0":             http.StatusUnprocessableEntity,
			"GET /chats?limit=many":          http.StatusUnprocessableEntity,
			"GET /chats?limit=100000":        http.StatusUnprocessableEntity,
			"GET /chats?cursor=made-up":      http.StatusUnprocessableEntity,
			"GET /chats?phone=ana":           http.StatusUnprocessableEntity,
		} {
			method, path, _ := strings.Cut(request, " ")
			expectProblem(t, w.api(method, path), status)
		}
	})
}
