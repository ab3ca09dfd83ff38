package orchestrator

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// A status can overtake its message's row, or the answer that gives the row
// its provider id. It then waits, doubling from firstWait to longestWait.
const (
	firstWait   = 100 * time.Millisecond
	longestWait = time.Minute
	// waitsForOurs come to about an hour, and waitsForOthers to under a minute.
	waitsForOurs   = 70
	waitsForOthers = 9
	// After waitsBeforeDoubt, it is worth asking whether the message has been erased.
	waitsBeforeDoubt = 2
)

func (o Orchestrator) advance(ctx context.Context, batch []choreo.Delivery[event.Status]) ([]choreo.Outcome, error) {
	// Only WhatsApp reports on each message. The others name the latest.
	cumulative := map[string]bool{}
	for _, channel := range o.Channels.Channels() {
		cumulative[channel.Name] = channel.Type != resource.ChannelWhatsApp
	}
	news := make([]store.Progress, len(batch))
	for i, d := range batch {
		s := d.Event
		if s.MessageID != "" && d.Waits > waitsForOurs {
			return nil, choreo.Permanent(fmt.Errorf("a status came for message %s, which was never stored", s.MessageID))
		}
		news[i] = store.Progress{
			MessageID: s.MessageID, Channel: s.Channel, ProviderID: s.ProviderID,
			Status: s.Status, At: s.At, Failure: s.Failure, Pricing: s.Pricing, Resent: s.Resent, Sensitive: s.Sensitive, Seq: d.Seq,
			Covers: (s.Status == message.Delivered || s.Status == message.Read) && cumulative[s.Channel], Journey: journeyOf(s),
		}
	}
	found, err := o.Store.Advance(ctx, news)
	if err != nil {
		return nil, err
	}
	var overdue []string
	for i, d := range batch {
		if !found[i] && d.Event.MessageID != "" && d.Waits >= waitsBeforeDoubt {
			overdue = append(overdue, d.Event.MessageID)
		}
	}
	erased, err := o.Store.ErasedMessages(ctx, overdue)
	if err != nil {
		return nil, err
	}
	outcomes := make([]choreo.Outcome, len(batch))
	for i, d := range batch {
		found[i] = found[i] || slices.Contains(erased, d.Event.MessageID)
		// In the end, a status without our id is about a message that another program sent from this number.
		if !found[i] && (d.Event.MessageID != "" || d.Waits < waitsForOthers) {
			outcomes[i].Wait = choreo.Backoff(firstWait, longestWait, d.Waits)
		}
	}
	return outcomes, nil
}

// journeyOf is what a status adds to the journey of an outbound message.
func journeyOf(s event.Status) (journey message.Journey) {
	if s.BegunMS != 0 {
		journey = journey.With(message.Milestone{What: message.Begun, At: time.UnixMilli(s.BegunMS)})
	}
	if b := s.Setback; b != nil {
		return journey.With(message.Milestone{What: b.Kind, At: s.At, WaitMS: b.WaitMS, Failure: message.Failure{Code: b.Code}})
	}
	if s.Status.Rank() < message.Accepted.Rank() {
		return journey
	}
	reached := message.Milestone{What: string(s.Status), At: s.At, Failure: *cmp.Or(s.Failure, &message.Failure{})}
	if s.HeardMS != 0 {
		reached.HeardAt = time.UnixMilli(s.HeardMS)
	}
	return journey.With(reached)
}
