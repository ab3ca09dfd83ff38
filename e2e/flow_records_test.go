//go:build unix

package e2e

import (
	"net/http"
	"strings"
	"testing"
)

func TestFieldsAndTagsOutliveTheSessionAndTurnsAreRecorded(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.runFlow(`
kind: Flow
name: bot
start: route
variables: {city: ""}
blocks:
  route:
    outputConditions: [{when: '"known" in contact.tags', next: welcome}]
    next: ask
  ask:
    actions: [{send: "City?"}]
    input: {type: text, save: city}
    next: keep
  keep:
    actions:
      - contact: {name: '"Dona Ana"', fields: {city: city}, addTags: [known, lead]}
      - recordEvent: {name: signed-up, properties: {city: city}}
      - send: Noted
  welcome:
    actions:
      - send: "{{ contact.name }} of {{ contact.fields.city }}"
      - contact: {removeTags: [lead]}`)
		w.start("all")
		ana := w.customer(1)
		ana.hears("hi", "City?")
		ana.hears("Recife", "Noted")
		ana.hears("back again", "Dona Ana of Recife")
		w.customer(2).hears("hi", "City?")
		w.expectNoDeadLetters()

		chat := ana.chat()
		equal(t, "the contact's name", chat.Contact.Name, "Dona Ana")
		equal(t, "the fields", w.query("SELECT contact_id, name, value FROM contact_fields"), []string{chat.Contact.ID, "city", `"Recife"`})
		equal(t, "the tags", w.query("SELECT tag FROM contact_tags"), []string{"known"})
		equal(t, "the occurrences", w.query("SELECT chat_id, name, properties FROM event_occurrences"), []string{chat.ID, "signed-up", `{"city":"Recife"}`})

		type step struct{ Block, Exit string }
		type turn struct {
			Steps   []step
			Changed map[string]any
		}
		equal(t, "the turns", list[turn](w, "/chats/"+chat.ID+"/turns"), []turn{
			{Steps: []step{{"route", "next"}, {"ask", ""}}},
			{Steps: []step{{"ask", "next"}, {"keep", "end"}}, Changed: map[string]any{"city": "Recife"}},
			{Steps: []step{{"route", "condition 1"}, {"welcome", "end"}}},
		})
		equal(t, "the turns that name their message", w.count("flow_turns JOIN messages ON messages.id = message_id"), 4)
	})
}

func TestANewNameHoldsForMessagesThatWereAlreadyWaiting(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: greet
blocks:
  greet:
    actions:
      - send: "Was {{ contact.name }}"
      - contact: {name: input.text}`)
	w.start("meta-api,orchestrator,core")
	ana := w.customer(1)
	ana.say("Ana", "Aninha", "Dona Ana")
	ana.awaitMail(3)
	w.start("engine")
	ana.expect("Was Customer 1", "Was Ana", "Was Aninha")
}

func TestASensitiveValueIsInNoTableLogOrAnswer(t *testing.T) {
	const typed, mistyped, digits = "529.982.247-25", "529.982.247-26", "52998224725"
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.runFlow(`
kind: Flow
name: bot
start: ask
variables: {cpf: "", copy: ""}
sensitive: [cpf]
blocks:
  ask:
    actions: [{send: "CPF?"}]
    input: {type: cpf, save: cpf, retry: Again}
    next: confirm
  confirm:
    actions:
      - set: {copy: '"number " + cpf'}
      - recordEvent: {name: identified, properties: {who: copy}}
      - send: {text: "Is it {{ copy }}?", buttons: [Sure, Wrong]}
    input: {}
    next: fail
  fail:
    actions: [{send: "{{ int(copy) }}"}]`)
		p, ana := w.start("all"), w.customer(1)
		ana.hears("hi", "CPF?")
		ana.hears(mistyped, "Again")
		ana.hears(typed, "Is it number "+digits+"?")
		equal(t, "the variables", ana.session().Variables, map[string]any{"cpf": "***", "copy": "***"})
		ana.say("go on")
		equal(t, "frozenByError", ana.session().FrozenByError, true)
		w.expectNoDeadLetters()

		chat, answers := ana.chat(), ""
		for _, path := range []string{"/chats", "/chats/" + chat.ID + "/messages", "/chats/" + chat.ID + "/turns", "/sessions/" + chat.SessionID} {
			answers += w.api(http.MethodGet, path).body
		}
		p.stop()
		// Each place must hold what it is known to, or its silence would prove nothing.
		for place, found := range map[string]struct{ text, known string }{
			"the logs": {w.logs(), "running"},
			"SQL":      {w.dumpSQL(), `{"who":"***"}`},
			"the API":  {answers, "Is it ***?"},
		} {
			contains(t, place, found.text, found.known)
			for _, value := range []string{typed, mistyped, digits} {
				if strings.Contains(found.text, value) {
					t.Errorf("%q is in %s", value, place)
				}
			}
		}
	})
}
