package sandbox

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Meta's limits, in characters.
const (
	maxText         = 4096
	maxCallbackData = 512
)

var (
	phonePattern  = regexp.MustCompile(`^\+[1-9]\d{6,14}$`)
	userIDPattern = regexp.MustCompile(`^[A-Z]{2}\.(ENT\.)?[A-Za-z0-9]{1,128}$`)
)

type sendRequest struct {
	MessagingProduct string `json:"messaging_product"`
	RecipientType    string `json:"recipient_type"`
	To               string `json:"to"`
	Recipient        string `json:"recipient"`
	CallbackData     string `json:"biz_opaque_callback_data"`
	Context          *struct {
		MessageID string `json:"message_id"`
	} `json:"context"`

	Type string `json:"type"`
	Text *struct {
		Body       string `json:"body"`
		PreviewURL bool   `json:"preview_url"`
	} `json:"text"`
	Interactive *interactive  `json:"interactive"`
	Location    *place        `json:"location"`
	Template    *template     `json:"template"`
	Contacts    contactCards  `json:"contacts"`
	Reaction    *sentReaction `json:"reaction"`
	files
}

// parseSend is stricter than Meta where Meta would guess, as with an unknown
// field or a phone without its +: a guess there hides a mistake.
func parseSend(body []byte) (Message, Customer, *refusal) {
	var request sendRequest
	if problem := decodeStrictly(body, &request); problem != nil {
		return Message{}, Customer{}, problem
	}
	message := Message{Type: request.Type, To: cmp.Or(request.To, request.Recipient), CallbackData: request.CallbackData}
	if request.Context != nil {
		message.Quote = request.Context.MessageID
	}
	recipient, problem := request.recipient()
	problem = cmp.Or(request.checkEnvelope(), problem, request.readContent(&message))
	return message, recipient, problem
}

func (r sendRequest) checkEnvelope() *refusal {
	switch {
	case r.MessagingProduct != "whatsapp":
		return refuse(codeInvalidParameter, "messaging_product must be whatsapp")
	case r.RecipientType != "" && r.RecipientType != "individual":
		return refuse(codeInvalidParameter, "recipient_type must be individual")
	case r.Context != nil && r.Context.MessageID == "":
		return refuse(codeMissingParameter, "context.message_id is required")
	case r.Context != nil && r.Reaction != nil:
		return refuse(codeInvalidParameter, "a reaction cannot be a reply")
	}
	return checkLength("biz_opaque_callback_data", r.CallbackData, maxCallbackData)
}

func (r sendRequest) recipient() (Customer, *refusal) {
	switch {
	case phonePattern.MatchString(r.To):
		return Customer{Phone: r.To}, nil
	case r.To != "":
		return Customer{}, refuse(codeInvalidValue, "to must be + and digits; a user id goes in recipient")
	case userIDPattern.MatchString(r.Recipient):
		return Customer{UserID: r.Recipient}, nil
	case r.Recipient != "":
		return Customer{}, refuse(codeInvalidValue, "recipient must be a business-scoped user id")
	}
	return Customer{}, refuse(codeMissingParameter, "to or recipient is required")
}

func (r sendRequest) readContent(message *Message) *refusal {
	switch {
	case r.count()+countTrue(r.Text != nil, r.Interactive != nil, r.Location != nil, r.Template != nil, r.Contacts != nil, r.Reaction != nil) != 1:
	case r.Type == "text" && r.Text != nil:
		message.Text, message.Preview = r.Text.Body, r.Text.PreviewURL
		return checkRequired("text.body", message.Text, maxText)
	case r.Type == "interactive" && r.Interactive != nil:
		return r.Interactive.read(message)
	case r.Type == "location" && r.Location != nil:
		return r.Location.read(message)
	case r.Type == typeTemplate && r.Template != nil:
		return r.Template.read(message)
	case r.Type == "contacts" && r.Contacts != nil:
		return r.Contacts.read(message)
	case r.Type == typeReaction && r.Reaction != nil:
		return r.Reaction.read(message)
	case r.of(r.Type) != nil:
		return r.of(r.Type).read(r.Type, message)
	}
	return refuse(codeInvalidParameter, "type must name the content, which must be under that name alone")
}

func decodeStrictly(body []byte, target any) *refusal {
	if !utf8.Valid(body) || !json.Valid(body) {
		return refuse(codeInvalidParameter, "the body is not JSON in UTF-8")
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(target); err != nil {
		return refuse(codeInvalidParameter, "the sandbox does not take this: %v", err)
	}
	return nil
}

func countTrue(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

func checkRequired(field, value string, limit int) *refusal {
	if strings.TrimSpace(value) == "" {
		return refuse(codeMissingParameter, "%s is required", field)
	}
	return checkLength(field, value, limit)
}

func checkLength(field, value string, limit int) *refusal {
	if length := utf8.RuneCountInString(value); length > limit {
		return refuse(codeInvalidValue, "%s has %d characters; the limit is %d", field, length, limit)
	}
	return nil
}
