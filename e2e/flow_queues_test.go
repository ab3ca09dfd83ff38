//go:build unix

package e2e

import (
	"net/http"
	"testing"

	"github.com/gorilla/websocket"
)

func TestAFlowAsksAboutQueuesAndPicksOneWhoseDeskHearsOfStatuses(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: person
blocks:
  person:
    type: humanAttendance
    queue: '{{ input.text contains "boleto" ? "billing" : "support" }}'
    priority: 'input.text contains "!" ? 10 : 0'
    actions:
      - send: '{{ queueOpen("support") }} {{ queueOpen("billing") }} [{{ join(queueOnline("support"), ",") }}] {{ queueWaiting("support") }}'`,
		"{kind: Hours, name: never, timezone: UTC, special: {2001-01-01: [08:00-09:00]}}",
		queue("support", "rule: manual, priority: 1", "Ana", "Bia"), queue("billing", "rule: manual, hours: never"))
	core := w.start("all")
	ana := w.attendant("Ana", 3)
	w.attendant("Bia", 3)

	first := w.customer(1).asks("help", "waiting")
	w.customer(1).expect("true false [] 0")
	ana.presence("online")
	urgent := w.customer(2).asks("help!", "waiting")
	w.customer(2).expect("true false [Ana] 1")
	bill := w.customer(3).asks("boleto", "waiting")
	w.customer(3).expect("true false [Ana] 2")
	type place struct {
		ID, Queue string
		Priority  int
	}
	equal(t, "the line", list[place](w, "/tickets?status=waiting"), []place{{urgent.ID, "support", 11}, {first.ID, "support", 1}, {bill.ID, "billing", 0}})

	w.settle()
	conn, response, err := new(websocket.Dialer).Dial("ws://"+core.addr+"/api/socket.io/?EIO=3&transport=websocket", http.Header{ana.headers[0]: {ana.headers[1]}})
	w.must(err)
	w.must(response.Body.Close())
	defer conn.Close()
	console := follow(w, conn)
	console.await("ready", 1)
	w.admin().reply(bill, "not for Ana to hear of")
	w.customer(3).await(2)
	w.settle()
	ana.reply(first, "hello")
	contains(t, "the first status that Ana hears of", string(console.await("helpdesk:status", 1)[0]), first.ID)
}
