package resource

import (
	"errors"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/token"
)

// quotedSource matches what go-yaml copies from the file into a message.
var quotedSource = regexp.MustCompile(`^'.' is |(?:escape|tag) character '.+'$|".*"`)

// syntaxError leaves out go-yaml's excerpt of the file, which may hold a secret.
func syntaxError(err error, tokens token.Tokens) *Error {
	located, ok := errors.AsType[yaml.Error](err)
	if !ok || located.GetToken() == nil {
		return errorAt(tokens[0].Position.Line, "not valid YAML")
	}
	line := located.GetToken().Position.Line
	cause := quotedSource.ReplaceAllStringFunc(located.GetMessage(), func(match string) string {
		switch match[0] {
		case '\'':
			return "a value needs quotes if it starts with "
		case '"':
			return "(…)"
		}
		kind, _, _ := strings.Cut(match, " '")
		return kind
	})
	return errorAt(line, "not valid YAML: %s%s", cause, quotingHint(tokens, line))
}

// quotingHint explains the two commonest slips, of which go-yaml says little.
func quotingHint(tokens token.Tokens, line int) string {
	colons := 0
	for i, t := range tokens[:len(tokens)-1] {
		if t.Position.Line != line {
			continue
		}
		if t.Type == token.MappingStartType && tokens[i+1].Type == token.MappingStartType {
			return "; text that starts with {{ needs quotes"
		}
		if t.Type == token.MappingValueType {
			colons++
		}
	}
	if colons > 1 {
		return `; a value needs quotes if it holds ": " or, inside { }, a comma or a bracket`
	}
	return ""
}
