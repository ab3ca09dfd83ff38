//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

const (
	crowdSize = 8
	// burst is how far a customer writes ahead of the replies.
	burst = 5
	// maxSaid bounds the load of a test whose faults take long.
	maxSaid = 2000
)

// A crowd is customers who keep writing to the shop without waiting for
// replies, and every third of whose webhooks comes again.
type crowd struct {
	w         *world
	customers []customer
	said      []int
	// stop returns when nobody writes any more.
	stop func()
}

func (w *world) startCrowd() *crowd {
	c := &crowd{w: w, said: make([]int, crowdSize)}
	var writers sync.WaitGroup
	done := make(chan struct{})
	for i := range crowdSize {
		who := w.customer(i)
		c.customers = append(c.customers, who)
		writers.Go(func() { c.said[i] = who.chatter(done) })
	}
	c.stop = sync.OnceFunc(func() {
		close(done)
		writers.Wait()
	})
	w.t.Cleanup(c.stop)
	return c
}

// chatter writes m1, m2, … until done, and returns how many.
func (c customer) chatter(done <-chan struct{}) (said int) {
	write := func(n int) {
		message := sandbox.Text(fmt.Sprint("m", n))
		message.ID = fmt.Sprintf("wamid.%s.%d", c.phone, n)
		if err := c.deliver(message); err != nil && !c.w.t.Failed() {
			c.w.t.Error(err)
		}
	}
	for said < maxSaid {
		select {
		case <-done:
			return said
		case <-time.After(100 * time.Millisecond):
		}
		for answered := len(c.Received()); said < answered+burst; {
			said++
			write(said)
			if said%3 == 0 {
				write(said - said%2) // the last one or the one before
			}
		}
	}
	return said
}

// progress waits until every customer has had n more replies.
func (c *crowd) progress(n int) {
	c.w.t.Helper()
	var before []int
	for _, who := range c.customers {
		before = append(before, len(who.Received()))
	}
	// A reply at a time, so that only a stall runs out of patience, never a slow machine.
	for more := 1; more <= n; more++ {
		for i, who := range c.customers {
			who.await(before[i] + more)
		}
	}
}

// verify stops the crowd and checks that each message was stored and answered
// once and in order. A customer may have a reply twice in a row only if SQL
// flags it as resent. It returns how many are so flagged.
func (c *crowd) verify() (resent int) {
	w := c.w
	w.t.Helper()
	c.stop()
	w.eventually("every reply to be read", func() bool {
		w.settle()
		return w.count("messages WHERE direction = 'out' AND status IN ('pending', 'accepted', 'sent', 'delivered')") == 0
	})
	w.expectNoDeadLetters()
	for i, who := range c.customers {
		flagged := map[string]bool{}
		for _, r := range who.rows() {
			flagged[r.Text] = r.Resent
		}
		var in, out, replies []string
		for n := 1; n <= c.said[i]; n++ {
			reply, status := fmt.Sprintf("%d m%d", n, n), "read"
			if flagged[reply] {
				resent, status = resent+1, "read, resent"
			}
			in, out, replies = append(in, fmt.Sprintf("m%d: received", n)), append(out, reply+": "+status), append(replies, reply)
		}
		var got []string
		for _, message := range who.Received() {
			got = append(got, message.Text)
		}
		got = slices.CompactFunc(got, func(a, b string) bool { return a == b && flagged[a] })
		equal(w.t, "the replies to "+who.phone, got, replies)
		who.expectStored("in", in...)
		who.expectStored("out", out...)
		who.expectRepliesAfterTheirMessages()
	}
	equal(w.t, "the number of contacts", w.count("contacts"), crowdSize)
	w.t.Logf("messages by customer: %v; resent: %d", c.said, resent)
	return resent
}

func (c customer) expectRepliesAfterTheirMessages() {
	c.w.t.Helper()
	seen := map[string]bool{}
	for _, r := range c.rows() {
		seen[r.Text] = true
		if _, cause, isReply := strings.Cut(r.Text, " "); isReply && !seen[cause] {
			c.w.t.Fatalf("in the chat of %s, the reply %q is numbered before its message", c.phone, r.Text)
		}
	}
}
