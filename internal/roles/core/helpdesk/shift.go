package helpdesk

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

// sqlTimeout is when a silent database counts as away.
const sqlTimeout = 20 * time.Second

// A shift is one transaction on tickets.
type shift struct {
	*Helpdesk
	tx  *store.Desk
	now time.Time
	// actor names who asked for it, and is empty if the desk acts by itself.
	actor string
	// trace gives the traceparent for errands.
	trace func() string

	// unsettled is set once capacity or a line has changed, so that tickets may be given out.
	unsettled bool
	// joined are the tickets that have just entered a line.
	joined   []string
	enqueued bool
	news     []news
}

// transact runs work, gives out what tickets it can, commits, and tells the consoles.
func (h *Helpdesk) transact(ctx context.Context, actor string, work func(*shift) error) error {
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	s := &shift{Helpdesk: h, actor: actor, trace: func() string { return telemetry.Traceparent(ctx) }}
	err := h.Store.AtDesk(ctx, func(tx *store.Desk) error {
		s.tx, s.now = tx, h.Now().UTC().Truncate(time.Millisecond)
		if err := work(s); err != nil {
			return err
		}
		if s.actor = ""; s.unsettled {
			s.distribute()
		}
		for _, id := range s.joined {
			s.welcome(tx.Ticket(id))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if s.enqueued {
		h.wakeRelay()
	}
	h.announce(context.WithoutCancel(ctx), s.news)
	return nil
}

// save stores a ticket, with the time at which the desk must next look at it.
func (s *shift) save(t *store.Ticket, liveEvent string) {
	t.DueAt = nextDeadline(t, s.queue(t.Queue))
	s.tx.Save(t)
	s.tell(t, liveEvent)
}

// The kinds of event in a ticket's history. After "ticket.", each is also the type of an outgoing webhook.
const (
	eventOpened      = "opened"
	eventAssigned    = "assigned"
	eventRequeued    = "requeued"
	eventTransferred = "transferred"
	eventHeld        = "held"
	eventResumed     = "resumed"
	eventNote        = "note"
	eventBreached    = "breached"
	eventClosed      = "closed"
	eventRated       = "rated"
)

// record saves a ticket, and adds what happened to its history.
func (s *shift) record(t *store.Ticket, e store.TicketEvent) {
	s.save(t, liveEventOf(e.Kind, t))
	e.ID, e.TicketID, e.ChatID, e.Queue, e.Actor = cmp.Or(e.ID, ids.New(s.now)), t.ID, t.ChatID, cmp.Or(e.Queue, t.Queue), s.actor
	s.tx.Record(e)
	for _, webhook := range s.Catalog.Webhooks() {
		if eventType := "ticket." + e.Kind; webhook.Wants(eventType) {
			data, _ := json.Marshal(struct { // only text, numbers and times of today
				Ticket Ticket      `json:"ticket"`
				Event  TicketEvent `json:"event"`
			}{s.present(s.tx.View(t.ID), store.Sight{}), presentEvent(e, s.now)})
			happening := &event.Happening{Webhook: webhook.Name, Type: eventType, Data: data}
			s.enqueue(t, store.Errand{Notice: &event.Notification{Happening: happening, At: s.now}})
		}
	}
}

func (s *shift) enqueue(t *store.Ticket, errand store.Errand) {
	errand.ID, errand.TicketID, errand.ChatID = cmp.Or(errand.ID, ids.New(s.now)), t.ID, t.ChatID
	errand.Trace = s.trace()
	s.tx.Enqueue(errand)
	s.enqueued = true
}
