package resource

import (
	"iter"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// parseYAML returns the documents that could be read, and why the others could not.
func parseYAML(text string) (documents []*node, found []*Error) {
	if err := checkText(text); err != nil {
		return nil, []*Error{err}
	}
	tree := &yamlTree{aliasRoom: MaxAliasBytes}
	for tokens := range splitDocuments(text) {
		if len(tokens) == 0 {
			continue
		}
		document, err := parseDocument(tokens, tree)
		if err != nil {
			found = append(found, err)
			continue
		}
		documents = append(documents, document)
	}
	return documents, found
}

var documentMarker = regexp.MustCompile(`^(---|\.\.\.)(\s|$)`)

// splitDocuments yields the tokens of each document. Left to
// split a file itself, go-yaml stops at the first fault, and silently ignores
// all that follows two --- in a row.
func splitDocuments(text string) iter.Seq[token.Tokens] {
	return func(yield func(token.Tokens) bool) {
		var document strings.Builder
		linesBefore, linesRead := 0, 0
		for line := range strings.Lines(text) {
			if documentMarker.MatchString(line) {
				if !yield(contentTokens(document.String(), linesBefore)) {
					return
				}
				document.Reset()
				linesBefore = linesRead
			}
			document.WriteString(line)
			linesRead++
		}
		yield(contentTokens(document.String(), linesBefore))
	}
}

// contentTokens leaves out comments, and the marker or directives at the start.
func contentTokens(document string, linesBefore int) token.Tokens {
	var content token.Tokens
	directiveLine := 0
	for _, t := range lexer.Tokenize(document) {
		t.Position.Line += linesBefore
		switch atStart := len(content) == 0; {
		case atStart && t.Type == token.DirectiveType:
			directiveLine = t.Position.Line
		case atStart && (t.Type == token.DocumentHeaderType || t.Type == token.DocumentEndType):
		case t.Type != token.CommentType && t.Position.Line != directiveLine:
			content = append(content, t)
		}
	}
	return rejoinColons(content)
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
		return nil, errorAt(tokens[0].Position.Line, "not valid YAML: a directive or --- is out of place")
	}
	return tree.document(file.Docs[0].Body)
}
