package metaapi

import (
	"errors"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
)

// A remedy is what to do about a send that Meta surely did not take.
type remedy struct {
	// retry is the wait before this message goes again. Zero gives it up.
	retry time.Duration
	// shut is how long the number sends nothing.
	shut time.Duration
	// alarm, if set, tells the operator of a cause that will not pass by itself.
	alarm string
}

const (
	// maxUnexplained bounds the tries on an error that may be the message's own fault.
	maxUnexplained = 8
	codeWindow     = 131047
)

// remedyFor chooses by Meta's code, since even its rate limits are HTTP 400.
// It counts the refusal in tries.
func remedyFor(err error, tries *tries) remedy {
	backoff := choreo.Backoff(time.Second, 30*time.Second, tries.Refused)
	tries.Refused++
	// The number is shut only briefly, lest one unlucky message hold the others for long.
	outage := remedy{retry: backoff, shut: time.Second}
	refusal, explained := errors.AsType[*meta.Refusal](err)
	if !explained {
		return outage
	}
	paused := func(period time.Duration, alarm string) remedy {
		return remedy{retry: period, shut: period, alarm: alarm}
	}

	switch code := refusal.Code; {
	case code == 2, code == 131016, code == 133004, code == 131057: // outage or maintenance
		return outage
	case code == 4, code == 80007: // the app's and the account's limits, which are hourly
		return paused(10*time.Second, "")
	case code == 130429: // the number's limit
		return paused(time.Second, "")
	case code == 131056: // too many to this one customer: Meta asks for 4^n seconds
		return remedy{retry: choreo.Backoff(time.Second, 256*time.Second, 2*(tries.Refused-1))}
	case code == 0, code == 190:
		return paused(5*time.Second, "Meta refuses the access token; apply the channel with a new accessToken")
	case code == 3, code == 10, code >= 200 && code <= 299, code == 131005:
		return paused(5*time.Second, "the access token lacks a permission; grant it, or apply the channel with another accessToken")
	case code == 131048, code == 131064, code == 368, code == 131031, code == 131042, code == 133010:
		return paused(time.Minute, "Meta has restricted this number; see WhatsApp Manager")
	case code == 1, code == 131000, refusal.HTTPStatus >= http.StatusInternalServerError:
		if tries.Unexplained++; tries.Unexplained < maxUnexplained {
			return remedy{retry: backoff}
		}
	}
	return remedy{}
}

func failureOf(refusal *meta.Refusal) *message.Failure {
	return &message.Failure{Code: refusal.Code, Reason: refusal.Error()}
}
