//go:build unix

package e2e

import (
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
)

func TestAReplyFromTheBusinessAppPausesTheBot(t *testing.T) {
	w := newWorld(t, sqlite)
	w.start("all")
	served, unanswered := w.customer(1), w.customer(2)
	echo := func(c customer) {
		_, err := c.Echo(t.Context(), sandbox.Text("from the app"))
		w.must(err)
	}
	for _, c := range []customer{served, unanswered} {
		c.hears("a", "1 a")
		echo(c)
		equal(t, "why the ticket opened", c.ticket("held").OpenReason, "app_reply")
		c.say("for the person")
	}
	echo(served)
	w.settle()
	served.expectStored("out", "1 a: read", "from the app: sent", "from the app: sent")
	equal(t, "replies by a person, in a ticket", w.count("messages WHERE author = 'human' AND ticket_id IS NOT NULL"), 3)

	// The pause runs out.
	w.exec("UPDATE tickets SET held_until = opened_at, due_at = opened_at")
	unanswered.ticket("waiting")
	served.ticket("closed")
	served.hears("b", "2 b")
	unanswered.expect("1 a")
	w.expectNoDeadLetters()
}
