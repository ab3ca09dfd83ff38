package sandbox

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"time"
)

const (
	typeList     = "list"
	typePayment  = "order_details"
	typeReaction = "reaction"
	typeTemplate = "template"
)

// Message is what a business sent to a customer.
type Message struct {
	ID      string `json:"id"` // the wamid
	Channel string `json:"channel"`
	To      string `json:"to"` // as the business wrote it: a phone with its +, or a user id
	// Type is Meta's, or for an interactive message its own type: button, list, cta_url, flow or order_details.
	Type   string `json:"type"`
	Header string `json:"header,omitempty"`
	Text   string `json:"text"` // of a reaction, the emoji
	Footer string `json:"footer,omitempty"`
	// Quote is the id of the message that this one answers, or reacts to.
	Quote   string `json:"quote,omitempty"`
	Preview bool   `json:"preview,omitempty"`
	// Buttons are reply buttons, a list's rows, or a template's quick replies.
	Buttons []Button `json:"buttons,omitempty"`
	// Label is on the button that opens a list, a link or a form.
	Label        string        `json:"label,omitempty"`
	URL          string        `json:"url,omitempty"`   // of a link
	Media        *Media        `json:"media,omitempty"` // the message itself, or its header
	Location     *Location     `json:"location,omitempty"`
	Template     *Template     `json:"template,omitempty"`
	Form         *Form         `json:"form,omitempty"`
	Contacts     []ContactCard `json:"contacts,omitempty"`
	Payment      *Payment      `json:"payment,omitempty"`
	CallbackData string        `json:"callbackData,omitempty"`
	At           time.Time     `json:"at"`
}

// Button is something to tap. Only a list's row has a description.
type Button struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
}

// Media is a file: at a URL, which the sandbox never fetches, or uploaded under an ID.
type Media struct {
	Kind     string `json:"kind"`
	URL      string `json:"url"`
	ID       string `json:"id,omitempty"`
	Filename string `json:"filename,omitempty"`
	Voice    bool   `json:"voice,omitempty"`
}

// ContactCard is somebody's details.
type ContactCard struct {
	Name   string   `json:"name"`
	Phones []string `json:"phones,omitempty"`
	Emails []string `json:"emails,omitempty"`
}

// Payment is an order to be paid with a Pix code.
type Payment struct {
	Code     string   `json:"code"`
	Merchant string   `json:"merchant"`
	Items    []string `json:"items"`
	Cents    int64    `json:"cents"`
}

// Location is a place on a map.
type Location struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
	Name      string  `json:"name,omitempty"`
	Address   string  `json:"address,omitempty"`
}

// Template names an approved message, whose text the sandbox does not know.
type Template struct {
	Name     string `json:"name"`
	Language string `json:"language"`
	// Parameters are the texts that fill it, in order; a named one is name=text.
	Parameters []string `json:"parameters,omitempty"`
}

// Form is a WhatsApp Flow.
type Form struct {
	FlowID string         `json:"flowId"`
	Token  string         `json:"token,omitempty"`
	Screen string         `json:"screen,omitempty"`
	Data   map[string]any `json:"data,omitempty"`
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
	return interactiveReply(messageID, "button_reply", button)
}

// reply returns a tap in the shape that goes with the type of the tapped message.
func reply(messageID, messageType string, button Button) Inbound {
	switch messageType {
	case typeList:
		return interactiveReply(messageID, "list_reply", button)
	case typeTemplate:
		return Inbound{Object: object{
			"type": "button", "button": object{"payload": button.ID, "text": button.Title}, "context": object{"id": messageID},
		}}
	}
	return ButtonReply(messageID, button)
}

// FormReply returns the answers to the form that a message opened.
func FormReply(message Message, answers map[string]any) (Inbound, error) {
	if message.Form == nil {
		return Inbound{}, errors.New("the message opens no form")
	}
	fields := withoutEmpty(object{"flow_token": message.Form.Token})
	maps.Copy(fields, answers)
	response, err := json.Marshal(fields)
	return interactiveReply(message.ID, "nfm_reply", object{"name": "flow", "body": "Sent", "response_json": string(response)}), err
}

func interactiveReply(messageID, kind string, content any) Inbound {
	return Inbound{Object: object{
		"type":        "interactive",
		"interactive": object{"type": kind, kind: content},
		"context":     object{"id": messageID},
	}}
}

func newMessageID() string { return "wamid.sandbox" + rand.Text() }
