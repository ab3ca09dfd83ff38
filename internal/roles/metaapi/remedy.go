package metaapi

import (
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
)

// Remedy implements [gateway.Provider].
func (g *Gateway) Remedy(refusal *meta.Refusal, tries *gateway.Tries) gateway.Remedy {
	return remedy(refusal, tries)
}

// remedy chooses by Meta's code, since even its rate limits are HTTP 400.
func remedy(refusal *meta.Refusal, tries *gateway.Tries) gateway.Remedy {
	reason := failureOf(refusal).Reason
	switch code := refusal.Code; {
	case code == 2, code == 131016, code == 133004, code == 131057: // outage or maintenance
		return gateway.Outage(tries)
	case code == 4:
		return restHourly(gateway.ScopeApp)
	case code == 80007:
		return restHourly(gateway.ScopeBusinessAccount)
	case code == 130429: // the number's rate
		return gateway.Pause(time.Second, "")
	case code == 131056: // too many to this one customer: Meta asks for 4^n seconds
		return gateway.Remedy{Retry: choreo.Backoff(time.Second, 256*time.Second, 2*tries.Refused)}
	case code == 0, code == 190, lacksPermission(code): // a person can mend these at any moment
		return gateway.Pause(5*time.Second, reason)
	case code == 131048, code == 131064, code == 368, code == 131031, code == 131042, code == 133010: // the number is restricted
		return gateway.Pause(time.Minute, reason)
	case code == 1, code == 131000, refusal.HTTPStatus >= http.StatusInternalServerError && explain(code) == "":
		cure := gateway.RetryBounded(tries)
		cure.Reason = reason
		return cure
	}
	return gateway.Remedy{Reason: reason}
}

// restHourly is for the limits that Meta counts by the hour, for several numbers together.
func restHourly(scope gateway.Scope) gateway.Remedy {
	cure := gateway.Pause(10*time.Second, "")
	cure.Scope = scope
	return cure
}

func lacksPermission(code int) bool {
	return code == 3 || code == 10 || code >= 200 && code <= 299 || code == 131005
}
