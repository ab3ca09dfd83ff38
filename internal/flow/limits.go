package flow

// Bounds on what one turn can cost, whatever the flow and the message.
const (
	// MaxSteps is how many blocks a turn may enter plus how many actions it may run.
	MaxSteps = 1000
	// MaxStateBytes bounds the variables that a session has set, measured as
	// JSON before escaping.
	MaxStateBytes = 64 << 10
	// MaxValueDepth is how deeply lists and maps may nest in a value.
	MaxValueDepth = 16
	// MaxExpressionNodes bounds the names, literals and operators of an expression.
	MaxExpressionNodes = 500
	// MaxExpressionCost bounds one evaluation. Each list item or byte of text
	// that it makes costs one, and each pass of a loop costs loopCost.
	MaxExpressionCost = 20_000

	loopCost = 4
)

// WhatsApp's limits on a message. Lengths are in characters.
const (
	MaxTextLength        = 4096
	MaxButtonsTextLength = 1024
	MaxButtons           = 3
	MaxButtonTitleLength = 20
	MaxButtonIDLength    = 256
)
