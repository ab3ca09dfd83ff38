// Package flow is the flow language: its model, its validation and its
// interpreter. It is pure. It does no I/O and reads no clock, so the same
// flow, state and event always give the same turn, and a turn can be retried.
package flow

// Definition is a flow as its author wrote it.
type Definition struct {
	Start     string           `json:"start" jsonschema_description:"The block in which a session opens."`
	Variables Values           `json:"variables,omitempty" jsonschema_description:"Every variable of a session, with its first value."`
	Blocks    map[string]Block `json:"blocks" jsonschema_description:"The blocks, by name."`
}

// Block is one stop in a conversation.
type Block struct {
	// Type must be empty. It is read so that a flow written for another type
	// of block is refused for that reason.
	Type             string      `json:"type,omitempty" jsonschema:"-"`
	Actions          []Action    `json:"actions,omitempty" jsonschema_description:"Run in order on entering the block."`
	Input            *Wait       `json:"input,omitempty" jsonschema_description:"Wait for the customer's next message before leaving."`
	OutputConditions []Condition `json:"outputConditions,omitempty" jsonschema_description:"The first that is true chooses the next block."`
	Next             string      `json:"next,omitempty" jsonschema_description:"The next block when no condition is true. Without it the session ends."`
}

// Wait makes a block wait for the customer's next message.
type Wait struct{}

// Condition is one way out of a block.
type Condition struct {
	When string `json:"when" jsonschema:"oneof_type=string;boolean" jsonschema_description:"An expression that gives true or false."`
	Next string `json:"next" jsonschema_description:"The block to enter when it is true."`
}
