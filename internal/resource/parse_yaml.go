package resource

import (
	"errors"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// parseYAML returns the documents that could be read, and why the others could not.
func parseYAML(text string) (documents []*node, found []*Error) {
	tree := &yamlTree{aliasRoom: MaxAliasBytes}
	for _, tokens := range splitDocuments(lexer.Tokenize(text)) {
		document, err := parseDocument(tokens, tree)
		if err != nil {
			found = append(found, err)
			continue
		}
		documents = append(documents, document)
	}
	return documents, found
}

// splitDocuments drops comments, directives and empty documents. Left to split
// a file itself, go-yaml stops at the first fault, and silently ignores all
// that follows two --- in a row.
func splitDocuments(tokens token.Tokens) []token.Tokens {
	var documents []token.Tokens
	var current token.Tokens
	finish := func() {
		if len(current) > 0 {
			documents = append(documents, current)
		}
		current = nil
	}
	directiveLine := 0
	for _, t := range tokens {
		switch {
		case t.Type == token.DirectiveType && len(current) == 0:
			directiveLine = t.Position.Line
		case t.Type == token.DocumentHeaderType || t.Type == token.DocumentEndType:
			finish()
		case t.Type != token.CommentType && t.Position.Line != directiveLine:
			current = append(current, t)
		}
	}
	finish()
	return documents
}

func parseDocument(tokens token.Tokens, tree *yamlTree) (*node, *Error) {
	if err := checkShape(tokens); err != nil {
		return nil, err
	}
	// Repeated keys are reported later, all of them, and for JSON too.
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, syntaxError(err, tokens)
	}
	if len(file.Docs) != 1 {
		return nil, errorAt(tokens[0].Position.Line, "not valid YAML: a directive must come before ---")
	}
	return tree.document(file.Docs[0].Body)
}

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
