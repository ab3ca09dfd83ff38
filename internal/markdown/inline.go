package markdown

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// WhatsApp's marks.
const (
	bold   = "*"
	italic = "_"
	struck = "~"
)

var breakPattern = regexp.MustCompile(`(?i)^<br\s*/?>$`)

func (w writer) inlines(parent ast.Node) string {
	var out strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		out.WriteString(w.inline(node))
	}
	return out.String()
}

func (w writer) inline(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Text:
		written := node.Value(w.source)
		if !node.IsRaw() {
			written = unescape(written)
		}
		if node.SoftLineBreak() || node.HardLineBreak() {
			return string(written) + "\n"
		}
		return string(written)
	case *ast.Emphasis:
		if node.Level == 1 {
			return w.marked(italic, node)
		}
		return w.marked(bold, node)
	case *gfm.Strikethrough:
		if !w.marks {
			return struck + w.inlines(node) + struck // bare, an old price would read as the price
		}
		return w.marked(struck, node)
	case *ast.CodeSpan:
		return w.code("`", strings.ReplaceAll(w.inlines(node), "\n", " "))
	case *ast.Link:
		return w.link(node, node.Destination)
	case *ast.Image:
		return w.link(node, node.Destination)
	case *ast.AutoLink:
		return string(node.Label(w.source))
	case *ast.RawHTML:
		return breakPattern.ReplaceAllString(string(node.Segments.Value(w.source)), "\n")
	}
	return w.inlines(node)
}

func unescape(written []byte) []byte {
	return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(written)))
}

// link shows the address, as no channel can hide one behind words.
func (w writer) link(node ast.Node, destination []byte) string {
	address := strings.TrimPrefix(strings.TrimPrefix(string(unescape(destination)), "mailto:"), "tel:")
	label := w.inlines(node)
	_, bare, _ := strings.Cut(restore(address), "://")
	switch shown := strings.TrimSuffix(restore(label), "/"); {
	case address == "":
		return label
	case shown == "", shown == strings.TrimSuffix(restore(address), "/"), shown == strings.TrimSuffix(bare, "/"):
		return address
	}
	return label + " (" + address + ")"
}

func (w writer) inside(mark string) writer {
	w.open += mark
	return w
}

// marked writes a node's content between marks, unless it is part of a word, where they would show as they are.
func (w writer) marked(mark string, node ast.Node) string {
	var before, after rune
	if text, ok := node.PreviousSibling().(*ast.Text); ok && !text.SoftLineBreak() && !text.HardLineBreak() {
		before, _ = utf8.DecodeLastRune(text.Value(w.source))
	}
	if text, ok := node.NextSibling().(*ast.Text); ok {
		after, _ = utf8.DecodeRune(text.Value(w.source))
	}
	if unicode.In(before, unicode.Letter, unicode.Number) || unicode.In(after, unicode.Letter, unicode.Number) {
		return w.inlines(node)
	}
	return w.wrap(mark, w.inside(mark).inlines(node))
}

// wrap marks each line, as a mark ends with its line.
func (w writer) wrap(mark, text string) string {
	if !w.marks || strings.Contains(w.open, mark) {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line = strings.TrimSpace(line); line != "" && !mustStayBare(line) {
			lines[i] = mark + line + mark
		}
	}
	return strings.Join(lines, "\n")
}

func (w writer) code(fence, code string) string {
	if !w.marks || strings.TrimSpace(code) == "" || strings.Contains(code, fence) || !strings.Contains(code, "\n") && mustStayBare(code) {
		return code
	}
	return fence + code + fence
}
