package event

import "time"

// Notification is news for the people who run the installation.
type Notification struct {
	Alert *Alert    `json:"alert,omitempty"`
	At    time.Time `json:"at"`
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
