package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/goccy/go-json"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
)

// SendGroup is the consumer group of both gateways, each on its own stream.
const SendGroup = "send"

// courtesyTimeout bounds how long a read receipt or a typing indicator can delay its message.
const courtesyTimeout = 2 * time.Second

// Sender sends a stream's messages, in order and at the channel's rate.
type Sender struct {
	Provider Provider
	Channel  func(ctx context.Context, name string) (*resource.Channel, error)
	// HealthySince is since when this process's webhook could have heard Meta's word.
	HealthySince func() time.Time
	// ResendAfter is how long a send in doubt waits for that word.
	ResendAfter time.Duration
	Log         *zap.Logger
	Now         func() time.Time

	started time.Time
}

// Worker consumes the stream.
func (s Sender) Worker(stream topology.Stream[event.Outgoing]) choreo.Worker {
	s.started = s.Now()
	return choreo.Consumer[event.Outgoing]{Stream: stream, Group: SendGroup, Each: s.send, OnDead: s.abandon, Timeout: 10 * time.Minute}
}

func (s *Sender) send(ctx context.Context, d Delivery) (choreo.Outcome, error) {
	var t Tries
	if len(d.Progress) > 0 {
		if err := json.Unmarshal(d.Progress, &t); err != nil {
			return choreo.Outcome{}, choreo.Permanent(err)
		}
	}
	if d.Signal != "" {
		if providerID := s.Provider.Word(d, t); providerID != "" {
			return s.accepted(d, t, providerID), nil
		}
	}
	if wait, waiting := s.awaitWord(t); waiting {
		return wait, nil
	}
	switch expiry := d.Event.ExpiresAt; {
	case d.Overruled:
		return s.failed(d, &message.Failure{Reason: "not sent: a person took the conversation over first"}), nil
	case !expiry.IsZero() && !s.Now().Before(expiry):
		return s.failed(d, &message.Failure{Reason: "not sent: it expired before it could leave"}), nil
	}
	channel, err := s.Channel(ctx, d.Event.Channel)
	if err != nil {
		return choreo.Outcome{}, err
	}
	call, err := s.Provider.Prepare(ctx, channel, d, &t)
	if err != nil {
		return s.refused(d, t, choreo.Gate{Name: channel.Account()}, err)
	}
	if pause := s.pause(ctx, channel, d.Event, &t); pause > 0 {
		return choreo.Outcome{Wait: pause, Progress: t.encode()}, nil
	}

	t.Made, t.InDoubt, t.DoubtSince, t.BegunMS = t.Made+1, true, time.Time{}, cmp.Or(t.BegunMS, s.Now().UnixMilli())
	if err := d.Checkpoint(choreo.Outcome{Through: &call.Gate, Progress: t.encode(), AwaitSignal: true, SignalName: call.SignalName}); err != nil {
		return choreo.Outcome{}, err
	}
	providerID, err := call.Make(ctx)
	if err == nil && providerID == "" {
		err = fmt.Errorf("%w: it names no message", meta.ErrInDoubt)
	}
	switch {
	case err == nil:
		return s.accepted(d, t, providerID), nil
	case errors.Is(err, meta.ErrInDoubt):
		s.logger(d, err).Warn("a send is in doubt; waiting for Meta's word")
		wait, _ := s.awaitWord(t)
		return wait, nil
	}
	t.Made, t.InDoubt = t.Made-1, false
	return s.refused(d, t, call.Gate, err)
}

// refused deals with an error after which the message has surely not been sent.
func (s *Sender) refused(d Delivery, t Tries, gate choreo.Gate, err error) (choreo.Outcome, error) {
	if failed, ok := errors.AsType[*Failed](err); ok {
		return s.failed(d, &failed.Failure), nil
	}
	log, cure := s.logger(d, err), Outage(&t)
	if refusal, ok := errors.AsType[*meta.Refusal](err); ok {
		if cure = s.Provider.Remedy(refusal, &t); cure.Retry == 0 {
			log.Warn("Meta refused a message", zap.Int("code", refusal.Code))
			return s.failed(d, &message.Failure{Code: refusal.Code, Reason: cmp.Or(cure.Reason, refusal.Error())}), nil
		}
	} else if !errors.Is(err, meta.ErrUnreachable) && !errors.Is(err, meta.ErrInDoubt) {
		return choreo.Outcome{}, err
	}
	t.Refused++
	outcome := choreo.Outcome{Wait: cure.Retry}
	if cure.Shut > 0 {
		outcome.Shut = &choreo.Closure{Gate: gate.Name, For: cure.Shut}
	}
	if cure.Alarm == "" {
		log.Warn("a send will be tried again", zap.Duration("after", cure.Retry))
	} else if log.Error("the channel is paused and its messages wait: " + cure.Alarm); !t.Alarmed {
		t.Alarmed, outcome.Emit = true, []choreo.Output{s.alert(d, event.Alert{Message: "The channel is paused and its messages wait: " + cure.Alarm})}
	}
	outcome.Progress = t.encode()
	return outcome, nil
}

// pause shows the courtesies that are asked for, and returns how long to hold the message. It does so once.
func (s *Sender) pause(ctx context.Context, channel *resource.Channel, out event.Outgoing, t *Tries) time.Duration {
	if t.Paused || out.Content.PauseMS <= 0 && !out.Content.Typing && !channel.ReadReceipts {
		return 0
	}
	t.Paused = true
	if out.Content.Typing || channel.ReadReceipts {
		ctx, cancel := context.WithTimeout(ctx, courtesyTimeout)
		defer cancel()
		if err := s.Provider.Acknowledge(ctx, channel, out, out.Content.Typing); err != nil {
			s.Log.Info("the read receipt or typing indicator was not shown", zap.String("channel", channel.Name), zap.Error(err))
		}
	}
	return time.Duration(min(out.Content.PauseMS, message.Window.Milliseconds())) * time.Millisecond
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

func (s *Sender) logger(d Delivery, err error) *zap.Logger {
	return s.Log.With(zap.String("channel", d.Event.Channel), zap.String("message", d.ID), zap.Error(err))
}

func (s *Sender) alert(d Delivery, alert event.Alert) choreo.Output {
	alert.Key, alert.Channel = "paused/"+d.Event.Channel, d.Event.Channel
	return choreo.To(topology.Notifications, alert.Key, event.Notification{Alert: &alert, At: s.Now().UTC()})
}

func (s *Sender) accepted(d Delivery, t Tries, providerID string) choreo.Outcome {
	outcome := s.report(d, event.Status{Status: message.Accepted, ProviderID: providerID, Resent: t.Made > 1})
	if t.Alarmed {
		outcome.Emit = append(outcome.Emit, s.alert(d, event.Alert{Resolved: true}))
	}
	return outcome
}

func (s *Sender) failed(d Delivery, failure *message.Failure) choreo.Outcome {
	return s.report(d, event.Status{Status: message.Failed, Failure: failure})
}

// abandon shows on the message that it became a dead letter.
func (s *Sender) abandon(d Delivery, cause error) []choreo.Output {
	return s.failed(d, &message.Failure{Reason: "given up: " + cause.Error()}).Emit
}

func (s *Sender) report(d Delivery, status event.Status) choreo.Outcome {
	status.MessageID, status.Channel, status.At = d.ID, d.Event.Channel, s.Now().UTC()
	return choreo.Outcome{Emit: []choreo.Output{choreo.To(topology.Status, d.ID, status)}}
}

// WindowOpen reports whether the customer wrote recently enough for a message that may go within the given time.
func WindowOpen(d Delivery, window time.Duration, now time.Time) bool {
	return now.Sub(d.Event.LastInboundAt) < window || now.Sub(d.Session.LastInboundAt) < window
}
