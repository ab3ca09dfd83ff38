package gateway

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/goccy/go-json"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/herald"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/telemetry"
)

// SendGroup is the consumer group of both gateways, each on its own stream.
const SendGroup = "send"

// Sender sends a stream's messages, in order and at the channel's rate.
type Sender struct {
	Provider Provider
	Channel  func(ctx context.Context, name string) (*resource.Channel, error)
	// Channels, if set, lists the channels to which a [Remedy] of a wider [Scope] may extend.
	Channels func() []*resource.Channel
	// Transit, if set, keeps a chat's next message from overtaking a slow one.
	Transit Transit
	Herald  herald.Herald
	// HealthySince is since when this process's webhook could have heard Meta's word.
	HealthySince func() time.Time
	// ResendAfter is how long a send in doubt waits for that word.
	ResendAfter time.Duration
	Log         *zap.Logger
	Now         func() time.Time

	started  time.Time
	activity *activity
	receipts *receipts
}

// Worker consumes the stream.
func (s Sender) Worker(stream topology.Stream[event.Outgoing]) choreo.Worker {
	s.start()
	return choreo.Consumer[event.Outgoing]{
		Stream: stream, Group: SendGroup, OnDead: s.abandon, Timeout: 10 * time.Minute,
		Each: func(ctx context.Context, d Delivery) (choreo.Outcome, error) { return s.send(ctx, d, d.Checkpoint) },
	}
}

func (s *Sender) start() { s.started, s.activity, s.receipts = s.Now(), &activity{}, &receipts{} }

// A run is one look at a message.
type run struct {
	*Sender
	d          Delivery
	tries      Tries
	began      time.Time
	checkpoint func(choreo.Outcome) error
}

func (s *Sender) send(ctx context.Context, d Delivery, checkpoint func(choreo.Outcome) error) (choreo.Outcome, error) {
	r := run{Sender: s, d: d, began: s.Now(), checkpoint: checkpoint}
	if len(d.Progress) > 0 {
		if err := json.Unmarshal(d.Progress, &r.tries); err != nil {
			return choreo.Outcome{}, choreo.Permanent(err)
		}
	}
	if !r.tries.AcceptedAt.IsZero() {
		return r.awaitArrival(ctx), nil
	}
	if d.Signal != "" {
		if providerID := s.Provider.Word(d, r.tries); providerID != "" {
			r.began = time.UnixMilli(r.tries.BegunMS)
			return r.accepted(ctx, providerID), nil
		}
	}
	if wait, waiting := s.awaitWord(r.tries); waiting {
		if r.tries.DoubtSince.IsZero() { // the process that made the try did not live to say so
			wait.Emit = r.setback(message.Setback{Kind: message.InDoubt}, wait)
		}
		return wait, nil
	}
	return r.try(ctx)
}

func (r *run) try(ctx context.Context) (choreo.Outcome, error) {
	if outcome, stale := r.stale(ctx); stale {
		return outcome, nil
	}
	channel, err := r.Channel(ctx, r.d.Event.Channel)
	if err != nil {
		return choreo.Outcome{}, err
	}
	call, err := r.prepare(ctx, channel)
	if err != nil {
		return r.refused(ctx, channel, channel.Account(), err)
	}
	if pause := r.pause(ctx, channel); pause > 0 {
		return r.wait(pause), nil
	}
	// An upload can take minutes.
	if outcome, stale := r.stale(ctx); stale {
		return outcome, nil
	}

	t := &r.tries
	t.Made, t.InDoubt, t.DoubtSince, t.BegunMS = t.Made+1, true, time.Time{}, cmp.Or(t.BegunMS, r.Now().UnixMilli())
	if err := r.checkpoint(choreo.Outcome{Through: &call.Gate, Progress: t.encode(), AwaitSignal: true, SignalName: call.SignalName}); err != nil {
		return choreo.Outcome{}, err
	}
	providerID, err := call.observed(ctx, channel.Name)
	switch {
	case err == nil:
		return r.accepted(ctx, providerID), nil
	case errors.Is(err, meta.ErrInDoubt):
		telemetry.SendFailed(ctx, channel.Name, telemetry.InDoubt)
		r.logger(err).Warn("a send is in doubt; waiting for Meta's word")
		wait, _ := r.awaitWord(*t)
		wait.Emit = r.setback(message.Setback{Kind: message.InDoubt}, wait)
		return wait, nil
	}
	t.Made, t.InDoubt = t.Made-1, false
	return r.refused(ctx, channel, call.Gate.Name, err)
}

// prepare saves what the provider has prepared at once: a checkpoint that must queue at the gate saves nothing.
func (r *run) prepare(ctx context.Context, channel *resource.Channel) (Call, error) {
	before := r.tries.Prepared
	call, err := r.Provider.Prepare(ctx, channel, r.d, &r.tries)
	if err == nil && r.tries.Prepared != before {
		err = r.checkpoint(choreo.Outcome{Progress: r.tries.encode()})
	}
	return call, err
}

// stale fails a message that is no longer worth sending.
func (r *run) stale(ctx context.Context) (choreo.Outcome, bool) {
	var cause string
	switch expiry := r.d.Event.ExpiresAt; {
	case r.d.Event.Restored:
		return r.failed(&message.Failure{Reason: message.MayHaveLeft}), true
	case r.d.Overruled:
		cause = "a person took the conversation over first"
	case !expiry.IsZero() && !r.Now().Before(expiry):
		cause = "it expired before it could leave"
		telemetry.SendFailed(ctx, r.d.Event.Channel, telemetry.Expired)
	default:
		return choreo.Outcome{}, false
	}
	if r.tries.Made > 0 {
		return r.failed(&message.Failure{Reason: "never confirmed by Meta, and not sent again: " + cause}), true
	}
	return r.failed(&message.Failure{Reason: message.NotSent + cause}), true
}

// wait holds the message, but not past its expiry, so that it fails on time and frees its chat.
func (r *run) wait(period time.Duration) choreo.Outcome {
	if expiry := r.d.Event.ExpiresAt; !expiry.IsZero() {
		period = min(period, max(expiry.Sub(r.Now()), time.Millisecond))
	}
	return choreo.Outcome{Wait: period, Progress: r.tries.encode()}
}

// awaitWord keeps a send in doubt waiting. Only time in which the webhook could
// have heard of it counts, and each further doubt waits longer.
func (s *Sender) awaitWord(t Tries) (choreo.Outcome, bool) {
	if !t.InDoubt {
		return choreo.Outcome{}, false
	}
	now := s.Now()
	if t.DoubtSince.IsZero() {
		t.DoubtSince = now
	}
	waited := min(now.Sub(t.DoubtSince), now.Sub(s.started), now.Sub(s.HealthySince()))
	left := choreo.Backoff(s.ResendAfter, 6*s.ResendAfter, t.Made-2) - waited
	return choreo.Outcome{Wait: left, Progress: t.encode()}, left > 0
}

func (r *run) logger(err error) *zap.Logger {
	return r.Log.With(r.d.IDs(), zap.String("channel", r.d.Event.Channel), zap.String("message", r.d.ID), zap.Error(err))
}

func (r *run) accepted(ctx context.Context, providerID string) choreo.Outcome {
	telemetry.Sent(ctx, r.d.Event.Channel)
	var outcome choreo.Outcome
	if r.Transit != nil && r.Transit.Slow(r.d) {
		r.tries.AcceptedAt = r.Now()
		outcome = r.awaitArrival(ctx)
	}
	outcome.Emit = r.report(r.d, event.Status{Status: message.Accepted, ProviderID: providerID, Resent: r.tries.Made > 1, BegunMS: r.tries.BegunMS})
	outcome.Emit = append(outcome.Emit, r.Herald.Sent(r.d, r.Now())...)
	if r.activity.resumed(r.d.Event.Channel, r.began, r.Now()) || r.tries.Alarmed {
		outcome.Emit = append(outcome.Emit, r.alert(event.Alert{Resolved: true}))
	}
	return outcome
}

func (r *run) failed(failure *message.Failure) choreo.Outcome {
	return choreo.Outcome{Emit: r.report(r.d, event.Status{Status: message.Failed, Failure: failure, Resent: r.tries.Made > 1, BegunMS: r.tries.BegunMS})}
}

// setback puts on the message's record why it waits, the first few times.
func (r *run) setback(setback message.Setback, wait choreo.Outcome) []choreo.Output {
	if r.tries.Made+r.tries.Refused > message.MaxSetbacks {
		return nil
	}
	setback.WaitMS = wait.Wait.Milliseconds()
	return r.report(r.d, event.Status{Setback: &setback, BegunMS: r.tries.BegunMS})
}

// abandon shows on the message that it became a dead letter.
func (s *Sender) abandon(d Delivery, cause error) []choreo.Output {
	return s.report(d, event.Status{Status: message.Failed, Failure: &message.Failure{Reason: "given up: " + cause.Error()}})
}

func (s *Sender) report(d Delivery, status event.Status) []choreo.Output {
	status.MessageID, status.Channel, status.At = d.ID, d.Event.Channel, s.Now().UTC()
	return []choreo.Output{choreo.To(topology.Status, d.ID, status)}
}

// WindowOpen reports whether the customer wrote recently enough for a message that may go within the given time.
func WindowOpen(d Delivery, window time.Duration, now time.Time) bool {
	return now.Sub(d.Event.LastInboundAt) < window || now.Sub(d.Session.LastInboundAt) < window
}
