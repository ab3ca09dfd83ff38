package event

import (
	"encoding/json"
	"time"
)

// Notification is news for the people who run the installation.
type Notification struct {
	Alert     *Alert     `json:"alert,omitempty"`
	Happening *Happening `json:"happening,omitempty"`
	At        time.Time  `json:"at"`
}

// Happening is an event for one of the business's outgoing webhooks.
type Happening struct {
	// Webhook names the resource.
	Webhook string `json:"webhook"`
	// Type is such as "ticket.closed".
	Type string          `json:"type"`
	Data json.RawMessage `json:"data"`
}

// Alert is trouble that will not pass without a person.
type Alert struct {
	// Key names the trouble, so that it is raised once however often it is met.
	Key     string `json:"key"`
	Channel string `json:"channel,omitempty"`
	Message string `json:"message,omitempty"`
	// Resolved ends the alert of that Key.
	Resolved bool `json:"resolved,omitempty"`
}
