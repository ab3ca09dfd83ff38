//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestRepliesWaitForASlowImageAndOtherChatsDoNot(t *testing.T) {
	w := newWorld(t, sqlite)
	w.apply(strings.Replace(channel(w.shopNumber(), "bot"), "{", "{readReceipts: true, ", 1), `
kind: Flow
name: bot
start: show
blocks:
  show:
    actions:
      - send: {text: "photo for {{ input.text }}", media: {kind: image, url: "https://shop.example/a.png"}}
      - send: words
      - send: {text: choose, buttons: [A, B]}
    input: {}`)
	w.start("all")
	// One image is slow in the call, which is held. The other is accepted at once, and slow after that.
	release, held := make(chan struct{}), make(chan struct{}, 1)
	w.meta.OnSend(func(m sandbox.Message) (fault sandbox.Fault) {
		switch m.Text {
		case "photo for ana":
			held <- struct{}{}
			fault.Block = release
		case "photo for bia":
			fault.Transit = 2 * time.Second
		}
		return fault
	})
	ana, bia := w.customer(1), w.customer(2)
	ana.say("ana")
	w.eventually("the first image's call", func() bool { return len(held) > 0 })
	bia.hears("bia", "photo for bia", "words", "choose")
	ana.expect()

	close(release)
	ana.expect("photo for ana", "words", "choose")
	w.expectNoDeadLetters()
	equal(t, "the read receipts for three replies", bia.ReadReceipts(), 1)
}

const windowClosed = "131047 not sent: more than 24 hours have passed"

func textSentAgo(ago time.Duration, text string) sandbox.Inbound {
	message := sandbox.Text(text)
	message.At = time.Now().Add(-ago)
	return message
}

func TestAfterTheWindowATimersTextFailsWithoutACallAndATemplateGoes(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: remind
blocks:
  remind:
    actions:
      - wait: 1s
      - send: Still there?
      - send: {template: {name: reminder, language: en}}`)
	w.start("all")
	ana := w.customer(1)
	ana.send(textSentAgo(24*time.Hour+time.Minute, "hi"))

	equal(t, "what arrives", ana.await(1)[0].Type, "template")
	ana.expectFailures(windowClosed)
	equal(t, "calls to Meta", w.meta.Calls(), 1)
}

func TestTheWindowBelongsToTheContactAndChannelNotToTheSession(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(channel(w.addNumber("outlet"), "bot"), `
kind: Flow
name: bot
start: greet
blocks:
  greet: {actions: [{send: hello}]}
  later: {actions: [{send: one more thing}]}`)
	w.start("all")
	ana := w.customer(1)
	ana.send(textSentAgo(time.Hour, "hi"))
	ana.expectStored("out", "hello: read")
	w.settle()

	// The session has ended, and now even Redis has forgotten it.
	w.must(w.redis().Del(t.Context(), "session:"+ana.chat().SessionID).Err())
	ana.enter("later")
	ana.expect("hello", "one more thing")

	elsewhere := w.customerOf("outlet", sandbox.Customer{Phone: ana.phone})
	elsewhere.enter("later")
	elsewhere.expectFailures(windowClosed)
	equal(t, "contacts, and calls to Meta", []int{w.count("contacts"), w.meta.Calls()}, []int{1, 2})
}

const perishableFlow = `
kind: Flow
name: bot
start: answer
blocks:
  answer:
    actions:
      - send: {text: "code {{ input.text }}", expires: 2s}
    input: {}
    next: news
  news:
    actions:
      - send: first
      - send: {text: offer, expires: 2s}
      - send: last`

const expired = "0 not sent: it expired"

func TestMessagesThatExpireDuringAnOutageFailAndTheRestLeaveInOrder(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(perishableFlow)
	w.stopMeta()
	w.startMany("all", "meta-api")
	ana := w.customer(1)
	ana.say("1", "more")
	ana.expectStored("out", "code 1: failed", "first: pending", "offer: pending", "last: pending")
	due := time.Now().Add(2 * time.Second)
	w.eventually("the offer's expiry", func() bool { return time.Now().After(due) })

	w.startMeta()
	ana.expectStored("out", "code 1: failed", "first: read", "offer: failed", "last: read")
	ana.expectFailures(expired, expired)
	w.expectNoDeadLetters()
	ana.expect("first", "last")
	equal(t, "calls to Meta", w.meta.Calls(), 2)
}

func TestAPauseIsOverWhenTheChannelSendsThoughItsMessageAndProcessAreGone(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(strings.Replace(perishableFlow, "expires: 2s", "expires: 4s", 1))
	gateway := w.startMany("meta-api", "orchestrator,engine,core")[0]
	renewed, ana := w.replaceToken(shop), w.customer(1)
	ana.say("1")
	ana.expectFailures(expired)
	w.expectOpenAlerts("paused/shop")

	gateway.stop()
	w.apply(channel(renewed, "counter"))
	gateway.restart()
	w.customer(2).hears("a", "1 a")
	w.expectOpenAlerts()
}

func TestAnAccountsLimitRestsItsOtherNumbersAndNobodyElses(t *testing.T) {
	w := newWorld(t, sqlite)
	w.apply(channel(w.addNumber("sister"), "counter"), channel(w.addNumberOf("cousin", "8002", appSecret), "counter"))
	w.start("all")
	w.failSends("1 a", sandbox.Fault{Code: 80007})
	ana, began := w.customer(1), time.Now()
	ana.say("a")
	w.awaitLog("will be tried again")
	w.eventually("the sister's gate to be shut", func() bool {
		for _, key := range w.redis().Keys(t.Context(), "*outgoing-meta*").Val() {
			if w.redis().HExists(t.Context(), key, "gate:"+w.knownNumbers()[1].PhoneNumberID).Val() {
				return true
			}
		}
		return false
	})

	sister, cousin := w.customerOf("sister", sandbox.Customer{Phone: ana.phone}), w.customerOf("cousin", sandbox.Customer{Phone: ana.phone})
	sister.say("b")
	cousin.hears("c", "1 c")
	ana.expect("1 a")
	sister.expect("1 b")
	if rested := began.Add(10 * time.Second); sister.Received()[0].At.Before(rested) || !cousin.Received()[0].At.Before(ana.Received()[0].At) {
		t.Errorf("after a limit at %s, the sister sent at %s and the cousin at %s", began, sister.Received()[0].At, cousin.Received()[0].At)
	}
}

func TestAFailedStatusAboutTheWholeNumberPausesIt(t *testing.T) {
	w := newWorld(t, sqlite)
	w.start("all")
	w.failSends("1 a", sandbox.Fault{Statuses: []sandbox.Status{sandbox.Failed(131042)}})
	ana := w.customer(1)
	ana.say("a")
	ana.expectFailures("131042 the account's payment method")
	w.expectOpenAlerts("undelivered/shop")

	ana.say("b")
	contains(t, "the alert", w.expectOpenAlerts("paused/shop", "undelivered/shop")[0].Message, "payment method")
	ana.expectStored("out", "1 a: failed", "2 b: pending")
	equal(t, "calls to Meta", w.meta.Calls(), 1)
}

func TestStoredFilesAreUploadedOnceAndSentByMetasID(t *testing.T) {
	const invoice = "%PDF-1.7 an invoice"
	w := newWorld(t, sqlite)
	w.start("all")
	w.runFlow(fmt.Sprintf(`
kind: Flow
name: bot
start: files
blocks:
  files:
    actions:
      - send: {text: invoice, media: {kind: document, fileId: %[1]q}}
      - send: {text: mistake, media: {kind: image, fileId: %[1]q}}
      - send: {template: {name: bill, language: en, headerMedia: {kind: document, fileId: %[1]q, filename: bill.pdf}}}`,
		w.storeFile("march.pdf", "application/pdf", invoice)))
	var uploads atomic.Int32
	w.meta.OnMedia(func(sandbox.MediaCall) (fault sandbox.MediaFault) {
		if uploads.Add(1) == 1 {
			fault.HTTPStatus = http.StatusBadGateway
		}
		return fault
	})
	w.failSends("invoice", sandbox.Fault{Code: 130429})
	ana := w.customer(1)
	ana.enter("files")
	ana.await(1)
	w.settle()
	equal(t, "uploads outside the window, where only the template goes, after a failed one", uploads.Load(), 2)

	ana.say("hi")
	var got []string
	for _, m := range ana.await(3) {
		file, _ := w.meta.Attachment(m.Media.ID)
		got = append(got, m.Type+" "+m.Media.Filename+" "+string(file.Content))
	}
	equal(t, "the files", got, []string{"template bill.pdf " + invoice, "document march.pdf " + invoice, "template bill.pdf " + invoice})
	ana.expectFailures(windowClosed, windowClosed, "131053 not sent: a WhatsApp image must be JPEG or PNG")
	equal(t, "uploads, though a send was tried twice", uploads.Load(), 4)
	w.expectNoDeadLetters()
}
