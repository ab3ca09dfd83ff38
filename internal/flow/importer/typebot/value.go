package typebot

import (
	"encoding/json"
	"strings"

	"github.com/flowai/flowai/internal/flow/importer"
)

// kind is the set of what a variable may hold besides null. Typebot keeps all
// but lists as text. Here a number stays one, so that expressions read well.
type kind uint8

const (
	text kind = 1 << iota
	number
	list // of texts
	// anything is what a script or a request gives.
	anything
)

func (k kind) within(others kind) bool { return k&^others == 0 }

// value is an expression.
type value struct {
	code string
	kind kind
	// compound code needs parentheses beside an operator.
	compound bool
	// certain says that it is never null.
	certain bool
}

func quoted(literal string) value {
	return value{code: importer.Quote(literal), kind: text, certain: true}
}

func null() value { return value{code: "nil"} }

func call(k kind, function string, arguments ...string) value {
	return value{code: function + "(" + strings.Join(arguments, ", ") + ")", kind: k}
}

func (v value) sure() value {
	v.certain = true
	return v
}

func (v value) operand() string {
	if v.compound {
		return "(" + v.code + ")"
	}
	return v.code
}

// or puts a literal in the place of null.
func (v value) or(literal string) value {
	if v.certain {
		return v
	}
	return value{code: v.operand() + " ?? " + literal, kind: v.kind, compound: true, certain: true}
}

// stored is the value as Typebot holds it: null, a text or a list of texts.
func (v value) stored() value {
	if v.kind.within(text | list) {
		return v
	}
	return call(v.kind&^number|text, "asText", v.code)
}

// shown is the text that {{variable}} gives.
func (v value) shown() value {
	if v.kind.within(text) {
		return v.or(`""`)
	}
	return call(text, "jsonText", v.code).sure()
}

// items is a list of texts, made of the value alone if it is none.
func (v value) items() value {
	if v.kind.within(list) {
		return v.or("[]")
	}
	return call(list, "flatten", "["+v.stored().or("[]").code+"]").sure()
}

// guessed is the value as Typebot gives it to JavaScript.
func (v value) guessed() value {
	if v.kind.within(number | list) {
		return v
	}
	return call(anything, "asValue", v.stored().code)
}

// assigned is the value as a set or a with takes it.
func (v value) assigned() any {
	if v.code == "nil" {
		return nil
	}
	if v.kind == number && json.Valid([]byte(v.code)) {
		return json.Number(v.code)
	}
	return v.code
}

// joined is the text that parts make together.
func joined(parts []value) value {
	if len(parts) == 0 {
		return quoted("")
	}
	if len(parts) == 1 {
		return parts[0].shown()
	}
	codes := make([]string, len(parts))
	for i, part := range parts {
		codes[i] = part.shown().operand()
	}
	return value{code: strings.Join(codes, " + "), kind: text, compound: true, certain: true}
}
