// Package audit checks flowai's guarantees from the outside. It compares what
// customers, Meta and the business's own system saw with plain rows of the
// database, one conversation at a time.
//
// It imports nothing of flowai's, whose mistakes it is there to catch.
package audit

import "time"

// The channels.
const (
	WhatsApp  = "whatsapp"
	Instagram = "instagram"
	Webchat   = "webchat"
)

// What can happen to a customer.
const (
	// Said is a message that the customer began to send.
	Said = "said"
	// Accepted says that flowai has answered for the message with that Text.
	Accepted = "accepted"
	// Heard is one copy of a reply. On the web chat, which shows an ID once, it is the first.
	Heard = "heard"
	// Refused is a reply that Meta refused for good.
	Refused = "refused"
	// Reported says that the webhook has taken Meta's word on the copy with that ID.
	Reported = "reported"
	// Called is a call to the business's system about the message with that Text. Its ID is the Idempotency-Key.
	Called = "called"
	// Listed puts the customer on the campaign's list.
	Listed = "listed"
)

// Event is a line of a customer's log.
type Event struct {
	Kind string    `json:"kind"`
	At   time.Time `json:"at"`
	Text string    `json:"text,omitempty"`
	ID   string    `json:"id,omitempty"`
	// Status is what Meta reported. An echo has none.
	Status string `json:"status,omitempty"`
	// Seq is where the web chat shows a reply.
	Seq int64 `json:"seq,omitempty"`
}

// Row is one of the table messages.
type Row struct {
	Seq                     int64
	Direction, Text, Status string
	Resent                  bool
	// TicketKind is that of the ticket in which the message is filed, if any.
	TicketKind string
}

// Ticket is a row of the table tickets.
type Ticket struct{ Kind, Status string }

// Conversation is all the evidence on one customer.
type Conversation struct {
	Customer int
	Channel  string
	// Log is in the order in which things happened.
	Log []Event

	// Chats is how many the database has for the customer. Rows are theirs, by Seq.
	Chats   int
	Rows    []Row
	Tickets []Ticket
	// Recipients has the status of each of the customer's rows in campaign_recipients.
	Recipients []string
}

func (c Conversation) events(kind string) (events []Event) {
	for _, e := range c.Log {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}
