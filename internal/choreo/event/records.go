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
}

// ToolExecution is one run of a tool, with secrets and sensitive values masked.
type ToolExecution struct {
	ChatID string `json:"chatId"`
	Tool   string `json:"tool"`
	// TurnID is the id of the flow's event, and of its FlowTurn's row.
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

// LLMUsage is the tokens that one call to a model took.
type LLMUsage struct {
	ChatID       string    `json:"chatId"`
	Model        string    `json:"model"`
	InputTokens  int       `json:"inputTokens"`
	OutputTokens int       `json:"outputTokens"`
	At           time.Time `json:"at"`
}

// AgentTurn is one turn of an agent.
type AgentTurn struct {
	ChatID string    `json:"chatId"`
	Agent  string    `json:"agent"`
	At     time.Time `json:"at"`
}

// Summary asks for a summary of a chat.
type Summary struct {
	ChatID string `json:"chatId"`
}
