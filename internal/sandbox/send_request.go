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
	Interactive *interactive `json:"interactive"`
}

// parseSend is stricter than Meta where Meta would guess, as with an unknown
// field or a phone without its +: a guess there hides a mistake.
func parseSend(body []byte) (Message, Customer, *refusal) {
	if !utf8.Valid(body) || !json.Valid(body) {
		return Message{}, Customer{}, refuse(codeInvalidParameter, "the body is not JSON in UTF-8")
	}
	var request sendRequest
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil {
		return Message{}, Customer{}, refuse(codeInvalidParameter, "the sandbox takes only text and button messages: %v", err)
	}
	message := Message{To: cmp.Or(request.To, request.Recipient), CallbackData: request.CallbackData}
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
	case r.Type == "text" && r.Text != nil && r.Interactive == nil:
		message.Text = r.Text.Body
		return checkRequired("text.body", message.Text, maxText)
	case r.Type == "interactive" && r.Interactive != nil && r.Text == nil:
		return r.Interactive.read(message)
	}
	return refuse(codeInvalidParameter, "type must be text or interactive, with the content under that name alone")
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
