package event

import (
	"encoding/json"
	"time"
)

// LLMUsage is what one call to a model took.
type LLMUsage struct {
	ChatID   string `json:"chatId,omitempty"`
	TicketID string `json:"ticketId,omitempty"`
	Agent    string `json:"agent,omitempty"`
	// Purpose is turn, transcription, summary, suggestion or playground.
	Purpose string `json:"purpose"`
	// Provider is empty for the default one.
	Provider string `json:"provider,omitempty"`
	Model    string `json:"model"`
	// InputTokens include CachedTokens, and OutputTokens include ReasoningTokens.
	InputTokens     int `json:"inputTokens"`
	CachedTokens    int `json:"cachedTokens,omitempty"`
	OutputTokens    int `json:"outputTokens"`
	ReasoningTokens int `json:"reasoningTokens,omitempty"`
	// CostMicros is in millionths of a US dollar.
	CostMicros int64 `json:"costMicros"`
	// Estimated means that the model has no price of its own, or that the provider did not say what the call took.
	Estimated  bool      `json:"estimated,omitempty"`
	DurationMS int64     `json:"durationMs"`
	At         time.Time `json:"at"`
}

// How an agent's turn ended.
const (
	TurnAnswered = "answered"
	// TurnEnded gave the conversation back to the flow, and TurnHandedOver to a queue.
	TurnEnded      = "ended"
	TurnHandedOver = "handedOver"
	// TurnOutdated sent nothing, because the customer wrote again.
	TurnOutdated = "outdated"
	// TurnOverruled sent nothing, because the conversation was taken from the agent.
	TurnOverruled = "overruled"
	TurnFellBack  = "fellBack"
	// TurnTakenOver is no work of the agent's: it marks where a person took over.
	TurnTakenOver = "takenOver"
)

// AgentTurn is what agents did about a burst of messages.
type AgentTurn struct {
	ID       string `json:"id"`
	ChatID   string `json:"chatId"`
	TicketID string `json:"ticketId"`
	// Agent had the conversation at the turn's end, and is the last of AgentChain.
	Agent      string   `json:"agent"`
	AgentChain []string `json:"agentChain"`
	Outcome    string   `json:"outcome"`
	// Reason is by Outcome: what the flow was told, the queue, why it fell back, or who took over.
	Reason string `json:"reason,omitempty"`
	// MessageIDs are the burst.
	MessageIDs []string `json:"messageIds,omitempty"`
	// Detail is an agentloop.Detail: the prompt, and each call with its result.
	Detail       json.RawMessage `json:"detail,omitempty"`
	InputTokens  int             `json:"inputTokens"`
	OutputTokens int             `json:"outputTokens"`
	CostMicros   int64           `json:"costMicros"`
	DurationMS   int64           `json:"durationMs"`
	At           time.Time       `json:"at"`
}

// Summary asks for a summary of a ticket, and for its chat's and contact's to be brought up to date.
type Summary struct {
	ChatID   string `json:"chatId"`
	TicketID string `json:"ticketId,omitempty"`
	// Agent, if one has just had the conversation, lends its model where no default one is set.
	Agent string `json:"agent,omitempty"`
}
