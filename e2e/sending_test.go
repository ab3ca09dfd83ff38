//go:build unix

package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestButtonsAreSentAndATapChoosesTheBranch(t *testing.T) {
	w := newWorld(t, sqlite)
	w.apply(channel(w.shopNumber(), "drinks"), `
kind: Flow
name: drinks
start: ask
blocks:
  ask:
    actions:
      - send: {text: "Which one?", buttons: [{id: t, title: Tea}, {id: c, title: Coffee}]}
    input: {}
    outputConditions:
      - {when: input.choice == "c", next: pour}
    next: ask
  pour:
    actions:
      - send: "{{ input.text }} is coming."`)
	w.start("all")
	ana := w.customer(1)
	ana.say("hello")
	menu := ana.await(1)[0]
	equal(t, "the buttons", titles(menu), []string{"Tea", "Coffee"})

	ana.send(sandbox.ButtonReply(menu.ID, menu.Buttons[1]))
	ana.expect("Which one?", "Coffee is coming.")
	ana.expectStored("in", "hello: received", "Coffee: received")
}

func TestRefusedConnectionsToMetaAreWaitedOutInOrder(t *testing.T) {
	w := newWorld(t, sqlite)
	w.stopMeta()
	w.startMany("all", "meta-api")
	ana := w.customer(1)
	ana.say("a", "b", "c")
	ana.expectStored("out", "1 a: pending", "2 b: pending", "3 c: pending")
	w.awaitLog("connection refused")

	w.startMeta()
	ana.expect("1 a", "2 b", "3 c")
	ana.expectStored("out", "1 a: read", "2 b: read", "3 c: read")
	w.expectNoDeadLetters()
}

func TestPassingErrorsFromMetaAreWaitedOutInOrder(t *testing.T) {
	w := newWorld(t, sqlite)
	w.startMany("all", "meta-api")
	// As many as would make a dead letter of it, if they counted as attempts.
	faults := []sandbox.Fault{{HTTPStatus: http.StatusServiceUnavailable}, {Code: 2}, {Code: 131016}, {Code: 130429}, {Code: 130429}}
	tries, ana := w.failSends("1 a", faults...), w.customer(1)
	ana.say("a", "b", "c")

	ana.expect("1 a", "2 b", "3 c")
	equal(t, "tries of the first reply", tries.made(), len(faults)+1)
	ana.expectStored("out", "1 a: read", "2 b: read", "3 c: read")
	w.expectNoDeadLetters()
}

func TestARevokedTokenPausesOnlyItsNumberUntilItIsReplaced(t *testing.T) {
	w := newWorld(t, sqlite)
	w.apply(channel(w.addNumber("outlet"), "counter"))
	w.startMany("all", "meta-api")
	renewed := w.replaceToken(shop)
	ana, bia := w.customer(1), w.customer(2)
	ana.say("a", "b", "c")
	bia.say("a", "b")
	contains(t, "the alert", w.expectOpenAlerts("paused/shop")[0].Message, "Meta refuses the access token", "new accessToken")

	elsewhere := w.customerOf("outlet", sandbox.Customer{Phone: ana.phone})
	elsewhere.say("x", "y")
	elsewhere.expect("1 x", "2 y")
	ana.expectStored("out", "1 a: pending", "2 b: pending", "3 c: pending")

	w.apply(channel(renewed, "counter"))
	ana.expect("1 a", "2 b", "3 c")
	bia.expect("1 a", "2 b")
	w.expectNoDeadLetters()
	w.expectOpenAlerts()
}

func TestAPermanentErrorFailsTheMessageVisiblyAndTheNextGoes(t *testing.T) {
	w := newWorld(t, sqlite)
	w.start("all")
	tries, ana := w.failSends("1 a", sandbox.Fault{Code: 131026}), w.customer(1)
	ana.say("a", "b")

	ana.expect("2 b")
	ana.expectStored("out", "1 a: failed", "2 b: read")
	equal(t, "tries of the first reply", tries.made(), 1)

	w.failSends("3 c", sandbox.Fault{Statuses: []sandbox.Status{sandbox.Failed(131026)}})
	ana.say("c")
	ana.expectFailures("131026 the customer cannot be reached", "131026 the customer cannot be reached")
}

func TestASendInDoubtThatMetaConfirmsIsNotResent(t *testing.T) {
	w := newWorld(t, sqlite)
	w.startMany("all", "meta-api")
	statuses, ana := make(chan struct{}), w.customer(1)
	w.failSends("1 a", sandbox.Fault{AcceptAnyway: true, Drop: true, HoldStatuses: statuses})
	ana.say("a", "b")
	w.awaitLog("in doubt")
	ana.expectStored("out", "1 a: pending", "2 b: pending")

	close(statuses)
	ana.expectStored("out", "1 a: read", "2 b: read")
	ana.expect("1 a", "2 b")
}

func TestASendCutShortByACrashIsNotResentIfMetaConfirms(t *testing.T) {
	w := newWorld(t, sqlite, shortLease)
	p, ana := w.start("all"), w.customer(1)
	release := make(chan struct{})
	held := w.failSends("1 a", sandbox.Fault{Block: release})
	ana.say("a")
	held.await()
	p.kill()
	close(release)

	p.restart()
	ana.expectStored("out", "1 a: read")
	w.expectNoDeadLetters()
	ana.expect("1 a")
}

func TestASendInDoubtThatMetaNeverConfirmsIsResentOnceAndFlagged(t *testing.T) {
	w := newWorld(t, sqlite, quickResend)
	w.startMany("all", "meta-api")
	ana := w.customer(1)
	w.failSends("1 a", sandbox.Fault{AcceptAnyway: true, HTTPStatus: http.StatusBadGateway, NoStatuses: true})
	ana.say("a", "b")

	ana.expectStored("out", "1 a: read, resent", "2 b: read")
	ana.expect("1 a", "1 a", "2 b")
	if replies := ana.Received(); replies[1].At.Sub(replies[0].At) < 2*time.Second {
		t.Errorf("it was resent after only %s", replies[1].At.Sub(replies[0].At))
	}
	for _, m := range ana.messages() {
		equal(t, "the API's flag on "+m.Text, m.Resent, m.Text == "1 a")
	}
}

func TestASlowSendHoldsOnlyItsOwnChat(t *testing.T) {
	w := newWorld(t, sqlite)
	w.start("all")
	release, ana, bia := make(chan struct{}), w.customer(1), w.customer(2)
	held := w.failSends("1 slow", sandbox.Fault{Block: release})
	ana.say("slow", "next")
	held.await()
	ana.expectStored("out", "1 slow: pending", "2 next: pending")

	bia.say("a", "b")
	bia.expect("1 a", "2 b")
	ana.expect()
	close(release)
	ana.expect("1 slow", "2 next")
}

func TestGatewaysShareOneRate(t *testing.T) {
	const perSecond, customers = 10, 50
	w := newWorld(t, sqlite)
	w.apply(channelAtRate(w.shopNumber(), "counter", perSecond))
	gateways := w.startMany("all", "meta-api")
	var webhooks [][]byte
	for i := range customers {
		webhooks = append(webhooks, w.customer(i).webhook(sandbox.Text("a")))
	}
	began := time.Now()
	postAtOnce(t, gateways, webhooks)
	for i := range customers {
		w.customer(i).expect("1 a")
	}
	// The first two may leave together. With a rate each, the gateways would be done sooner.
	if elapsed, least := time.Since(began), (customers-2)*time.Second/perSecond; elapsed < least {
		t.Errorf("%d messages left in %s, less than %s", customers, elapsed, least)
	}
}
