//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

// oneTurnFlow ends its session with each reply, so the next message meets the latest version.
func oneTurnFlow(reply string) string {
	return fmt.Sprintf(`{kind: Flow, name: counter, start: answer, blocks: {answer: {actions: [{send: %q}]}}}`, reply)
}

func TestADeadLetterIsSetAsideAndReplayedOnce(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		p, outlet := w.start("all"), w.addNumber("outlet")
		ana, bia := w.customerOf("outlet", sandbox.Customer{Phone: "5511970000001"}), w.customer(2)
		ana.say("eleven")
		bia.say("four")
		bia.expect("1 four")

		letter := w.deadLetters(1)[0]
		equal(t, "the letter's stream", letter.Stream, "stream:incoming")
		contains(t, "the payload", letter.Payload, "eleven")

		w.apply(channel(outlet, "counter"))
		p.stop()
		p.restart() // so that it surely has the new channel
		first := decode[apiDeadLetter](w, w.replay(letter))
		equal(t, "the second replay's answer", decode[apiDeadLetter](w, w.replay(letter)), first)
		// As if the process had died between putting the letter back and noting so.
		w.exec("UPDATE dead_letters SET replayed_at = NULL")
		equal(t, "the third replay's status", w.replay(letter).status, http.StatusOK)

		if w.deadLetters(1)[0].ReplayedAt.IsZero() {
			t.Error("the letter is not marked as replayed")
		}
		ana.expect("1 eleven")
		ana.expectStored("out", "1 eleven: read")
	})
}

func TestAMessageForAnUnknownNumberIsKeptUntilItsChannelExists(t *testing.T) {
	w := newWorld(t, sqlite)
	p, outlet := w.start("all"), w.addNumber("outlet")
	ana := w.customerOf("outlet", sandbox.Customer{Phone: "5511970000001"})
	// Meta repeats the webhook, so there are two letters for one message.
	webhook := ana.webhook(sandbox.Text("anyone there?"))
	p.accept(webhook)
	p.accept(webhook)

	letters := w.deadLetters(2)
	contains(t, "the cause", letters[0].Cause, outlet.PhoneNumberID, "not configured")
	equal(t, "stored messages", w.count("messages"), 0)

	w.apply(channel(outlet, "counter"))
	for _, letter := range letters {
		equal(t, "the replay's status", w.replay(letter).status, http.StatusOK)
	}
	w.deadLetters(2)
	ana.expect("1 anyone there?")
	ana.expectStored("in", "anyone there?: received")
}
