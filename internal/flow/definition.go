// Package flow is the flow language: its model, its validation and its
// interpreter. It is pure. It does no I/O and reads no clock, so the same
// flow, state and event always give the same turn, and a turn can be retried.
package flow

// Definition is a flow as its author wrote it.
type Definition struct {
	Start          string           `json:"start" jsonschema_description:"The block in which a session opens."`
	Locale         string           `json:"locale,omitempty" jsonschema_description:"How dates, numbers and money are read and written. By default, pt-BR."`
	Timezone       string           `json:"timezone,omitempty" jsonschema_description:"An IANA time zone. By default, America/Sao_Paulo."`
	Variables      Values           `json:"variables,omitempty" jsonschema_description:"Every variable of a session, with its first value."`
	Sensitive      []string         `json:"sensitive,omitempty" jsonschema_description:"The variables to mask in every record."`
	Expiry         *Expiry          `json:"expiry,omitempty" jsonschema_description:"How long a session lasts without a message from the customer."`
	OnError        string           `json:"onError,omitempty" jsonschema_description:"The block to enter after an error that no nearer branch takes."`
	Commands       []Command        `json:"commands,omitempty" jsonschema_description:"What the customer can say in any block."`
	GlobalActions  []Action         `json:"globalActions,omitempty" jsonschema_description:"Run on each message from the customer, before anything else."`
	ClosingActions []Action         `json:"closingActions,omitempty" jsonschema_description:"Run after a block's actions, whenever it goes on to wait for input or to hand over."`
	Note           string           `json:"note,omitempty" jsonschema_description:"For whoever edits the flow. It has no effect."`
	Todo           []string         `json:"todo,omitempty" jsonschema_description:"What a person must still see to. Each is a warning until it is removed."`
	Blocks         map[string]Block `json:"blocks" jsonschema_description:"The blocks, by name."`
}

// Block is one stop in a conversation.
type Block struct {
	Title            string      `json:"title,omitempty" jsonschema_description:"What the canvas shows in place of the block's name."`
	Note             string      `json:"note,omitempty" jsonschema_description:"For whoever edits the flow. It has no effect."`
	Todo             []string    `json:"todo,omitempty" jsonschema_description:"What a person must still see to. Each is a warning until it is removed."`
	Type             string      `json:"type,omitempty" jsonschema:"enum=humanAttendance,enum=agent" jsonschema_description:"Hand the conversation to a person or an agent."`
	Queue            string      `json:"queue,omitempty" jsonschema_description:"The queue of a humanAttendance block. {{ }} holds an expression."`
	Priority         string      `json:"priority,omitempty" jsonschema:"oneof_type=string;number" jsonschema_description:"An expression for what a humanAttendance block adds to its queue's priority."`
	Agent            string      `json:"agent,omitempty" jsonschema_description:"The agent of an agent block."`
	Entry            bool        `json:"entry,omitempty" jsonschema_description:"Another flow or the API enters here."`
	Actions          []Action    `json:"actions,omitempty" jsonschema_description:"Run in order on entering the block."`
	Input            *Wait       `json:"input,omitempty" jsonschema_description:"Wait for the customer's next message before leaving."`
	Event            *EventWait  `json:"event,omitempty" jsonschema_description:"Wait for an outside event before leaving."`
	Subflow          *Subflow    `json:"subflow,omitempty" jsonschema_description:"Run another flow to its end before leaving."`
	LeavingActions   []Action    `json:"leavingActions,omitempty" jsonschema_description:"Run in order on leaving the block."`
	OutputConditions []Condition `json:"outputConditions,omitempty" jsonschema_description:"The first that is true chooses the next block."`
	Next             string      `json:"next,omitempty" jsonschema_description:"The next block when no condition is true. Without next, split or jump the session ends."`
	Split            []Share     `json:"split,omitempty" jsonschema_description:"Choose the next block at random."`
	Jump             *Transfer   `json:"jump,omitempty" jsonschema_description:"Go on in another flow, for good."`
	OnError          string      `json:"onError,omitempty" jsonschema_description:"The block to enter after an error in this one."`
	Position         *Position   `json:"position,omitempty" jsonschema_description:"Where the block stands on the canvas."`
}

// Position is a block's top left corner, in pixels. A block is 240 wide.
type Position struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Condition is one way out of a block.
type Condition struct {
	When string `json:"when" jsonschema:"oneof_type=string;boolean" jsonschema_description:"An expression that gives true or false."`
	Next string `json:"next" jsonschema_description:"The block to enter when it is true."`
}
