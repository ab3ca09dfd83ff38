package gateway

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/telemetry"
)

// refused deals with an error after which the message has surely not been sent.
func (r *run) refused(ctx context.Context, channel *resource.Channel, gate string, err error) (choreo.Outcome, error) {
	if failed, ok := errors.AsType[*Failed](err); ok {
		telemetry.SendFailed(ctx, channel.Name, telemetry.Withheld)
		return r.failed(&failed.Failure), nil
	}
	if later, ok := errors.AsType[*Later](err); ok {
		return r.wait(later.After), nil
	}
	cure, setback, why := Outage(&r.tries), message.Setback{Kind: message.Unreachable}, telemetry.Unreachable
	if refusal, ok := errors.AsType[*meta.Refusal](err); ok {
		setback = message.Setback{Kind: message.Refused, Code: refusal.Code}
		if cure = r.Provider.Remedy(refusal, &r.tries); cure.Retry == 0 {
			telemetry.SendFailed(ctx, channel.Name, telemetry.Refused)
			r.logger(err).Warn("Meta refused a message", zap.Int("code", refusal.Code))
			return r.failed(&message.Failure{Code: refusal.Code, Reason: cmp.Or(cure.Reason, refusal.Error())}), nil
		}
		if why = telemetry.Deferred; cure.Alarm != "" {
			why = telemetry.Paused
		}
	} else if !errors.Is(err, meta.ErrUnreachable) && !errors.Is(err, meta.ErrInDoubt) {
		return choreo.Outcome{}, err
	}
	telemetry.SendFailed(ctx, channel.Name, why)
	outcome, err := r.retry(channel, gate, cure, err)
	outcome.Emit = append(outcome.Emit, r.setback(setback, outcome)...)
	return outcome, err
}

func (r *run) retry(channel *resource.Channel, gate string, cure Remedy, cause error) (choreo.Outcome, error) {
	log := r.logger(cause)
	r.tries.Refused++
	r.tries.Alarmed = r.tries.Alarmed || cure.Alarm != ""
	outcome := r.wait(cure.Retry)
	if cure.Alarm == "" {
		log.Warn("a send will be tried again", zap.Duration("after", cure.Retry))
	} else {
		// An alarm may end in Meta's own words.
		log.Error("the channel is paused and its messages wait: " + strings.ReplaceAll(cure.Alarm, cause.Error(), telemetry.Discreet(cause)))
		// Raised each time, since the cause may change, or a person may have closed the alert too soon.
		outcome.Emit = []choreo.Output{r.alert(event.Alert{Message: "The channel is paused and its messages wait: " + cure.Alarm})}
		cure.Shut = max(cure.Shut, shortestPause)
	}
	if cure.Shut <= 0 {
		return outcome, nil
	}
	outcome.Shut = &choreo.Closure{Gate: gate, For: cure.Shut}
	if cure.Scope == ScopeChannel || r.Channels == nil {
		return outcome, nil
	}
	// A commit shuts one gate.
	for _, other := range r.Channels() {
		if other.Name != channel.Name && cure.Scope.joins(channel, other) {
			if err := r.checkpoint(choreo.Outcome{Shut: &choreo.Closure{Gate: other.Account(), For: cure.Shut}, Progress: outcome.Progress}); err != nil {
				return choreo.Outcome{}, err
			}
		}
	}
	return outcome, nil
}
