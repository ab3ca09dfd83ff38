package telemetry

import (
	"context"
	"time"
)

// TurnTaken notes that the flow or an agent, as mode says, has dealt with a message that a gateway accepted at the given time.
func TurnTaken(ctx context.Context, mode string, accepted time.Time) {
	if t := telemetryOf(ctx); t != nil && !accepted.IsZero() {
		t.metrics.turnSeconds.of(mode).Observe(max(t.now().Sub(accepted), 0).Seconds())
	}
}

// SendError is why a try at sending a message came to nothing.
type SendError uint8

// The message is tried again after the first four, and given up after the rest.
const (
	// Unreachable means that Meta did not get the request.
	Unreachable SendError = iota
	// InDoubt means that Meta gave no usable answer.
	InDoubt
	// Deferred means that Meta refused for now, as at a rate limit.
	Deferred
	// Paused means that Meta will refuse the whole channel until a person acts.
	Paused
	// Refused means that Meta refused the message for good.
	Refused
	// Withheld means that flowai saw that it must not or cannot go, as outside the reply window.
	Withheld
	Expired
	// Undelivered means that Meta took the message, and then reported it as failed.
	Undelivered

	sendErrors
)

func (e SendError) String() string {
	return [sendErrors]string{"unreachable", "in_doubt", "deferred", "paused", "refused", "withheld", "expired", "undelivered"}[e]
}

// Sent counts a message that has left on a channel.
func Sent(ctx context.Context, channel string) {
	if t := telemetryOf(ctx); t != nil {
		t.metrics.channels.of(channel).sent.Inc()
	}
}

// SendFailed counts a try that came to nothing.
func SendFailed(ctx context.Context, channel string, why SendError) {
	if t := telemetryOf(ctx); t != nil {
		t.metrics.channels.of(channel).errors[why].Inc()
	}
}
