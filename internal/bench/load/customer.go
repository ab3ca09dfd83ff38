package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"time"

	"github.com/flowai/flowai/internal/bench/audit"
)

const (
	// acceptTimeout is how long a message is offered again and again.
	acceptTimeout = 2 * time.Minute
	// maxUnreported is how many of a customer's replies may lack their statuses before the
	// customer waits. Without it, a run could be quick by leaving the statuses for later.
	maxUnreported = 2
)

// Customer is one person, on one channel.
type Customer struct {
	N       int
	Channel string
	// Address is the phone or user id that their chat must have.
	Address string

	day *Day
	log journal
	// post sends a message until it is accepted. With the same label, it is the same message again.
	post func(ctx context.Context, label audit.Label, text string) error
	// These belong to talk.
	random *rand.Rand
	said   int
	// open ends at closing time.
	open context.Context //nolint:containedctx // lives exactly as long as talk

	mu sync.Mutex
	// unanswered has when each such message was said.
	unanswered map[int]time.Time
	// returns counts the visits that have ended; apologies, the fallbacks not yet acted on.
	returns, apologies, unreported int
	lastReturn                     int
	offered                        bool
	news                           chan struct{}
}

func newCustomer(d *Day, n int, dir string) *Customer {
	c := &Customer{
		N: n, Channel: audit.WhatsApp, Address: fmt.Sprintf("5511970%06d", n), day: d,
		log:    journal{path: filepath.Join(dir, fmt.Sprintf("customer-%d.jsonl", n))},
		random: rand.New(rand.NewPCG(d.plan.Seed, uint64(n))), unanswered: map[int]time.Time{}, news: make(chan struct{}, 1),
	}
	switch mixes := d.plan.Workload == Mixed && n < d.plan.Customers; {
	case mixes && n%3 == 1:
		c.Channel, c.Address = audit.Instagram, fmt.Sprintf("9000%06d", n)
	case mixes && n%3 == 2:
		c.Channel, c.Address = audit.Webchat, fmt.Sprint("webchat/user/", n)
	}
	return c
}

// Log is all that has happened to the customer.
func (c *Customer) Log() ([]audit.Event, error) { return c.log.read() }

// say returns false if the customer is to write no more.
func (c *Customer) say(ctx context.Context, wants string) bool {
	c.said++
	label := audit.Label{Customer: c.N, N: c.said}
	text := label.String() + " " + wants
	c.change(func() { c.unanswered[label.N] = time.Now() })
	c.day.waiting.Add(1)
	c.log.note(audit.Event{Kind: audit.Said, Text: text})

	ctx, cancel := context.WithTimeout(ctx, acceptTimeout)
	defer cancel()
	if c.post(ctx, label, text) != nil {
		return false
	}
	c.log.note(audit.Event{Kind: audit.Accepted, Text: text})
	// Meta delivers at least once, and a browser does not always hear the answer.
	if c.day.plan.Workload == Mixed && c.random.IntN(10) == 0 {
		return c.post(ctx, label, text) == nil
	}
	return true
}

// receive takes a reply that came, or that Meta refused for good.
func (c *Customer) receive(e audit.Event) {
	c.log.note(e)
	reply := audit.Parse(e.Text)
	c.change(func() {
		for _, label := range reply.Answers() {
			if said, waits := c.unanswered[label.N]; waits && label.Customer == c.N {
				delete(c.unanswered, label.N)
				c.day.turns.Add(1)
				c.day.waiting.Add(-1)
				if times := c.day.times[reply.First]; times != nil {
					times.add(time.Since(said))
				}
			}
		}
		switch {
		case reply.First == audit.Back && reply.Count > c.lastReturn:
			c.returns, c.lastReturn = c.returns+1, reply.Count
		case reply.First == audit.Sorry:
			c.apologies++
		case reply.First == audit.Offer:
			c.offered = true
		}
	})
}

// change alters what mu guards, and wakes await.
func (c *Customer) change(alter func()) {
	c.mu.Lock()
	alter()
	c.mu.Unlock()
	select {
	case c.news <- struct{}{}:
	default:
	}
}

// await returns false if nothing at all happens for the whole of the customer's patience. holds is called under mu.
func (c *Customer) await(ctx context.Context, holds func() bool) bool {
	patience := time.NewTimer(c.day.plan.Patience)
	defer patience.Stop()
	for {
		c.mu.Lock()
		done := holds()
		c.mu.Unlock()
		if done {
			return true
		}
		select {
		case <-c.news:
			patience.Reset(c.day.plan.Patience)
		case <-patience.C:
			return false
		case <-ctx.Done():
			return false
		}
	}
}

func (c *Customer) answered() bool { return len(c.unanswered) == 0 && c.unreported <= maxUnreported }
