package metaapi

import (
	"fmt"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
)

// The codes that the gateway gives by itself, where it knows that Meta would.
const (
	codeWindow           = 131047
	codeMarketingStopped = 131050
	codeMedia            = 131053
)

// notSent ends a message without a call.
func notSent(code int, reason string) error {
	return &gateway.Failed{Failure: message.Failure{Code: code, Reason: message.NotSent + reason}}
}

// failureOf puts plain words before Meta's own, which name the field or the limit but are written for programmers.
func failureOf(refusal *meta.Refusal) *message.Failure {
	reason := refusal.Error()
	if plain := explain(refusal.Code); plain != "" {
		reason = fmt.Sprintf("%s (Meta: %s)", plain, reason)
	}
	return &message.Failure{Code: refusal.Code, Reason: reason}
}

// explain says what a code means and what a person can do, or nothing if the code is new.
func explain(code int) string {
	if lacksPermission(code) {
		return "the access token lacks a permission; grant it, or apply the channel with another accessToken"
	}
	switch code {
	case 1, 131000:
		return "Meta failed without saying why; the message can be sent again"
	case 2, 131016, 133004, 131057:
		return "WhatsApp was down or under maintenance; the message can be sent again"
	case 4:
		return "the Meta app made too many calls in an hour; the message can be sent again later"
	case 80007:
		return "the WhatsApp Business Account made too many calls in an hour; the message can be sent again later"
	case 130429:
		return "the number sent faster than Meta allows; lower the channel's messagesPerSecond"
	case 131056:
		return "too many messages went to this customer in a short time; the message can be sent again later"

	case 0, 190:
		return "Meta refuses the access token; apply the channel with a new accessToken"
	case 131048:
		return "Meta limits this number because customers blocked or reported its messages; see its quality in WhatsApp Manager"
	case 131064:
		return "Meta limits this account because its templates were in the wrong category; see WhatsApp Manager"
	case 368:
		return "Meta has blocked the account for a breach of its policies; see WhatsApp Manager"
	case 131031:
		return "Meta has locked the account; see WhatsApp Manager"
	case 131042:
		return "the account's payment method is missing or failing; mend it in WhatsApp Manager"
	case 133010:
		return "the number is not registered with the Cloud API; register it"

	case codeWindow:
		return "more than 24 hours have passed since the customer's last message, so only a template can be sent"
	case 131026:
		return "the customer cannot be reached: the number may not be on WhatsApp, or their app is out of date"
	case 130472:
		return "Meta withholds marketing messages from this customer, as part of an experiment"
	case 130497:
		return "the account may not send to this customer's country"
	case 131049:
		return "Meta limits how much marketing one person gets; wait at least 24 hours before sending this again"
	case codeMarketingStopped:
		return "the customer has asked for no marketing messages"

	case 100, 131008, 131009:
		return "a part of the message is missing or not valid"
	case 131051:
		return "WhatsApp does not support this type of message"
	case 131062:
		return "this message needs the customer's phone number, and only their user id is known"
	case 131052:
		return "Meta could not get the file that the customer sent; ask for it again"
	case codeMedia:
		return "Meta could not use the file; check its address, type and size"

	case 132000:
		return "the number of parameters is not the template's"
	case 132005:
		return "with its parameters, the template's text is too long"
	case 132007:
		return "the template's content breaks a WhatsApp policy"
	case 132012, 132018:
		return "a parameter is not in the format that the template needs"
	case 132001:
		return "the template does not exist in this language, or is not approved"
	case 132015:
		return "Meta has paused the template for low quality; edit it, or use another"
	case 132016:
		return "Meta has disabled the template for good; use another"
	case 132068:
		return "Meta has blocked the form; mend its endpoint"
	case 132069:
		return "Meta lets the form be sent only 10 times an hour, because its endpoint is unhealthy; mend the endpoint"
	}
	return ""
}
