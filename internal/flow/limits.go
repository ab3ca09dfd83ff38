package flow

import "time"

// Bounds on a flow, and on what one turn can cost whatever the message. A turn
// here includes the runs that follow its tool calls.
const (
	// MaxBlocks is how many blocks a flow may have.
	MaxBlocks = 10_000
	// MaxSteps is how many blocks a turn may enter plus how many actions it may run.
	MaxSteps = 1000
	// MaxMessages is how many messages a turn may send.
	MaxMessages = 50
	// MaxToolCalls is how many tools a turn may call.
	MaxToolCalls = 10
	// MaxScripts is how many scripts a turn may run.
	MaxScripts = 100
	// MaxErrorBranches is how many errors a turn may recover from.
	MaxErrorBranches = 3
	// MaxWakes is how many timers may fire with no word from the customer.
	MaxWakes = 1000
	// MaxSubflowDepth is how many subflows may run inside one another.
	MaxSubflowDepth = 8
	// MaxStateBytes bounds the variables that a session has set in one flow,
	// measured as JSON before escaping.
	MaxStateBytes = 64 << 10
	// MaxValueDepth is how deeply lists and maps may nest in a value.
	MaxValueDepth = 16
	// MaxExpressionNodes bounds the names, literals and operators of an expression.
	MaxExpressionNodes = 500
	// MaxExpressionCost bounds one evaluation. Each list item or byte of text
	// that it makes costs one, and each pass of a loop costs loopCost.
	MaxExpressionCost = 20_000
	// MaxDuration is the longest that a session may wait for a time.
	MaxDuration = 366 * day

	loopCost = 4
)

// Bounds on one message. Lengths are in characters.
const (
	MaxTextLength   = 16_384
	MaxMessageBytes = 128 << 10
	MaxOptions      = 200
	// MaxOptionIDLength leaves room for a mark in the 200 of a WhatsApp list's row.
	MaxOptionIDLength = 190
	MaxPause          = 30 * time.Second
)

// maxNameLength bounds a tag, an event's key and the name of a recorded event.
const maxNameLength = 200
