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
	var history struct {
		Items []struct{ Direction, Text string }
	}
	if err := d.api.insist(d.ctx, toAPI(key, http.MethodGet, "/chats/"+t.ChatID+"/messages?order=desc&limit=50", ""), &history); err != nil {
		return err
	}
	var visit []string
	for _, m := range history.Items {
		if m.Direction == "in" {
			visit = append(visit, m.Text)
		}
	}
	slices.SortFunc(visit, func(a, b string) int { return audit.Parse(b).Label().N - audit.Parse(a).Label().N })
	visit = visit[:slices.IndexFunc(visit, func(text string) bool { return audit.Parse(text).Last == audit.Desk })+1]

	for _, text := range slices.Backward(visit) {
		line := audit.Parse(text)
		label := line.Label()
		// The history shows a message before the ticket has it. Closing then would give it to the flow.
		if label.N <= c.answered || line.Last == audit.Bye && t.Preview.Text != text {
			continue
		}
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
