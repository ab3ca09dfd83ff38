package sandbox

import (
	"crypto/rand"
	"time"
)

// Message is what a business sent to a customer.
type Message struct {
	ID           string    `json:"id"` // the wamid
	Channel      string    `json:"channel"`
	To           string    `json:"to"` // as the business wrote it: a phone with its +, or a user id
	Header       string    `json:"header,omitempty"`
	Text         string    `json:"text"`
	Footer       string    `json:"footer,omitempty"`
	Buttons      []Button  `json:"buttons,omitempty"`
	CallbackData string    `json:"callbackData,omitempty"`
	At           time.Time `json:"at"`
}

// Button is a reply button.
type Button struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// Inbound is what a customer sends to a business.
type Inbound struct {
	ID string    // default: a new wamid
	At time.Time // default: now
	// Object holds "type" and the content, as in a webhook. The id, the
	// timestamp and the sender are added unless it has them.
	Object map[string]any
}

// Text returns a text message.
func Text(body string) Inbound {
	return Inbound{Object: object{"type": "text", "text": object{"body": body}}}
}

// ButtonReply returns a tap on a button of the message with the given id.
func ButtonReply(messageID string, button Button) Inbound {
	return Inbound{Object: object{
		"type":        "interactive",
		"interactive": object{"type": "button_reply", "button_reply": button},
		"context":     object{"id": messageID},
	}}
}

func newMessageID() string { return "wamid.sandbox" + rand.Text() }
