package comments

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
)

// callsPerSecond paces an account's calls about comments. Meta states only a daily limit.
const callsPerSecond = 20

// passGate saves the plan, and lets the job make one call.
func (j *job) passGate() error {
	return j.delivery.Checkpoint(choreo.Outcome{Through: &choreo.Gate{Name: j.channel.AccountID, PerSecond: callsPerSecond}, Progress: j.encode()})
}

// refused waits out a failed call, or else ends the job with the given outcome.
func (j *job) refused(err error, outcome, undone string) (choreo.Outcome, error) {
	cure := gateway.Outage(&j.Tries)
	if refusal, ok := errors.AsType[*meta.Refusal](err); ok {
		cure = remedy(refusal, &j.Tries)
	} else if !errors.Is(err, meta.ErrUnreachable) && !errors.Is(err, meta.ErrInDoubt) {
		// Not Meta's doing. What was noted as in doubt before the call no longer is.
		if saved := j.delivery.Checkpoint(choreo.Outcome{Progress: j.encode()}); saved != nil {
			return choreo.Outcome{}, saved
		}
		return choreo.Outcome{}, err
	}
	if cure.Retry == 0 || j.overdue() {
		j.log().Warn("Meta refused a call about a comment", zap.Error(err))
		return j.end(outcome, undone+": "+err.Error()), nil
	}
	j.log().Warn("a call about a comment will be tried again", zap.Duration("after", cure.Retry), zap.Error(err))
	j.Tries.Refused++
	wait := choreo.Outcome{Wait: cure.Retry}
	if cure.Shut > 0 {
		wait.Shut = &choreo.Closure{Gate: j.channel.AccountID, For: cure.Shut}
	}
	if cure.Alarm != "" && !j.Tries.Alarmed {
		j.Tries.Alarmed, wait.Emit = true, []choreo.Output{j.alert(event.Alert{Message: cure.Alarm})}
	}
	wait.Progress = j.encode()
	return wait, nil
}

// remedy pauses for no missing permission: that may be about one comment, such as one on another account's post.
func remedy(refusal *meta.Refusal, tries *gateway.Tries) gateway.Remedy {
	const temporary, badToken = 2, 190
	switch code := refusal.Code; {
	case code == temporary:
		return gateway.Outage(tries)
	case slices.Contains([]int{4, 17, 32, 613, 80002}, code), refusal.HTTPStatus == http.StatusTooManyRequests: // rate limits
		return gateway.Pause(choreo.Backoff(time.Second, time.Minute, tries.Refused), "")
	case code == badToken:
		return gateway.Pause(5*time.Second, "Comments wait: Meta refuses the access token; apply the channel with a new accessToken")
	case isUnexplained(refusal):
		return gateway.RetryBounded(tries)
	}
	return gateway.Remedy{}
}

// isUnexplained tells Meta's own faults, after which nobody knows how far a call got.
func isUnexplained(err error) bool {
	refusal, ok := errors.AsType[*meta.Refusal](err)
	return ok && (refusal.Code == 1 || refusal.Code != 2 && refusal.HTTPStatus >= http.StatusInternalServerError)
}

func isGone(err error) bool {
	refusal, ok := errors.AsType[*meta.Refusal](err)
	return ok && refusal.Code == 100 && refusal.Subcode == 33
}

// end finishes the job on how its last step ended.
func (j *job) end(outcome, reason string) choreo.Outcome {
	j.note(outcome, reason)
	last := j.finish()
	// Short of giving up, a job gets here only once Meta takes the token again.
	if j.Tries.Alarmed && !j.overdue() {
		last.Emit = append(last.Emit, j.alert(event.Alert{Resolved: true}))
	}
	return last
}

func (j *job) alert(alert event.Alert) choreo.Output {
	alert.Key, alert.Channel = "comments/"+j.channel.Name, j.channel.Name
	return choreo.To(topology.Notifications, alert.Key, event.Notification{Alert: &alert, At: j.Now().UTC()})
}
