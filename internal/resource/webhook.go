package resource

import "slices"

// Webhook is an address of the business's own that is told of messages and tickets.
type Webhook struct {
	Name   string   `json:"name"`
	URL    string   `json:"url"`
	Events []string `json:"events"`
	Secret Secret   `json:"secret,omitzero" jsonschema_description:"Signs each delivery. Left out, the stored value is kept."`
}

// Ref implements [Resource].
func (w *Webhook) Ref() Ref { return Ref{Kind: KindWebhook, Name: w.Name} }

// Wants reports whether it is to be told of a type of event.
func (w *Webhook) Wants(eventType string) bool { return slices.Contains(w.Events, eventType) }

func (w *Webhook) validate() []problem     { return checkName("name", w.Name) }
func (w *Webhook) references() []reference { return nil }
func (w *Webhook) claims() []claim         { return nil }
func (w *Webhook) secrets() []secretField  { return []secretField{secretAt("secret", &w.Secret)} }
func (w *Webhook) clone() Resource         { return new(*w) }
