//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestAnOutsideEventIsTakenOnceWhetherItComesBeforeOrAfterTheWait(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: pay
variables: {paid: null}
blocks:
  pay:
    actions: [{send: waiting}]
    event: {key: "pix-{{ input.text }}", save: paid, reply: not yet}
    next: thanks
  thanks:
    actions: [{send: "got {{ paid.amount }}"}]`)
	p, ana, bia := w.start("all"), w.customer(1), w.customer(2)
	ana.hears("1", "waiting")
	ana.hears("well?", "not yet")
	equal(t, "what the session waits for", ana.session().Waiting, "event")
	p.stop()
	p.restart()

	w.submit("/events", `{"key": "pix-2", "data": {"amount": 20}}`)
	for range 2 {
		a := p.request(http.MethodPost, "/api/v1/events", strings.NewReader(`{"key": "pix-1", "data": {"amount": 10}}`),
			"Authorization", "Bearer "+w.apiKey(), "Content-Type", "application/json", "Idempotency-Key", "payment-1")
		equal(t, "the event's status", a.status, http.StatusAccepted)
	}
	ana.expect("waiting", "not yet", "got 10")
	bia.hears("2", "waiting", "got 20")

	// Neither event is left over for a later wait on its key.
	ana.hears("1", "waiting")
	bia.hears("2", "waiting")
	equal(t, "what the sessions wait for", []string{ana.session().Waiting, bia.session().Waiting}, []string{"event", "event"})
	w.expectNoDeadLetters()
}

func TestAnOutsideEventThatAMessageOvertakesIsKeptForTheNextWait(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: pay
blocks:
  pay:
    actions: [{send: waiting}]
    event: {key: pix, onMessage: help}
    next: thanks
  help: {actions: [{send: helping}], input: {}, next: pay}
  thanks: {actions: [{send: paid}]}`)
	engine, ana := w.startMany("engine", "meta-api,orchestrator,core")[0], w.customer(1)
	ana.hears("hi", "waiting")
	engine.stop()
	ana.say("help")
	ana.expectStored("in", "hi: received", "help: received")
	w.submit("/events", `{"key": "pix"}`)
	engine.restart()
	ana.say("thanks")
	ana.expect("waiting", "helping", "waiting", "paid")
}

const steeredFlow = `
kind: Flow
name: bot
start: ask
variables: {plan: free}
blocks:
  ask:
    actions: [{send: "on {{ plan }}"}]
    input: {}
    next: ask
  offer:
    entry: true
    actions: [{send: "try {{ plan }}"}]
    input: {}
  remind:
    entry: true
    actions:
      - send: {template: {name: renewal, language: pt_BR, body: ["{{ contact.name }}", "{{ plan }}"], buttons: [{payload: renew}]}}
    input: {}
    outputConditions: [{when: input.choice == "renew", next: ask}]`

func TestASessionIsReadAndSteeredThroughTheAPI(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(steeredFlow)
	w.start("all")
	ana := w.customer(1)
	ana.hears("hi", "on free")
	want := apiSession{Mode: "flow", Flow: "bot", Version: 1, Block: "ask", Waiting: "input", Variables: map[string]any{"plan": "free"}}
	equal(t, "the session", ana.session(), want)

	ana.steer("variables", `{"variables": {"plan": "gold"}}`)
	want.Variables["plan"] = "gold"
	equal(t, "the session after an assignment", ana.session(), want)
	ana.hears("and now?", "on gold")

	for action, bodies := range map[string][]string{
		"variables": {`{"variables": {"colour": 1}}`, `{"variables": {"plan": [[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]}}`},
		"jump":      {`{"block": "nowhere"}`, `{"flow": "nothing"}`},
	} {
		for _, body := range bodies {
			equal(t, "the status for "+body, w.apiSend(http.MethodPost, "/sessions/"+ana.chat().SessionID+"/"+action, body).status, http.StatusUnprocessableEntity)
		}
	}
	equal(t, "the status for no session", w.api(http.MethodGet, "/sessions/wa-nobody").status, http.StatusNotFound)

	ana.steer("jump", `{"block": "offer", "variables": {"plan": "silver"}}`)
	ana.expect("on free", "on gold", "try silver")
	ana.steer("jump", `{"flow": "counter"}`)
	equal(t, "the flow after a jump", ana.session().Flow, "counter")
	ana.steer("reset", "")
	equal(t, "the session after a reset", ana.session(), apiSession{Mode: "flow"})
	ana.hears("hi", "on free")
	w.expectNoDeadLetters()
}

func TestOnlyATemplateStartsAConversation(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.runFlow(steeredFlow)
		w.start("all")
		ana, bia := w.customer(1), w.customer(2)
		const start = `{"channel": "shop", "phone": "+%s", "name": "Ana", "block": %q, "variables": {"plan": "gold"}}`
		w.submit("/sessions", fmt.Sprintf(start, ana.phone, "remind"))
		w.submit("/sessions", fmt.Sprintf(start, bia.phone, "offer"))

		reminder := ana.await(1)[0]
		equal(t, "the template's parameters", reminder.Template.Parameters, []string{"Ana", "gold"})
		equal(t, "whether the window is open", ana.chat().WindowOpen, false)
		ana.tap(reminder, reminder.Buttons[0].Title)
		ana.expect("", "on gold")
		ana.expectStored("out", "[template renewal] Ana | gold: read", "on gold: read")

		bia.expectStored("out", "try gold: failed")
		equal(t, "the failure's code", bia.messages()[0].Failure.Code, 131047)
		w.expectNoDeadLetters()
	})
}
