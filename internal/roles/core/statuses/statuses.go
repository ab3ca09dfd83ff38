// Package statuses follows stream:status for the desk and for outgoing webhooks.
// It sees about five entries for every turn of every bot, so it works in
// batches, and passes them over while neither of the two is interested.
package statuses

import (
	"context"
	"encoding/json"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/store"
)

const (
	linger = 250 * time.Millisecond
	// headStart is the orchestrator's, which lingers as long over the same entries. With it, few need a second look.
	headStart = 300 * time.Millisecond
	// afterglow covers the statuses of what is said as a ticket closes.
	afterglow = 5 * time.Minute

	firstWait   = 100 * time.Millisecond
	longestWait = time.Minute
	// waitsForOurs come to about an hour, and waitsForOthers to under a minute, like the orchestrator's.
	waitsForOurs   = 70
	waitsForOthers = 9
	// A file is looked for more often, and so for about five minutes.
	longestFileWait = 5 * time.Second
)

// Store finds messages.
type Store interface {
	Standings(ctx context.Context, refs []store.MessageRef) (map[store.MessageRef]*store.Standing, error)
	AnyTicketSince(ctx context.Context, since time.Time) (bool, error)
}

// Desk hears of the messages of tickets.
type Desk interface {
	MessagesChanged(ctx context.Context, messages []*store.Standing) error
}

// Webhooks turns statuses into events for other systems.
type Webhooks interface {
	WantStatuses() bool
	EventsFor(d choreo.Delivery[event.Status], m *store.Standing) []choreo.Output
}

// Follower is the consumer.
type Follower struct {
	Store    Store
	Desk     Desk
	Webhooks Webhooks
	Now      func() time.Time
}

type delivery = choreo.Delivery[event.Status]

// progress is what has been done for an entry that had to wait.
type progress struct {
	Reported bool `json:"reported,omitempty"`
	Shown    bool `json:"shown,omitempty"`
}

// Worker consumes the group core-status.
func (f Follower) Worker() choreo.Worker {
	return choreo.Consumer[event.Status]{
		Stream: topology.Status, Group: "core-status", Batch: f.follow, Concerned: f.concerned,
		Linger: linger, Slots: 4096, Timeout: 30 * time.Second,
	}
}

func (f Follower) follow(ctx context.Context, batch []delivery) ([]choreo.Outcome, error) {
	select {
	case <-time.After(headStart):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	refs := make([]store.MessageRef, len(batch))
	for i, d := range batch {
		if refs[i].ID = d.Event.MessageID; refs[i].ID == "" {
			refs[i].Channel, refs[i].ProviderID = d.Event.Channel, d.Event.ProviderID
		}
	}
	standings, err := f.Store.Standings(ctx, refs)
	if err != nil {
		return nil, err
	}
	outcomes := make([]choreo.Outcome, len(batch))
	var changed []*store.Standing
	for i, d := range batch {
		var show bool
		if outcomes[i], show = f.judge(d, standings[refs[i]]); show {
			changed = append(changed, standings[refs[i]])
		}
	}
	return outcomes, f.Desk.MessagesChanged(ctx, changed)
}

func (f Follower) concerned(ctx context.Context) (bool, error) {
	if f.Webhooks.WantStatuses() {
		return true, nil
	}
	return f.Store.AnyTicketSince(ctx, f.Now().Add(-afterglow))
}

// judge also says whether the desk is to hear of the message now. m is nil if that is not stored.
func (f Follower) judge(d delivery, m *store.Standing) (outcome choreo.Outcome, show bool) {
	if m == nil {
		// One that never comes is the orchestrator's to complain of.
		if d.Waits < waitsForOthers || d.Event.MessageID != "" && d.Waits < waitsForOurs {
			outcome.Wait = choreo.Backoff(firstWait, longestWait, d.Waits)
		}
		return outcome, false
	}
	var done progress
	if len(d.Progress) > 0 {
		_ = json.Unmarshal(d.Progress, &done) // at worst, something is said twice
	}
	if !done.Reported {
		outcome.Emit, done.Reported = f.Webhooks.EventsFor(d, m), true
	}
	switch {
	case m.TicketID == "" || d.Waits >= waitsForOurs:
		return outcome, false
	case m.Status.Rank() < d.Event.Status.Rank():
		// A console that was told now would read the row as it was.
		outcome.Wait = choreo.Backoff(firstWait, longestWait, d.Waits)
	case m.FileStatus == store.FilePending:
		show, done.Shown = !done.Shown, true
		outcome.Wait = choreo.Backoff(firstWait, longestFileWait, d.Waits)
	default:
		return outcome, true
	}
	outcome.Progress, _ = json.Marshal(done) // only booleans
	return outcome, show
}
