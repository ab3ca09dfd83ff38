package gateway

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/telemetry"
)

// Delivery is a message to send.
type Delivery = choreo.Delivery[event.Outgoing]

// Provider is what differs between Meta's services.
type Provider interface {
	// Prepare does all that is harmless to repeat before a send. An error from a
	// call to Meta is treated as a refused send, a *Failed ends the message, a
	// *Later makes it wait, and any other is the handler's.
	Prepare(ctx context.Context, channel *resource.Channel, d Delivery, tries *Tries) (Call, error)
	// Acknowledge marks the customer's message as read, and shows the business as typing if asked.
	Acknowledge(ctx context.Context, channel *resource.Channel, out event.Outgoing, typing bool) error
	// Word reads the signal that came for a send in doubt. It returns the
	// provider's id of the message, or "" if the signal is not about that send.
	Word(d Delivery, tries Tries) string
	// Remedy says what to do about a refusal. tries.Refused counts the earlier ones.
	Remedy(refusal *meta.Refusal, tries *Tries) Remedy
}

// Call is one send.
type Call struct {
	Gate choreo.Gate
	// SignalName is that under which the webhook signals Meta's word, if not the message's id.
	SignalName string
	// Make returns the provider's id of the message.
	Make func(ctx context.Context) (string, error)
}

// observed makes the call, in a span.
func (c Call) observed(ctx context.Context, channel string) (string, error) {
	ctx, observed := telemetry.StartCall(ctx, telemetry.Send, channel)
	providerID, err := c.Make(ctx)
	if err == nil && providerID == "" {
		err = fmt.Errorf("%w: it names no message", meta.ErrInDoubt)
	}
	if refusal, ok := errors.AsType[*meta.Refusal](err); ok {
		observed.Note("flowai.meta.code", refusal.Code)
	}
	observed.End(err == nil)
	return providerID, err
}

// Failed is the end of a message that must not be sent.
type Failed struct{ message.Failure }

func (f *Failed) Error() string { return f.Reason }

// Later holds a message that lacks something which is on its way.
type Later struct{ After time.Duration }

func (l *Later) Error() string { return "not ready; to be tried again after " + l.After.String() }

// Scope is which channels share a limit of Meta's.
type Scope int

// The scopes, from the narrowest.
const (
	ScopeChannel Scope = iota
	// ScopeBusinessAccount is the numbers of one WhatsApp Business Account.
	ScopeBusinessAccount
	// ScopeApp is the channels with one app secret.
	ScopeApp
)

func (s Scope) joins(a, b *resource.Channel) bool {
	return a.Type == b.Type && (s == ScopeBusinessAccount && a.WabaID == b.WabaID || s == ScopeApp && a.AppSecret == b.AppSecret)
}

// Remedy is what to do about a send that Meta surely did not take.
type Remedy struct {
	// Retry is the wait before this message goes again. Zero gives it up.
	Retry time.Duration
	// Reason, for a message that is given up, replaces Meta's words.
	Reason string
	// Shut is how long the channel, and any other in Scope, sends nothing.
	Shut  time.Duration
	Scope Scope
	// Alarm, if set, tells the operator of a cause that will not pass by itself.
	Alarm string
}

// Outage is the remedy while Meta is away. The channel is shut only briefly, lest one unlucky message hold the others for long.
func Outage(tries *Tries) Remedy {
	return Remedy{Retry: choreo.Backoff(time.Second, 30*time.Second, tries.Refused), Shut: time.Second}
}

// Pause holds all of a channel's messages for a period.
func Pause(period time.Duration, alarm string) Remedy {
	return Remedy{Retry: period, Shut: period, Alarm: alarm}
}

// maxUnexplained bounds the tries on an error that may be the message's own fault.
const maxUnexplained = 8

// RetryBounded tries again a few times, and then gives up.
func RetryBounded(tries *Tries) Remedy {
	if tries.Unexplained++; tries.Unexplained < maxUnexplained {
		return Remedy{Retry: Outage(tries).Retry}
	}
	return Remedy{}
}

// Tries is a message's progress. Meta has no idempotency key, so each try is
// noted as in doubt before it is made, and stays so unless Meta answers.
type Tries struct {
	// Paused is set once the message's pause has begun.
	Paused bool `json:"paused,omitempty"`
	// Made counts the tries that reached Meta or may have.
	Made    int  `json:"made,omitempty"`
	InDoubt bool `json:"inDoubt,omitempty"`
	// BegunMS is the time of the first try, in milliseconds since 1970.
	BegunMS int64 `json:"begunMs,omitempty"`
	// DoubtSince is when the wait for Meta's word began.
	DoubtSince time.Time `json:"doubtSince,omitzero"`

	Refused     int  `json:"refused,omitempty"`
	Unexplained int  `json:"unexplained,omitempty"`
	Alarmed     bool `json:"alarmed,omitempty"`
	// Prepared is the provider's own, such as the id of an uploaded file.
	Prepared string `json:"prepared,omitempty"`

	// AcceptedAt is set on a message that Meta has taken, and that holds its chat
	// until it arrives. HeardAt is when Meta's first word of it was seen.
	AcceptedAt time.Time `json:"acceptedAt,omitzero"`
	HeardAt    time.Time `json:"heardAt,omitzero"`
}

func (t Tries) encode() []byte {
	encoded, _ := json.Marshal(t) // only text, numbers and a time of today
	return encoded
}
