package metaapi

import (
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
)

const codeWindow = 131047

// Remedy implements [gateway.Provider]. It chooses by Meta's code, since even its rate limits are HTTP 400.
func (g *Gateway) Remedy(refusal *meta.Refusal, tries *gateway.Tries) gateway.Remedy {
	switch code := refusal.Code; {
	case code == 2, code == 131016, code == 133004, code == 131057: // outage or maintenance
		return gateway.Outage(tries)
	case code == 4, code == 80007: // the app's and the account's limits, which are hourly
		return gateway.Pause(10*time.Second, "")
	case code == 130429: // the number's limit
		return gateway.Pause(time.Second, "")
	case code == 131056: // too many to this one customer: Meta asks for 4^n seconds
		return gateway.Remedy{Retry: choreo.Backoff(time.Second, 256*time.Second, 2*tries.Refused)}
	case code == 0, code == 190:
		return gateway.Pause(5*time.Second, "Meta refuses the access token; apply the channel with a new accessToken")
	case code == 3, code == 10, code >= 200 && code <= 299, code == 131005:
		return gateway.Pause(5*time.Second, "the access token lacks a permission; grant it, or apply the channel with another accessToken")
	case code == 131048, code == 131064, code == 368, code == 131031, code == 131042, code == 133010:
		return gateway.Pause(time.Minute, "Meta has restricted this number; see WhatsApp Manager")
	case code == 1, code == 131000, refusal.HTTPStatus >= http.StatusInternalServerError:
		return gateway.RetryBounded(tries)
	}
	return gateway.Remedy{}
}

func failureOf(refusal *meta.Refusal) *message.Failure {
	return &message.Failure{Code: refusal.Code, Reason: refusal.Error()}
}
