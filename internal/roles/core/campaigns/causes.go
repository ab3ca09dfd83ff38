package campaigns

import (
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// Why a recipient was not reached, where that is not a code of Meta's.
const (
	causeOptedOut   = "opted-out"
	causeNoConsent  = "no-consent"
	causeParameters = "parameters"
	causeDuplicate  = "duplicate"
	// causeUnconfirmed may have arrived, so it is never sent again.
	causeUnconfirmed = "unconfirmed"
	// causeExpired surely has not.
	causeExpired = "expired"
)

func causeOf(failure message.Failure) string {
	switch {
	case failure.Code != 0:
		return strconv.Itoa(failure.Code)
	case strings.HasPrefix(failure.Reason, message.NotSent):
		return causeExpired
	}
	return causeUnconfirmed
}

// blamesTemplate is true of Meta's codes for a template that is missing, paused or disabled.
func blamesTemplate(cause string) bool {
	return cause == "132001" || cause == "132015" || cause == "132016"
}

// retryAfter says whether a failure may pass, and how long after the attempt.
func retryAfter(cause string) (wait time.Duration, retryable bool) {
	switch cause {
	case "131049": // Meta's cap on one person's marketing
		return 24 * time.Hour, true
	case "1", "2", "131000", "131016", "133004", "131057", // Meta's own trouble
		"4", "80007", "130429", "131056", // rates
		"131048", "131064", "368", "131031", "131042", "133010", // a restricted number
		"131053": // a file that Meta could not fetch
		return 0, true
	}
	return 0, false
}
