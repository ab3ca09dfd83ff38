package campaigns

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// errOutdated means that the campaign, or one of a window's recipients, changed while the window was being made.
var errOutdated = errors.New("the window is out of date")

// A window is the next recipients of a campaign, each queued or skipped.
type window struct {
	// turns has the recipients as they are to be stored, by id.
	turns     map[string]store.Recipient
	envelopes []envelope
}

func (w *window) skip(r store.Recipient, cause, reason string) {
	r.Status, r.Cause, r.Reason = store.RecipientSkipped, cause, reason
	w.turns[r.ID] = r
}

// feed puts up to room messages on the stream.
func (d *dispatcher) feed(ctx context.Context, p plan, room int, pace *pace) (sent int, err error) {
	query := store.RecipientQuery{Status: message.Pending, Limit: room}
	if pace.sparse {
		query.Limit = maxWindow
	}
	next, err := d.Store.Recipients(ctx, p.Campaign, query)
	if err != nil {
		return 0, err
	}
	w := &window{turns: map[string]store.Recipient{}}
	willing, err := d.vet(ctx, p, w, next, room)
	if err == nil && len(willing) > 0 {
		err = d.write(ctx, p, w, willing)
	}
	if err != nil {
		return 0, err
	}
	pace.sparse = len(w.turns) > 2*len(w.envelopes)
	stored, err := d.claim(ctx, p, w)
	if errors.Is(err, errOutdated) {
		return 0, nil
	}
	if err != nil || len(w.envelopes) == 0 {
		return 0, err
	}
	if err = d.emit(ctx, stored.ID, w.envelopes); err == nil {
		err = d.Store.FinishCampaignWindow(ctx, stored)
	}
	return len(w.envelopes), err
}

// vet skips those who may not be written to, before any contact is made for them, and returns up to room others.
func (d *dispatcher) vet(ctx context.Context, p plan, w *window, next []store.Recipient, room int) (willing []store.Recipient, err error) {
	phones := make([]string, len(next))
	for i, r := range next {
		phones[i] = r.Phone
	}
	standings, err := d.Store.MarketingStandings(ctx, phones)
	if err != nil {
		return nil, err
	}
	for i, r := range next {
		switch {
		case len(willing) == room:
			return willing, nil
		case standings[i].OptedOut:
			w.skip(r, causeOptedOut, "the customer has asked for no marketing messages")
		case p.spec.RequireConsent && !standings[i].Consented:
			w.skip(r, causeNoConsent, "there is no consent on record")
		default:
			willing = append(willing, r)
		}
	}
	return willing, nil
}

// write makes each recipient's message.
func (d *dispatcher) write(ctx context.Context, p plan, w *window, recipients []store.Recipient) error {
	rows, people := make([]flow.Values, len(recipients)), make([]store.Sender, len(recipients))
	for i, r := range recipients {
		rows[i] = rowOf(r)
		people[i] = p.sender(r.Phone, nameIn(rows[i]))
	}
	destinations, err := d.Store.Destinations(ctx, p.ID, people)
	if err != nil {
		return err
	}
	// Profiles are read only if an expression asks for one, and then all at once.
	var outage error
	profiles := sync.OnceValue(func() (found map[string]flow.Profile) {
		contacts := make([]string, len(destinations))
		for i, to := range destinations {
			contacts[i] = to.ContactID
		}
		found, outage = d.Store.Profiles(ctx, contacts)
		return found
	})
	now, taken := d.Now(), map[string]bool{}
	expiry := p.expiry(now)
	for i, r := range recipients {
		to := destinations[i]
		if taken[to.ID] || to.RecipientID != "" && to.RecipientID != r.ID {
			w.skip(r, causeDuplicate, "the same person is a recipient under another phone")
			continue
		}
		filled, err := p.form.fill(rows[i], d.env(ctx, p, to.Contact, func() (flow.Profile, error) { return profiles()[to.ContactID], nil }))
		if err != nil {
			w.skip(r, causeParameters, err.Error())
			continue
		}
		r.Status, r.Attempts, r.ChatID, r.QueuedAt = store.RecipientQueued, r.Attempts+1, to.ID, now
		sent := p.address(r.MessageID(), to, filled, now)
		sent.Message.ExpiresAt = expiry
		w.turns[r.ID], w.envelopes, taken[to.ID] = r, append(w.envelopes, sent), true
	}
	return outage
}

// expiry keeps a message that is held up from leaving deep in the quiet hours, or long after a pause. Its recipient then gets another turn.
func (p plan) expiry(now time.Time) time.Time {
	if quiet, _ := p.spec.quiet(now); !quiet.IsZero() && quiet.Sub(now) < messageLife {
		return quiet.Add(time.Minute).UTC()
	}
	return now.Add(messageLife).UTC()
}

// claim stores a window, if the campaign and the recipients are as they were read.
func (d *dispatcher) claim(ctx context.Context, p plan, w *window) (store.CampaignWindow, error) {
	payload, err := json.Marshal(w.envelopes)
	if err != nil {
		return store.CampaignWindow{}, err
	}
	claim := store.Claim{
		Window: store.CampaignWindow{ID: ids.New(d.Now()), CampaignID: p.ID, Payload: string(payload)},
		Start:  p.promise(), Until: d.Now().Add(replyPeriod),
	}
	for id := range w.turns {
		claim.Recipients = append(claim.Recipients, id)
	}
	claim.Change = func(c *store.Campaign, recipients []store.Recipient) error {
		if !unchanged(*c, p.Campaign) || len(recipients) != len(w.turns) {
			return errOutdated
		}
		for i, r := range recipients {
			turn := w.turns[r.ID]
			if r.Status != message.Pending || turn.Status == store.RecipientQueued && turn.Attempts != r.Attempts+1 {
				return errOutdated
			}
			recipients[i] = turn
		}
		return nil
	}
	return claim.Window, d.Store.ClaimRecipients(ctx, claim)
}

// relay finishes a window that a failure left in the outbox. Redis ignores it if it has had it.
func (d *dispatcher) relay(ctx context.Context, stored store.CampaignWindow) error {
	var envelopes []envelope
	if err := json.Unmarshal([]byte(stored.Payload), &envelopes); err != nil {
		return err
	}
	if err := d.emit(ctx, stored.ID, envelopes); err != nil {
		return err
	}
	return d.Store.FinishCampaignWindow(ctx, stored)
}
