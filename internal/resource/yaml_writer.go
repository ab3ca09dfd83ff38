package resource

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// yamlWriter writes nodes in block style. It leaves text unquoted only in
// forms that are sure to be read back the same, which go-yaml's encoder does
// not do for tabs, leading spaces and several other cases.
type yamlWriter struct{ strings.Builder }

const indentStep = "  "

// collection writes a map or list whose first line is already indented.
func (w *yamlWriter) collection(n *node, indent string) {
	for i, e := range n.children {
		if i > 0 {
			w.WriteString(indent)
		}
		inner := indent + indentStep
		if n.kind == listNode {
			w.WriteString("-")
		} else {
			w.WriteString(inlineText(e.key) + ":")
		}
		switch {
		case len(e.value.children) == 0:
			w.WriteString(" " + leaf(e.value, inner) + "\n")
		case isPoint(e.value):
			w.WriteString(" {x: " + leaf(e.value.children[0].value, inner) + ", y: " + leaf(e.value.children[1].value, inner) + "}\n")
		case n.kind == listNode:
			w.WriteString(" ")
			w.collection(e.value, inner)
		default:
			w.WriteString("\n" + inner)
			w.collection(e.value, inner)
		}
	}
}

// isPoint finds a block's position, which is not worth three lines.
func isPoint(n *node) bool {
	is := func(i int, key string) bool {
		return n.children[i].key == key && n.children[i].value.kind == numberNode
	}
	return len(n.children) == 2 && is(0, "x") && is(1, "y")
}

func leaf(n *node, indent string) string {
	switch n.kind {
	case mapNode:
		return "{}"
	case listNode:
		return "[]"
	case nullNode:
		return "null"
	case numberNode:
		if !isExactNumber(n.text) {
			return n.text + ".0" // a float so large that JSON wrote it as an integer
		}
	case textNode:
		if fitsBlock(n.text) {
			return blockText(n.text, indent)
		}
		return inlineText(n.text)
	case boolNode:
	}
	return n.text
}

var (
	plainText = regexp.MustCompile(`^\pL[^:#]*$`)
	// keyword includes those of YAML 1.1, for the sake of other tools.
	keyword = regexp.MustCompile(`^(?i:true|false|null|yes|no|on|off|y|n)$`)
)

func inlineText(text string) string {
	switch {
	case !isPrintable(text):
	case plainText.MatchString(text) && !keyword.MatchString(text) && !strings.HasSuffix(text, " ") && !strings.Contains(text, "<<"):
		return text
	case strings.ContainsAny(text, `"\`):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return strconv.Quote(text) // Go's escapes are all YAML's too
}

func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

// fitsBlock reports whether text has several lines, and no space or empty line
// at its edges that | could lose.
func fitsBlock(text string) bool {
	text = strings.TrimSuffix(text, "\n")
	return strings.Contains(text, "\n") && text == strings.TrimSpace(text) &&
		!strings.Contains(text, " \n") && isPrintable(strings.ReplaceAll(text, "\n", ""))
}

func blockText(text, indent string) string {
	var out strings.Builder
	text, endsLine := strings.CutSuffix(text, "\n")
	out.WriteString("|")
	if !endsLine {
		out.WriteString("-")
	}
	for line := range strings.SplitSeq(text, "\n") {
		out.WriteString("\n")
		if line != "" {
			out.WriteString(indent + line)
		}
	}
	return out.String()
}
