//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

func impatientFlow(timeout time.Duration) string {
	return fmt.Sprintf(`
kind: Flow
name: bot
start: ask
blocks:
  ask:
    actions: [{send: "Still there?"}]
    input: {timeout: %s, onTimeout: silent}
    next: answered
  answered:
    actions: [{send: answered}]
  silent:
    actions: [{send: timed out}]
    input: {}
    next: late
  late:
    actions: [{send: late}]`, timeout)
}

func TestATimeoutThatSpansARestartFiresOnce(t *testing.T) {
	const timeout = 5 * time.Second
	w := newWorld(t, sqlite, shortLease)
	w.runFlow(impatientFlow(timeout))
	p, ana := w.start("all"), w.customer(1)
	ana.hears("hi", "Still there?")
	w.settle()
	p.kill()

	due := ana.Received()[0].At.Add(timeout)
	w.eventually("the timer's time", func() bool { return time.Now().After(due) })
	w.startMany("all", "all")
	ana.expect("Still there?", "timed out")
	ana.hears("sorry", "late")
	w.expectNoDeadLetters()
	ana.expect("Still there?", "timed out", "late")
}

func TestAReplyThatRacesTheTimerTakesOneBranch(t *testing.T) {
	const timeout, racers = time.Second, 40
	w := newWorld(t, sqlite)
	w.runFlow(impatientFlow(timeout))
	w.startMany("all", "engine")
	var replies sync.WaitGroup
	defer replies.Wait()
	for n := range racers {
		c := w.customer(n)
		c.hears("hi", "Still there?")
		// The replies are spread from well before the timer's time to well after it.
		at := c.Received()[0].At.Add(timeout + time.Duration(n-racers/2)*15*time.Millisecond)
		replies.Go(func() {
			<-time.After(time.Until(at))
			if err := c.deliver(sandbox.Text("yes")); err != nil {
				t.Error(err)
			}
		})
	}
	replies.Wait()
	// Once a later timer has fired, so has any that was wrongly left standing.
	w.customer(racers).hears("hi", "Still there?", "timed out")
	w.expectNoDeadLetters()

	inTime := 0
	for n := range racers {
		if got := w.customer(n).texts(); slices.Equal(got, []string{"Still there?", "answered"}) {
			inTime++
		} else if !slices.Equal(got, []string{"Still there?", "timed out", "late"}) {
			t.Errorf("customer %d got %q", n, got)
		}
	}
	t.Logf("%d of %d replies beat the timer", inTime, racers)
}

func TestAWaitGoesOnByItselfAndAnIdleSessionExpires(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: bake
expiry: {after: 4s, next: expired}
blocks:
  bake:
    actions: [{send: baking}, {wait: 1s}, {send: ready}]
    input: {}
  expired:
    actions: [{send: closing}]`)
	w.start("all")
	w.customer(1).hears("hi", "baking", "ready", "closing")
	w.expectNoDeadLetters()
}
