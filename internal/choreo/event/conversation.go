// Package event holds the payload of every stream. These are stored formats
// that other programs may read: add fields freely, never rename or reuse one.
package event

import (
	"encoding/json"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// Incoming is a customer's message as a gateway accepted it.
type Incoming struct {
	ChannelType string `json:"channelType"`
	// Account is the provider's id of the channel: WhatsApp's phone number id.
	Account string          `json:"account"`
	From    message.Address `json:"from"`
	Name    string          `json:"name,omitempty"`
	// Message is in WhatsApp's shape, whatever the channel.
	Message json.RawMessage `json:"message"`
}

// Chat is what a session knows of its customer, so that a turn needs no SQL.
type Chat struct {
	ID        string          `json:"id"`
	Channel   string          `json:"channel"`
	ContactID string          `json:"contactId"`
	Name      string          `json:"name,omitempty"`
	Address   message.Address `json:"address"`
}

// Input is a stored customer's message on its way to whoever has the conversation.
type Input struct {
	MessageID string `json:"messageId"`
	Type      string `json:"type"`
	Text      string `json:"text,omitempty"`
	Choice    string `json:"choice,omitempty"`
}

// Kinds of the events that take turns in a session. An event on stream:agent
// has no kind unless it is a manual handoff.
const (
	KindUserInput         = "userInput"
	KindHumanSessionEnded = "humanSessionEnded"
	KindAgentSessionEnded = "agentSessionEnded"
	KindExternalJump      = "externalJump"
	KindHandoff           = "handoff"
	KindManualHandoff     = "manualHandoff"
)

// Flow is an event for the engine.
type Flow struct {
	Kind  string `json:"kind"`
	Input *Input `json:"input,omitempty"`
}

// Agent starts or resumes an AI agent, or takes the conversation from it.
type Agent struct {
	Kind  string `json:"kind,omitempty"`
	Input *Input `json:"input,omitempty"`
}

// Helpdesk hands a conversation to people, or brings them its next message.
type Helpdesk struct {
	Kind  string `json:"kind"`
	Input *Input `json:"input,omitempty"`
	// Error is why a handoff was forced: the conversation could not go on without a person.
	Error string `json:"error,omitempty"`
}

// Outgoing is a message to a customer. The entry's id is the message's id.
type Outgoing struct {
	ChatID    string          `json:"chatId"`
	Channel   string          `json:"channel"`
	To        message.Address `json:"to"`
	Content   message.Content `json:"content"`
	CreatedAt time.Time       `json:"createdAt"`
	// LastInboundAt is the start of the reply window as it stood at CreatedAt.
	LastInboundAt time.Time `json:"lastInboundAt,omitzero"`
}

// Status reports progress of a message, which it names by MessageID or, where
// the provider did not echo that, by Channel and ProviderID.
type Status struct {
	MessageID  string           `json:"messageId,omitempty"`
	Channel    string           `json:"channel,omitempty"`
	ProviderID string           `json:"providerId,omitempty"`
	Status     message.Status   `json:"status"`
	At         time.Time        `json:"at"`
	Failure    *message.Failure `json:"failure,omitempty"`
	// Resent means the message went out again after an unconfirmed try, so the customer may have it twice.
	Resent bool `json:"resent,omitempty"`
}
