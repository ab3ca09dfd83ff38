package resource

import (
	"strings"

	"github.com/goccy/go-yaml/token"
)

// rejoinColons mends list items such as that of {mon: [08:00-18:00]}. In YAML a
// colon with no space after it is part of the text, but anywhere inside { }
// go-yaml takes it for the end of a key.
func rejoinColons(tokens token.Tokens) token.Tokens {
	var mended token.Tokens
	var open []token.Type
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			open = append(open, t.Type)
		case token.SequenceEndType, token.MappingEndType:
			open = open[:max(0, len(open)-1)]
		default:
			if len(open) > 0 && open[len(open)-1] == token.SequenceStartType && isSplitAtColon(tokens[i:]) {
				rest := tokens[i+2]
				t = token.String(t.Value+":"+rest.Value, t.Origin+":"+rest.Origin, t.Position)
				i += 2
			}
		}
		mended = append(mended, t)
	}
	return mended
}

func isSplitAtColon(tokens token.Tokens) bool {
	if len(tokens) < 3 || tokens[1].Type != token.MappingValueType {
		return false
	}
	before, after := tokens[0], tokens[2]
	return before.Indicator == token.NotIndicator && after.Indicator == token.NotIndicator &&
		strings.HasSuffix(before.Origin, before.Value) && strings.HasPrefix(after.Origin, after.Value)
}
