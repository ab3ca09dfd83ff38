package load

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/flowai/flowai/internal/bench/audit"
)

const (
	deskInterval = 100 * time.Millisecond
	// attendants is how many tickets are worked on at one time.
	attendants = 8
)

type ticket struct {
	ID, ChatID, UpdatedAt string
	Unread                int
	Preview               struct{ Direction, Text string }
}

type storedMessage struct {
	Seq             int64
	Direction, Text string
}

// A case is what the attendant remembers of a ticket.
type deskCase struct {
	seen     ticket
	answered int
}

// attend answers each message at the desk, and closes the ticket of a customer who says goodbye.
func (d *Day) attend(key string) {
	cases := map[string]*deskCase{}
	for sleep(d.ctx, deskInterval) {
		var line struct{ Items []ticket }
		err := d.api.insist(d.ctx, toAPI(key, http.MethodGet, "/tickets?status=waiting&limit=200", ""), &line)
		var working errgroup.Group
		working.SetLimit(attendants)
		open := map[string]*deskCase{}
		for _, t := range line.Items {
			c := cmp.Or(cases[t.ID], &deskCase{})
			if open[t.ID] = c; c.seen != t {
				c.seen = t
				working.Go(func() error { return d.work(key, c) })
			}
		}
		if cases, err = open, errors.Join(err, working.Wait()); err != nil && d.ctx.Err() == nil {
			d.abort(fmt.Errorf("the attendant: %w", err))
		}
	}
}

func (d *Day) work(key string, c *deskCase) error {
	t := c.seen
	var history struct{ Items []storedMessage }
	if err := d.api.insist(d.ctx, toAPI(key, http.MethodGet, "/chats/"+t.ChatID+"/messages?order=desc&limit=50", ""), &history); err != nil {
		return err
	}
	lines, all := c.answerable(history.Items)
	if !all {
		c.seen = ticket{} // to look again, though the ticket may not change
	}
	for _, line := range lines {
		label := line.Label()
		reply := fmt.Sprintf(`{"text": "%s %s"}`, audit.Desk, label)
		if err := d.api.insist(d.ctx, toAPI(key, http.MethodPost, "/tickets/"+t.ID+"/messages", reply, "Idempotency-Key", label.String()), nil); err != nil {
			return err
		}
		if c.answered = label.N; line.Last == audit.Bye {
			err := d.api.insist(d.ctx, toAPI(key, http.MethodPost, "/tickets/"+t.ID+"/close", "{}"), nil)
			if r, refused := errors.AsType[refusal](err); refused && r.status == http.StatusConflict {
				return nil // an earlier attempt closed it
			}
			return err
		}
	}
	return nil
}

// answerable gives the unanswered messages of this visit to the desk, in order,
// up to the first that the history shows too early for an answer.
func (c *deskCase) answerable(history []storedMessage) (lines []audit.Line, all bool) {
	visit := slices.DeleteFunc(history, func(m storedMessage) bool { return m.Direction != "in" })
	slices.SortFunc(visit, func(a, b storedMessage) int { return audit.Parse(b.Text).Label().N - audit.Parse(a.Text).Label().N })
	visit = visit[:slices.IndexFunc(visit, func(m storedMessage) bool { return audit.Parse(m.Text).Last == audit.Desk })+1]

	for _, m := range slices.Backward(visit) {
		line := audit.Parse(m.Text)
		if line.Label().N <= c.answered {
			continue
		}
		// A reply could take its number before a message that has none yet.
		// Closing before the ticket has a message would give it to the flow.
		if onTicket := c.seen.Preview.Text == m.Text; !onTicket && (m.Seq == 0 || line.Last == audit.Bye) {
			return lines, false
		}
		lines = append(lines, line)
	}
	return lines, true
}
