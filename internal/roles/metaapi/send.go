package metaapi

import (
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
)

type delivery = choreo.Delivery[event.Outgoing]

// tries is a message's progress. Meta has no idempotency key, so each try is
// noted as in doubt before it is made, and stays so unless Meta answers.
type tries struct {
	// Paused is set once the message's pause has begun.
	Paused bool `json:"paused,omitempty"`
	// Made counts the tries that reached Meta or may have.
	Made    int  `json:"made,omitempty"`
	InDoubt bool `json:"inDoubt,omitempty"`
	// DoubtSince is when the wait for Meta's word began.
	DoubtSince time.Time `json:"doubtSince,omitzero"`

	Refused     int `json:"refused,omitempty"`
	Unexplained int `json:"unexplained,omitempty"`
}

func (t tries) encode() []byte {
	encoded, _ := json.Marshal(t) // only numbers and a time of today
	return encoded
}

func (g *Gateway) send(ctx context.Context, d delivery) (choreo.Outcome, error) {
	var t tries
	if len(d.Progress) > 0 {
		if err := json.Unmarshal(d.Progress, &t); err != nil {
			return choreo.Outcome{}, choreo.Permanent(err)
		}
	}
	if d.Signal != "" {
		return g.accepted(d, t, d.Signal), nil
	}
	if wait, waiting := g.awaitWord(t); waiting {
		return wait, nil
	}
	if failure := g.obstacle(d); failure != nil {
		return g.failed(d, failure), nil
	}
	channel, err := g.Channels.Channel(ctx, d.Event.Channel)
	if err != nil {
		return choreo.Outcome{}, err
	}
	if pause := g.pause(ctx, channel, d.Event, &t); pause > 0 {
		return choreo.Outcome{Wait: pause, Progress: t.encode()}, nil
	}

	t.Made, t.InDoubt, t.DoubtSince = t.Made+1, true, time.Time{}
	gate := choreo.Gate{Name: channel.PhoneNumberID, PerSecond: channel.MessagesPerSecond}
	if err := d.Checkpoint(choreo.Outcome{Through: &gate, Progress: t.encode(), AwaitSignal: true}); err != nil {
		return choreo.Outcome{}, err
	}
	var answer struct{ Messages []struct{ ID string } }
	err = g.graph.Post(ctx, channel.PhoneNumberID+"/messages", channel.AccessToken.Reveal(), render(d.ID, d.Event), &answer)
	if err == nil && len(answer.Messages) == 0 {
		err = fmt.Errorf("%w: it names no message", meta.ErrInDoubt)
	}
	if err == nil {
		return g.accepted(d, t, answer.Messages[0].ID), nil
	}

	log := g.Log.With(zap.String("channel", channel.Name), zap.String("message", d.ID), zap.Error(err))
	if errors.Is(err, meta.ErrInDoubt) {
		log.Warn("a send is in doubt; waiting for its status")
		wait, _ := g.awaitWord(t)
		return wait, nil
	}
	t.Made, t.InDoubt = t.Made-1, false
	cure := remedyFor(err, &t)
	if refusal, refused := errors.AsType[*meta.Refusal](err); refused && cure.retry == 0 {
		log.Warn("Meta refused a message", zap.Int("code", refusal.Code))
		return g.failed(d, failureOf(refusal)), nil
	}
	outcome := choreo.Outcome{Wait: cure.retry, Progress: t.encode()}
	if cure.shut > 0 {
		outcome.Shut = &choreo.Closure{Gate: gate.Name, For: cure.shut}
	}
	if cure.alarm != "" {
		log.Error("the channel is paused and its messages wait: " + cure.alarm)
	} else {
		log.Warn("a send will be tried again", zap.Duration("after", cure.retry))
	}
	return outcome, nil
}

// awaitWord keeps a send in doubt waiting for a status. Only time in which the
// webhook could have received one counts, and each further doubt waits longer.
func (g *Gateway) awaitWord(t tries) (choreo.Outcome, bool) {
	if !t.InDoubt {
		return choreo.Outcome{}, false
	}
	now := g.Now()
	if t.DoubtSince.IsZero() {
		t.DoubtSince = now
	}
	waited := min(now.Sub(t.DoubtSince), now.Sub(g.started), now.Sub(g.Bus.HealthySince()))
	left := choreo.Backoff(g.ResendAfter, 6*g.ResendAfter, t.Made-2) - waited
	return choreo.Outcome{Wait: left, Progress: t.encode()}, left > 0
}

// obstacle says why a message must not be sent any more, if so.
func (g *Gateway) obstacle(d delivery) *message.Failure {
	if d.Overruled {
		return &message.Failure{Reason: "not sent: a person took the conversation over first"}
	}
	if d.Event.Content.Template != nil {
		return nil
	}
	now := g.Now()
	if now.Sub(d.Event.LastInboundAt) >= message.Window && now.Sub(d.Session.LastInboundAt) >= message.Window {
		return &message.Failure{Code: codeWindow, Reason: "not sent: more than 24 hours have passed since the customer's last message"}
	}
	return nil
}

func (g *Gateway) accepted(d delivery, t tries, providerID string) choreo.Outcome {
	return g.report(d, event.Status{Status: message.Accepted, ProviderID: providerID, Resent: t.Made > 1})
}

func (g *Gateway) failed(d delivery, failure *message.Failure) choreo.Outcome {
	return g.report(d, event.Status{Status: message.Failed, Failure: failure})
}

// abandon shows on the message that it became a dead letter.
func (g *Gateway) abandon(d delivery, cause error) []choreo.Output {
	return g.failed(d, &message.Failure{Reason: "given up: " + cause.Error()}).Emit
}

func (g *Gateway) report(d delivery, status event.Status) choreo.Outcome {
	status.MessageID, status.Channel, status.At = d.ID, d.Event.Channel, g.Now().UTC()
	return choreo.Outcome{Emit: []choreo.Output{choreo.To(topology.Status, d.ID, status)}}
}
