package message

import (
	"slices"
	"time"
)

// Status is how far a message has come, in Meta's words where Meta has one.
type Status string

// The statuses. An inbound message goes from Pending to Received; the others
// are for outbound messages.
const (
	Pending   Status = "pending"
	Received  Status = "received"
	Accepted  Status = "accepted"
	Sent      Status = "sent"
	Failed    Status = "failed"
	Delivered Status = "delivered"
	Read      Status = "read"
	Played    Status = "played"
)

// Statuses lists the statuses in the only order in which a message may pass
// through them. Delivered outranks Failed because a message that fails on one
// of a customer's devices can still reach another.
func Statuses() []Status {
	return []Status{Pending, Received, Accepted, Sent, Failed, Delivered, Read, Played}
}

// Rank is the status's place in Statuses, or -1 for an unknown word.
func (s Status) Rank() int { return slices.Index(Statuses(), s) }

// Failure says why a message was not delivered.
type Failure struct {
	// Code is the provider's error code, or 0 where it gave none.
	Code   int    `json:"code,omitempty"`
	Reason string `json:"reason"`
}

// Pricing is what Meta says a message costs once it is delivered.
type Pricing struct {
	// Category is in Meta's words: marketing, utility, authentication, service, …
	Category string `json:"category"`
	Billable bool   `json:"billable"`
}

// NotSent begins the Reason of a message that surely never left.
const NotSent = "not sent: "

// MayHaveLeft is the Reason of a reply that was on its way when a backup was made.
const MayHaveLeft = "restored from a backup, and not sent again: it may have left after the backup was made"

// Window is how long after a customer's last message the business may write freely.
const Window = 24 * time.Hour
