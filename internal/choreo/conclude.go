package choreo

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	// maxAttempts is how often a handler may fail on one entry.
	maxAttempts = 5
	// maxRetryDelay is reached only by entries that are never given up.
	maxRetryDelay = time.Minute

	firstOutageDelay = 250 * time.Millisecond
	maxOutageDelay   = 5 * time.Second
)

// conclude turns the end of a run into its last commit, or nil if the entry is
// no longer the run's. farewell, if any, gives outputs to go with a dead letter.
func (j *job) conclude(outcome Outcome, err error, farewell func(cause error) []Output) *wireCommit {
	if j.released {
		return nil
	}
	if err == nil {
		act := actFinish
		if j.watch.ending = telemetry.Done; outcome.Wait > 0 {
			act, j.watch.ending = actWait, telemetry.Waiting
			j.memo.Waits++
		}
		commit, _, invalid := j.encode(act, outcome)
		if invalid == nil {
			return commit
		}
		err = Permanent(invalid)
	}

	if isOutage(err) {
		j.memo.Outages++
		j.watch.ending = telemetry.Outage
		return j.retryAfter(Backoff(firstOutageDelay, maxOutageDelay, j.memo.Outages-1))
	}
	j.memo.Attempts++
	// A dead letter that cannot be stored has no further place to go: it would only come back, wrapped in another.
	lastResort := j.seat.group.Stream == string(topology.Dead)
	if lastResort || !isPermanent(err) && j.memo.Attempts < maxAttempts {
		j.watch.ending = telemetry.Retry
		j.log().Warn("a handler failed and will be retried", zap.Int("attempt", j.memo.Attempts), zap.Error(err))
		return j.retryAfter(Backoff(j.seat.bus.opts.RetryDelay, maxRetryDelay, j.memo.Attempts-1))
	}
	var outputs []Output
	if farewell != nil {
		err = errors.Join(err, j.shield(func() error { outputs = farewell(err); return nil }))
	}
	return j.bury(err, outputs)
}

// shield runs a role's code, and gives a panic as an error.
func (j *job) shield(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
			j.log().Error("a handler panicked", zap.Error(err), zap.ByteString("stack", debug.Stack()))
		}
	}()
	return f()
}

func (j *job) retryAfter(delay time.Duration) *wireCommit {
	commit, _, _ := j.encode(actWait, Outcome{Wait: delay}) // nothing in it can be invalid
	return commit
}

// bury finishes the entry as a dead letter.
func (j *job) bury(cause error, outputs []Output) *wireCommit {
	j.watch.ending = telemetry.Dead
	j.log().Error("an entry became a dead letter", zap.Error(cause))
	outcome := Outcome{Emit: append(slices.Clip(outputs), To(topology.Dead, j.field(fieldKey), j.deadLetter(cause)))}
	// The mode has changed and nobody has taken the conversation up: only a person can go on.
	// So it is after any of an agent's mail, since the answer to earlier messages may hang on it.
	stranded := j.field(fieldMail) == classHandoff || j.seat.group.Stream == string(topology.Agent) && at(j.session, 0) == string(topology.ModeAgent)
	if j.hasTurn() && stranded && j.seat.group.Stream != string(topology.Helpdesk) {
		outcome.HandTo = MailTo(topology.Helpdesk, event.Helpdesk{Kind: event.KindHandoff, Error: cause.Error()})
	}
	commit, _, invalid := j.encode(actFinish, outcome)
	if invalid != nil {
		return j.bury(errors.Join(cause, invalid), nil)
	}
	// Derived ids would be given a second time, to the outputs of a replay.
	for i := range commit.Emit {
		commit.Emit[i].ID = j.seat.bus.newID()
	}
	if commit.HandTo != nil {
		commit.HandTo.ID = j.seat.bus.newID()
	}
	return commit
}

func (j *job) deadLetter(cause error) event.Dead {
	letter := event.Dead{
		Stream: j.seat.group.Stream, Group: j.seat.group.Name,
		Cause: cause.Error(), Attempts: j.memo.Attempts, At: j.seat.bus.opts.Now(),
		Payload: []byte(j.field(fieldPayload)), Fields: map[string]string{},
	}
	for i := 0; i+1 < len(j.fields); i += 2 {
		letter.Fields[j.fields[i]] = j.fields[i+1]
	}
	delete(letter.Fields, fieldPayload)
	// A replay starts with fresh attempts, but must not repeat what was checkpointed.
	if j.memo.Outputs > 0 || len(j.memo.Progress) > 0 {
		letter.Fields[fieldMemo] = memo{Outputs: j.memo.Outputs, Progress: j.memo.Progress}.encode()
	}
	if j.signal != "" {
		letter.Fields[fieldSignal] = j.signal
	}
	return letter
}
