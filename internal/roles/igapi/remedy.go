package igapi

import (
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
)

const (
	codeNotAllowed      = 10
	codeAlreadyAnswered = 10900
)

const (
	reasonUnavailable    = "this person cannot be messaged: they may have blocked the account, or closed theirs"
	reasonNoPrivateReply = "the comment cannot take a private reply: it is over 7 days old or deleted, its live video has ended, or its author takes no messages"
	alarmPermission      = "the access token lacks a permission to send messages; grant it, or apply the channel with another accessToken"
)

// Remedy implements [gateway.Provider]. One code has many meanings on Instagram, so the subcode goes first.
func (g *Gateway) Remedy(refusal *meta.Refusal, tries *gateway.Tries) gateway.Remedy {
	if remedy, known := remedyBySubcode(refusal.Subcode); known {
		return remedy
	}
	switch code := refusal.Code; {
	case code == 4: // the app's limit
		remedy := slowDown(tries)
		remedy.Scope = gateway.ScopeApp
		return remedy
	case code == 17, code == 32, code == 613, refusal.HTTPStatus == http.StatusTooManyRequests:
		return slowDown(tries)
	case code == 190, code == 102:
		return gateway.Pause(5*time.Second, "Meta refuses the access token; log in to Instagram again, and apply the channel with the new accessToken")
	case code == 551:
		return gateway.Remedy{Reason: reasonUnavailable}
	case code == 10903:
		return gateway.Remedy{Reason: reasonNoPrivateReply}
	case (code == 3 || code == codeNotAllowed || code == 200) && refusal.Subcode == 0:
		return lackOfPermission(refusal, tries)
	case code == 1, code == 2, code == -1, refusal.HTTPStatus >= http.StatusInternalServerError:
		return temporary(refusal, tries)
	}
	return gateway.Remedy{}
}

func remedyBySubcode(subcode int) (remedy gateway.Remedy, known bool) {
	switch subcode {
	case 2534022, 2018278:
		remedy.Reason = "Instagram's reply window has closed; the customer must write first"
	case 1545041, 2018108:
		remedy.Reason = reasonUnavailable
	case 2534014:
		remedy.Reason = "Instagram knows no such person for this account"
	case 2534025:
		remedy.Reason = reasonNoPrivateReply
	case 2534037, 2018300:
		remedy.Reason = "another app controls this conversation; see the account's conversation routing at Meta"
	case 2018338:
		remedy.Reason = "Meta finds that this account replies too often after 24 hours (the HUMAN_AGENT tag); the customer must write first"
	case 2534029, 1893063:
		remedy = gateway.Pause(time.Minute, "Meta has barred or restricted this account's messages; see Account Status in Instagram's app")
	case 2534041:
		remedy = gateway.Pause(5*time.Second, "the account's owner has turned off access to messages; turn it on in Instagram's app, under connected tools")
	case 2534077:
		remedy = gateway.Pause(5*time.Second, "the Facebook Page and the Instagram account are not linked; link them, and apply the channel with a new accessToken")
	default:
		return remedy, false
	}
	return remedy, true
}

// slowDown shuts only the gate of the refused kind of send.
func slowDown(tries *gateway.Tries) gateway.Remedy {
	if tries.Prepared == asPrivateReply { // whose limit is hourly
		return gateway.Pause(choreo.Backoff(5*time.Second, 5*time.Minute, tries.Refused), "")
	}
	return gateway.Pause(choreo.Backoff(time.Second, time.Minute, tries.Refused), "")
}

// lackOfPermission pauses nothing for a permission that only this message needs.
func lackOfPermission(refusal *meta.Refusal, tries *gateway.Tries) gateway.Remedy {
	switch tries.Prepared {
	case asHumanAgent:
		return gateway.Remedy{Reason: "a reply after 24 hours needs Meta's approval of the app for Human Agent: " + refusal.Error()}
	case asPrivateReply:
		return gateway.Remedy{Reason: "the access token lacks a permission for private replies: " + refusal.Error()}
	}
	return gateway.Pause(5*time.Second, alarmPermission)
}

// temporary waits out an outage, but not for ever an error that Instagram also gives for a file that it cannot use.
func temporary(refusal *meta.Refusal, tries *gateway.Tries) gateway.Remedy {
	if refusal.HTTPStatus == http.StatusServiceUnavailable {
		return gateway.Outage(tries)
	}
	remedy := gateway.RetryBounded(tries)
	if remedy.Retry == 0 {
		remedy.Reason = "Instagram kept failing on this message: " + refusal.Error()
	}
	return remedy
}
