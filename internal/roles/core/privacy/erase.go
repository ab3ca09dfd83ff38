package privacy

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	// The passes after the first are 1 s, 4 s, 16 s and so on apart, and end a day after it.
	firstPause = time.Second
	lastPass   = 9

	passTimeout  = 10 * time.Minute
	redisTimeout = 30 * time.Second
	duePage      = 20
)

// ErasureState says how far an erasure has got. The contact, its chats and its tickets are gone in any case.
type ErasureState struct {
	Complete bool `json:"complete" doc:"If false, the rest follows by itself, as soon as the database and Redis allow."`
}

func (p Privacy) erase(ctx context.Context, path *contactPath) (ErasureState, error) {
	contact, _, err := p.Store.VisibleContact(ctx, store.Sight{}, path.ID)
	if err != nil {
		return ErasureState{}, err
	}
	audit := store.AuditEntry{Actor: rest.CallerOf(ctx).Actor(), Action: "erasePerson", Target: "/contacts/" + contact.ID, Address: rest.ExchangeOf(ctx).Address}
	e, err := p.Store.AcceptErasure(ctx, contact.ID, audit, p.Now().Add(firstPause))
	if err != nil {
		return ErasureState{}, err
	}
	if err = p.pass(ctx, e); err != nil {
		p.Log.Warn("an erasure is unfinished; will keep trying", telemetry.IDs(ctx), zap.Error(err))
	}
	p.Desk.Erased(ctx, e.OpenTickets)
	return ErasureState{Complete: err == nil}, nil
}

// pass begins with Redis, so that less is still on its way to SQL. It is harmless to repeat.
func (p Privacy) pass(ctx context.Context, e store.Erasure) error {
	bounded, cancel := context.WithTimeout(ctx, redisTimeout)
	defer cancel()
	replies, err := p.Bus.Forget(bounded, choreo.Somebody{
		SessionIDs: e.Person.SessionIDs, Senders: e.Person.Senders(), Until: e.RequestedAt, Mentions: e.Person.Mentions(),
	})
	if err = errors.Join(err, p.Store.ErasePerson(ctx, e.Person, replies)); err != nil {
		return err
	}
	var next time.Time
	// Inactive contacts, whose erasure names only chats, have no work in flight.
	if e.Passes < lastPass && len(e.Person.ContactIDs) > 0 {
		next = p.Now().Add(firstPause << (2 * e.Passes))
	}
	return p.Store.FinishPass(ctx, e, next)
}

// FinishErasures makes the passes that fall due, until ctx ends.
func (p Privacy) FinishErasures(ctx context.Context) {
	p.every(ctx, firstPause, "an erasure is unfinished; will keep trying", p.passDue)
}

func (p Privacy) passDue(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, passTimeout)
	defer cancel()
	due, err := p.Store.DueErasures(ctx, duePage)
	for _, e := range due {
		err = errors.Join(err, p.pass(ctx, e))
	}
	return err
}

// every runs work now and at intervals, and logs the first failure of each run of them.
func (p Privacy) every(ctx context.Context, interval time.Duration, complaint string, work func(context.Context) error) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for failing := false; ; {
		err := work(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			p.Log.Warn(complaint, zap.Error(err))
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
