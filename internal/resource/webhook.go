package resource

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The types of event about messages. Those about tickets are "ticket." and a kind of the ticket's history.
const (
	EventMessageReceived = "message.received"
	EventMessageSent     = "message.sent"
	EventMessageStatus   = "message.status"
	// EventNotice goes before a notice's status.
	EventNotice = "notice."
)

// WebhookEvents lists every type of event.
func WebhookEvents() []string {
	return []string{
		EventMessageReceived, EventMessageSent, EventMessageStatus,
		"ticket.opened", "ticket.assigned", "ticket.requeued", "ticket.transferred", "ticket.held",
		"ticket.resumed", "ticket.note", "ticket.breached", "ticket.closed", "ticket.rated",
		"notice.delivered", "notice.read", "notice.answered", "notice.unanswered", "notice.failed",
	}
}

const (
	// DefaultEventsPerSecond is the rate of a webhook that sets none.
	DefaultEventsPerSecond = 100
	maxEventsPerSecond     = 10000

	// keyPrefix marks a secret in the form of Standard Webhooks, whose keys have at least minKeyBytes.
	keyPrefix   = "whsec_"
	minKeyBytes = 24
)

// Webhook is an address of the business's own that is told of messages and tickets.
type Webhook struct {
	Name   string   `json:"name"`
	URL    string   `json:"url"`
	Events []string `json:"events" jsonschema:"minItems=1" jsonschema_description:"Types such as ticket.closed; message.* and ticket.* for all of a sort; * for all."`
	Secret Secret   `json:"secret,omitzero" jsonschema_description:"Signs each delivery: whsec_ and a key in base64, or any other text. Left out, the stored value is kept."`

	RestrictedQueues []string `json:"restrictedQueues,omitempty" jsonschema_description:"The restricted queues whose tickets and messages it gets. By default, none."`
	EventsPerSecond  int      `json:"eventsPerSecond,omitempty" jsonschema:"minimum=0,maximum=10000" jsonschema_description:"The most that it is sent, by all processes together. By default, 100."`
}

// Ref implements [Resource].
func (w *Webhook) Ref() Ref { return Ref{Kind: KindWebhook, Name: w.Name} }

// Wants reports whether it is to be told of a type of event.
func (w *Webhook) Wants(eventType string) bool {
	return slices.ContainsFunc(w.Events, func(pattern string) bool { return matchesEvent(pattern, eventType) })
}

func matchesEvent(pattern, eventType string) bool {
	sort, wild := strings.CutSuffix(pattern, "*")
	return pattern == eventType || wild && (sort == "" || strings.HasSuffix(sort, ".") && strings.HasPrefix(eventType, sort))
}

// Key is what deliveries are signed with. It is nil if the secret is unset or malformed.
func (w *Webhook) Key() []byte {
	encoded, standard := strings.CutPrefix(w.Secret.Reveal(), keyPrefix)
	if !standard && encoded != "" {
		return []byte(encoded)
	}
	key, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(key) < minKeyBytes {
		return nil
	}
	return key
}

func (w *Webhook) validate() []problem {
	problems := slices.Concat(checkName("name", w.Name), checkAddress("url", w.URL, "https://crm.example/flowai"))
	if len(w.Events) == 0 {
		problems = append(problems, problemf("events", "name at least one, such as ticket.closed or message.*"))
	}
	for i, pattern := range w.Events {
		if !slices.ContainsFunc(WebhookEvents(), func(known string) bool { return matchesEvent(pattern, known) }) {
			problems = append(problems, problem{[]string{"events", strconv.Itoa(i)},
				fmt.Sprintf("unknown event%s: the events are %s, and message.*, ticket.* or * for several", mention(pattern), strings.Join(WebhookEvents(), ", "))})
		}
	}
	if !w.Secret.IsZero() && w.Key() == nil {
		problems = append(problems, problemf("secret", "%s must be followed by at least %d bytes in base64, as `openssl rand -base64 32` prints them", keyPrefix, minKeyBytes))
	}
	if w.EventsPerSecond < 0 || w.EventsPerSecond > maxEventsPerSecond {
		problems = append(problems, problemf("eventsPerSecond", "must be from 1 to %d", maxEventsPerSecond))
	}
	return problems
}

func (w *Webhook) references() (references []reference) {
	for i, queue := range w.RestrictedQueues {
		references = append(references, reference{path: []string{"restrictedQueues", strconv.Itoa(i)}, to: Ref{Kind: KindQueue, Name: queue}})
	}
	return references
}

func (w *Webhook) claims() []claim        { return nil }
func (w *Webhook) secrets() []secretField { return []secretField{secretAt("secret", &w.Secret)} }
func (w *Webhook) clone() Resource        { return new(*w) }
