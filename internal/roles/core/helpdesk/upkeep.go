package helpdesk

import (
	"context"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	upkeepInterval = time.Second
	// rematchInterval is how soon a change of a queue or of a user's capacity is acted on. Changes to tickets are at once.
	rematchInterval = 3 * time.Second
	// presenceTimeout allows for browsers, which run a hidden tab's timers once a minute.
	presenceTimeout = 150 * time.Second
	batchSize       = 100
)

// Run relays the outbox and lets deadlines pass, until ctx ends.
func (h *Helpdesk) Run(ctx context.Context) {
	var relaying sync.WaitGroup
	defer relaying.Wait()
	relaying.Go(func() { h.relayLoop(ctx) })

	ticker := time.NewTicker(upkeepInterval)
	defer ticker.Stop()
	u := upkeep{Helpdesk: h, healthySince: h.started}
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		err := u.round(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			h.Log.Warn("the desk's upkeep is failing; waiting for it to recover", zap.Error(err))
		}
		if failing = err != nil; failing {
			u.healthySince = h.Now()
		}
	}
}

type upkeep struct {
	*Helpdesk
	healthySince, matchedAt time.Time
}

func (u *upkeep) round(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	// Nobody is blamed for a silence that this process could not have heard broken.
	now, seenBefore := u.Now(), time.Time{}
	if now.Sub(u.healthySince) > presenceTimeout {
		seenBefore = now.Add(-presenceTimeout)
	}
	agenda, err := u.Store.DeskAgenda(ctx, now, seenBefore)
	if err != nil {
		return err
	}
	if agenda.Unrelayed {
		u.wakeRelay()
	}
	restricted := slices.ContainsFunc(u.Catalog.Queues(), func(q *resource.Queue) bool { return q.Restricted })
	rematch := (agenda.Matchable || restricted) && now.Sub(u.matchedAt) >= rematchInterval
	for more := agenda.Due || rematch; more && err == nil; {
		u.matchedAt = now
		err = u.transact(ctx, "", func(s *shift) error {
			more = s.keepUp(seenBefore)
			return nil
		})
	}
	return err
}

// keepUp reports whether it may have left more to do.
func (s *shift) keepUp(seenBefore time.Time) bool {
	for _, user := range s.tx.Present() {
		if user.Disabled || user.SeenAt.Before(seenBefore) {
			s.setPresence(user.ID, store.Offline, "")
		}
	}
	s.recall()
	due := s.tx.Due(s.now, batchSize)
	for i := range due {
		s.review(&due[i])
	}
	s.unsettled = true
	return len(due) == batchSize
}

func (h *Helpdesk) wakeRelay() {
	select {
	case h.errands <- struct{}{}:
	default:
	}
}

func (h *Helpdesk) relayLoop(ctx context.Context) {
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-h.errands:
		}
		err := h.relay(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			h.Log.Warn("the desk's replies and closings wait in the database", zap.Error(err))
		}
		failing = err != nil
	}
}

// relay runs the errands at the head of the outbox. Each is harmless to repeat,
// and begins only once the one before is done, so processes need not take turns.
func (h *Helpdesk) relay(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	errands, err := h.Store.Errands(ctx, batchSize)
	if err != nil {
		return err
	}
	for _, errand := range errands {
		if err := h.runErrand(telemetry.WithTraceparent(ctx, errand.Trace), errand); err != nil {
			return err
		}
	}
	if len(errands) == batchSize {
		defer h.wakeRelay()
	}
	return h.Store.FinishErrands(ctx, errands)
}

func (h *Helpdesk) runErrand(ctx context.Context, e store.Errand) error {
	if e.Notice != nil {
		return h.Bus.Emit(ctx, e.ID, nil, herald.Notify(e.ChatID, *e.Notice))
	}
	if e.Summary != nil {
		return h.Bus.Emit(ctx, e.ID, nil, choreo.To(topology.Summary, e.ChatID, *e.Summary))
	}
	conversation, err := h.conversation(ctx, e)
	switch {
	case err != nil:
		return err
	case e.Agent != nil:
		return h.Bus.Emit(ctx, e.ID, nil, choreo.To(topology.Agent, conversation.SessionID, *e.Agent))
	case e.Reply != nil:
		return h.Bus.Emit(ctx, e.ID, &conversation, choreo.Reply(conversation.SessionID, *e.Reply))
	case e.TakeOver != nil:
		return h.Bus.TakeOver(ctx, e.ID, conversation, *e.TakeOver)
	}
	return h.Bus.Reclaim(ctx, e.ID, conversation, *e.Release)
}

// conversation is what it takes to reach a ticket's session, even if Redis has lost it.
func (h *Helpdesk) conversation(ctx context.Context, e store.Errand) (c choreo.Conversation, err error) {
	chat, err := h.Store.Chat(ctx, e.ChatID)
	if err != nil {
		return c, err
	}
	t, err := h.Store.Ticket(ctx, e.TicketID)
	if err != nil {
		return c, err
	}
	c = choreo.Conversation{SessionID: topology.SessionID(chat.ChannelType, chat.ID), Chat: chat.Known(), LastInboundAt: chat.LastInboundAt, Mode: t.Mode()}
	if c.LastSeq, err = h.Store.LastSeq(ctx, chat.ID); err != nil {
		return c, err
	}
	c.State, err = h.Store.StateOf(t.ID, t.Snapshot)
	return c, err
}
