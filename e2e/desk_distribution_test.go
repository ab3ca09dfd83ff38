//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestAFreedPlaceGoesToTheOldestTicket(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.runFlow(deskFlow, queue("support", "", "Ana"))
		cores := w.startMany("all", "core")
		ana := w.attendant("Ana", 3).presence("online").at(cores[1])
		var tickets []apiTicket
		for n, standing := range []string{"assigned Ana", "assigned Ana", "assigned Ana", "waiting"} {
			tickets = append(tickets, w.customer(n).asks("help", standing))
		}
		var arriving sync.WaitGroup
		arriving.Go(func() {
			if err := w.customer(4).deliver(sandbox.Text("help")); err != nil {
				t.Error(err)
			}
		})
		ana.do(tickets[0], "close", `{}`)
		arriving.Wait()
		w.customer(3).ticket("assigned Ana")
		w.customer(4).ticket("waiting")

		// A hold frees a place too, and a message ends it.
		ana.do(tickets[1], "hold", fmt.Sprintf(`{"until": %q}`, time.Now().Add(time.Hour).Format(time.RFC3339)))
		w.customer(4).ticket("assigned Ana")
		w.customer(1).ticket("held Ana")
		w.customer(1).asks("back", "assigned Ana")
		ana.do(tickets[2], "hold", fmt.Sprintf(`{"until": %q}`, time.Now().Add(time.Hour).Format(time.RFC3339)))
		w.exec("UPDATE tickets SET held_until = opened_at, due_at = opened_at WHERE status = 'held'")
		w.customer(2).ticket("assigned Ana")

		figures := list[struct{ Assigned, Closed int }](w, "/desk/figures")
		equal(t, "the queue's figures", figures, []struct{ Assigned, Closed int }{{4, 1}})
	})
}

func TestNobodyIsGivenMoreThanTheirCapacityBySeveralProcesses(t *testing.T) {
	w := newWorld(t, postgres)
	w.runFlow(deskFlow, queue("support", "rule: roundRobin", "Ana", "Bia", "Caio"))
	w.startMany("all", "core", "core")
	w.attendant("Ana", 4).presence("online")
	w.attendant("Bia", 2).presence("online")
	w.attendant("Caio", 9).presence("break")
	var crowd sync.WaitGroup
	for n := range 30 {
		crowd.Go(func() {
			if err := w.customer(n).deliver(sandbox.Text("help")); err != nil {
				t.Error(err)
			}
		})
	}
	crowd.Wait()
	w.settle()
	equal(t, "who has which ticket", w.query("SELECT number || ' ' || name FROM tickets JOIN users ON users.id = assignee_id ORDER BY number"),
		[]string{"1 Ana", "2 Bia", "3 Ana", "4 Bia", "5 Ana", "6 Ana"})
	equal(t, "tickets", w.count("tickets"), 30)
}

func TestATicketThatIsLeftLyingGoesToAnotherAndKeepsItsPlace(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(deskFlow, queue("support", "answerTimeout: 1h", "Ana", "Bia"))
	w.start("all")
	bia := w.attendant("Bia", 1).presence("online")
	answered := w.customer(0).asks("help", "assigned Bia")
	bia.reply(answered, "here")
	ana := w.attendant("Ana", 1).presence("online")
	w.customer(1).asks("help", "assigned Ana")
	w.customer(2).asks("help", "waiting")
	w.customer(3).asks("help", "waiting")

	// An hour passes.
	w.exec("UPDATE tickets SET assigned_at = datetime(assigned_at, '-61 minutes'), due_at = opened_at WHERE status = 'assigned'")
	w.customer(1).ticket("waiting")
	w.customer(2).ticket("assigned Ana")
	w.customer(0).ticket("assigned Bia")
	bia.do(answered, "close", `{}`)
	second := w.customer(1).ticket("assigned Bia")

	ana.presence("offline")
	w.customer(2).ticket("waiting")
	bia.do(second, "close", `{}`)
	w.customer(2).ticket("assigned Bia")
	w.customer(3).ticket("waiting")
}

func TestTransfersFollowPrioritiesAndTheLastAttendant(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(deskFlow, queue("support", "preferLast: true", "Ana", "Bia"), queue("urgent", "priority: 5", "Ana"), queue("private", "restricted: true"))
	w.start("all")
	ana, bia := w.attendant("Ana", 1), w.attendant("Bia", 2)
	older, newer := w.customer(1).asks("help", "waiting"), w.customer(2).asks("help", "waiting")
	w.refused(bia.try(newer, "transfer", `{"queue": "nowhere"}`), http.StatusUnprocessableEntity, "unknown-queue")
	w.refused(bia.try(newer, "transfer", fmt.Sprintf(`{"queue": "private", "userId": %q}`, ana.id)), http.StatusUnprocessableEntity, "not-a-member")
	bia.do(newer, "transfer", `{"queue": "urgent", "note": "cannot wait"}`)
	equal(t, "reading a ticket of another queue", bia.call(http.MethodGet, "/tickets/"+newer.ID, "").status, http.StatusNotFound)
	ana.presence("online")
	w.customer(2).ticket("assigned Ana")
	contains(t, "the ticket's events", ana.call(http.MethodGet, "/chats/"+w.customer(2).chat().ID+"/ticket-events", "").body, "cannot wait", `"actor":"Bia"`)

	bia.presence("online")
	w.customer(1).ticket("assigned Bia")
	type result struct {
		Done    []string
		Refused []struct{ ID string }
	}
	both := fmt.Sprintf(`{"ids": [%q, %q]}`, older.ID, newer.ID)
	got := decode[result](w, bia.call(http.MethodPost, "/tickets/close", both))
	equal(t, "a bulk closing", got, result{[]string{older.ID}, []struct{ ID string }{{newer.ID}}})
	ana.do(newer, "close", `{}`)

	// By the rule alone it would be Ana's turn.
	w.customer(1).await(1)
	w.customer(1).hears("thanks", "bot heard thanks")
	w.customer(1).asks("help again", "assigned Bia")
}

func TestAWaitingCustomerIsToldTheirPlaceAndCanLeave(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(deskFlow, queue("support", `leaveKeywords: [Não quero], messages: {position: "You are number {position}", left: Goodbye, closed: We are closed}`),
		queue("nights", "hours: never, messages: {closed: We are closed}"), `{kind: Hours, name: never, timezone: UTC, weekly: {}, special: {2001-01-01: [08:00-09:00]}}`)
	w.start("all")
	first, second := w.customer(1), w.customer(2)
	first.hears("help", "You are number 1")
	second.hears("help", "You are number 2")
	first.hears("NAO QUERO", "Goodbye", "help ended: left .")
	second.hears("and now?", "You are number 1")
	second.say("and now?")
	w.settle()
	w.admin().do(second.ticket("waiting"), "transfer", `{"queue": "nights"}`)
	second.expect("You are number 2", "You are number 1", "We are closed")
	first.expect("You are number 1", "Goodbye", "help ended: left .")
}

func TestSilenceClosesATicketOnlyWhenItIsTheCustomersAndTargetsAreBreached(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(deskFlow, queue("support", "rule: manual, idleTimeout: 200ms, firstResponseTarget: 100ms, resolutionTarget: 300ms, messages: {idle: Closing}", "Ana"))
	w.start("all")
	ana, ignored, quiet := w.attendant("Ana", 5), w.customer(1), w.customer(2)
	ana.do(ignored.asks("help", "waiting"), "take", "")
	ana.reply(quiet.asks("help", "waiting"), "yes?")
	quiet.expect("yes?", "Closing", "help ended: idle .")
	converge(w, "the breached targets", []string{"firstResponse", "resolution"}, func() []string { return ignored.ticket("assigned Ana").Breached })
	ignored.expect()
}

func TestWhoeverLeavesARestrictedQueueGivesItsTicketsBack(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(deskFlow, queue("support", "restricted: true", "Ana"))
	w.startMany("all")
	w.attendant("Ana", 1).presence("online")
	w.attendant("Bia", 1).presence("online")
	w.customer(1).asks("help", "assigned Ana")
	w.runFlow(deskFlow, queue("support", "restricted: true", "Bia"))
	w.customer(1).ticket("assigned Bia")
}
