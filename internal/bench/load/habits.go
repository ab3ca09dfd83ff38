package load

import (
	"context"

	"github.com/flowai/flowai/internal/bench/audit"
)

// maxBurst is how many messages a customer writes without waiting for an answer.
const maxBurst = 4

// talk makes one visit after another, until closing time.
func (c *Customer) talk(ctx context.Context) {
	visit := c.mixedVisit
	if c.day.plan.Workload == Counter {
		visit = c.countOnce
	}
	rest := func(context.Context) {}
	switch c.Channel {
	case audit.WhatsApp:
		c.post = c.day.Meta.whatsAppOf(c)
	case audit.Instagram:
		c.post = c.day.Meta.instagramOf(c)
	case audit.Webchat:
		v, err := openChat(ctx, c)
		if err != nil {
			c.day.abort(err)
			return
		}
		c.post, rest = v.post, v.rest
	}
	for visit(ctx) {
		rest(c.open)
	}
}

// awaitPace waits until the day's rate allows a whole burst, so that it stays one. It is false after closing time.
func (c *Customer) awaitPace(messages int) bool {
	for range messages {
		if c.day.pace.Wait(c.open) != nil {
			return false
		}
	}
	return true
}

// countOnce goes on after a message that gets no answer, so that a run shows what follows a loss.
func (c *Customer) countOnce(ctx context.Context) bool {
	if !c.awaitPace(1) || !c.say(ctx, audit.Ask) {
		return false
	}
	if !c.await(ctx, c.answered) {
		c.change(func() {
			c.day.waiting.Add(-int64(len(c.unanswered)))
			clear(c.unanswered)
		})
	}
	return ctx.Err() == nil
}

// mixedVisit writes to the flow and, without waiting, may ask for the agent or the
// desk and write on. It returns false if an answer fails to come: the customer
// then cannot know who has the conversation.
func (c *Customer) mixedVisit(ctx context.Context) bool {
	wants := c.burst(1, audit.Order)
	switch c.random.IntN(5) {
	case 0:
		return c.leaveFlow(ctx, append(append(wants, audit.Agent), c.burst(0, audit.Book)...))
	case 1:
		return c.leaveFlow(ctx, append(append(wants, audit.Desk), c.burst(0, audit.Ask)...))
	}
	return c.awaitPace(len(wants)) && c.sayAll(ctx, wants) && c.await(ctx, c.answered)
}

// burst is at least some messages, of which one in three wants something special.
func (c *Customer) burst(least int, special string) (wants []string) {
	for range least + c.random.IntN(maxBurst) {
		wants = append(wants, [...]string{audit.Ask, audit.Ask, special}[c.random.IntN(3)])
	}
	return wants
}

func (c *Customer) sayAll(ctx context.Context, wants []string) bool {
	for _, w := range wants {
		if !c.say(ctx, w) {
			return false
		}
	}
	return true
}

func (c *Customer) leaveFlow(ctx context.Context, wants []string) bool {
	var before int
	c.change(func() { before, c.apologies = c.returns, 0 })
	return c.awaitPace(len(wants)+1) && c.sayAll(ctx, wants) && c.insist(ctx, audit.Ask, c.answered) &&
		c.say(ctx, audit.Bye) && c.insist(ctx, audit.Bye, func() bool { return c.answered() && c.returns > before })
}

// insist waits, and writes again whenever the agent falls back, which then tries anew.
func (c *Customer) insist(ctx context.Context, wants string, holds func() bool) bool {
	for {
		again := false
		came := c.await(ctx, func() bool {
			again, c.apologies = c.apologies > 0 && len(c.unanswered) > 0, 0
			return again || holds()
		})
		if !came || !again {
			return came
		}
		if !c.say(ctx, wants) {
			return false
		}
	}
}
