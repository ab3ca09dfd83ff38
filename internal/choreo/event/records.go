package event

import (
	"encoding/json"
	"time"
)

// The events of the side streams: records that nobody in a conversation waits for.

// Analytics is an occurrence that a flow chose to record.
type Analytics struct {
	ChatID     string          `json:"chatId"`
	Name       string          `json:"name"`
	Properties json.RawMessage `json:"properties,omitempty"`
	At         time.Time       `json:"at"`
}

// FlowTurn is what a flow did with one event.
type FlowTurn struct {
	// ID is that of the event.
	ID     string `json:"id"`
	ChatID string `json:"chatId"`
	// Kind is the event's, and MessageID is set if it was a customer's message.
	Kind      string `json:"kind"`
	MessageID string `json:"messageId,omitempty"`
	// Trace holds the blocks passed, the exits taken and the variables changed.
	Trace json.RawMessage `json:"trace"`
	Error string          `json:"error,omitempty"`
	At    time.Time       `json:"at"`

	// ConversationID is the ID of the turn that opened the session, and Number counts its turns from 1.
	ConversationID string `json:"conversationId,omitempty"`
	Number         int    `json:"number,omitempty"`
	// Entered names the flows that the session came into.
	Entered []string `json:"entered,omitempty"`
	// Tape is what it takes to run the turn again. A session that has held a sensitive value has none.
	Tape json.RawMessage `json:"tape,omitempty"`
}

// ToolExecution is one run of a tool, with secrets and sensitive values masked.
type ToolExecution struct {
	ChatID string `json:"chatId"`
	Tool   string `json:"tool"`
	// TurnID is the id of its FlowTurn or AgentTurn.
	TurnID     string    `json:"turnId,omitempty"`
	Method     string    `json:"method,omitempty"`
	URL        string    `json:"url,omitempty"`
	Request    string    `json:"request,omitempty"`
	Status     int       `json:"status,omitempty"`
	Response   string    `json:"response,omitempty"`
	Attempts   int       `json:"attempts,omitempty"`
	Error      string    `json:"error,omitempty"`
	DurationMS int64     `json:"durationMs"`
	At         time.Time `json:"at"`
}
