package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Past these, a text is sent as it was written. Each level of nesting writes all
// below it again, and each row of a table is filled to its width, so a few
// kilobytes that a customer has a model repeat could take minutes.
const (
	maxDepth = 24
	maxBars  = 24 // on one line
	// maxMargin, in bytes, bounds the quotes and lists that a line can open, which the parser itself must go through.
	maxMargin = 200
	// maxColumnName is the longest, in bytes, that is repeated for every row.
	maxColumnName = 200
)

func hasIntricateLine(text string) bool {
	for line := range strings.Lines(text) {
		if strings.Count(line, "|") > maxBars || len(line)-len(strings.TrimLeft(line, " \t>-+*.)0123456789")) > maxMargin {
			return true
		}
	}
	return false
}

func deeperThan(node ast.Node, depth int) bool {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if depth == 0 || deeperThan(child, depth-1) {
			return true
		}
	}
	return false
}
