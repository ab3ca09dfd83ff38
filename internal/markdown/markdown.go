// Package markdown turns a model's Markdown into what a channel shows.
package markdown

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// chatParser knows neither HTML blocks nor link definitions, which would swallow lines such as "[Nota]: urgente".
var chatParser = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(append(parser.DefaultInlineParsers(), util.Prioritized(extension.NewStrikethroughParser(), 500))...),
	parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
)

var languagePattern = regexp.MustCompile(`^[a-z][a-z+#-]{0,11}\d?$`)

// For writes Markdown for a type of channel: with WhatsApp's marks, which the web
// chat and the desk draw too, or for any other as plain text. Line breaks are kept.
func For(channelType, markdown string) string {
	if hasIntricateLine(markdown) {
		return strings.TrimSpace(markdown)
	}
	w := writer{source: []byte(protect(strings.ReplaceAll(markdown, "\r\n", "\n"))), bullet: "• "}
	switch channelType {
	case "whatsapp":
		w.marks, w.bullet = true, "- "
	case "webchat":
		w.marks = true
	}
	document := chatParser.Parse(text.NewReader(w.source))
	if deeperThan(document, maxDepth) {
		return strings.TrimSpace(markdown)
	}
	written := restore(w.blocks(document))
	// What is nothing but marks, such as "#", was not meant as Markdown.
	return cmp.Or(strings.TrimSpace(written), strings.TrimSpace(markdown))
}

type writer struct {
	source []byte
	bullet string
	marks  bool
	// open has the marks around what is being written.
	open string
}

func (w writer) blocks(parent ast.Node) string {
	var out strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		written := w.block(node)
		if written != "" && out.Len() > 0 {
			out.WriteString(gapBefore(node))
		}
		out.WriteString(written)
	}
	return out.String()
}

func gapBefore(node ast.Node) string {
	before := node.PreviousSibling().Kind()
	if node.HasBlankPreviousLines() || node.Kind() == gfm.KindTable || before == gfm.KindTable ||
		before == ast.KindParagraph && node.Kind() == ast.KindParagraph {
		return "\n\n"
	}
	return "\n"
}

func (w writer) block(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Heading:
		return w.marked(bold, node)
	case *ast.ThematicBreak:
		return "———"
	case *ast.Blockquote:
		return hang("> ", "> ", w.blocks(node))
	case *ast.List:
		return w.list(node)
	case *gfm.Table:
		return w.table(node)
	case *ast.FencedCodeBlock:
		code := w.lines(node)
		if node.Info != nil && !languagePattern.Match(node.Info.Value(w.source)) {
			code = joinFilled("\n", string(node.Info.Value(w.source)), code) // it began on the fence's line
		}
		return w.code("```", code)
	case *ast.CodeBlock:
		return w.lines(node) // in a chat, indentation seldom means code
	}
	return w.inlines(node)
}

func (w writer) lines(node ast.Node) string {
	return strings.Trim(string(node.Lines().Value(w.source)), "\n")
}

// hang puts one prefix before the first line, and another before the others.
func hang(first, others, body string) string {
	lines := strings.Split(body, "\n")
	for i, line := range lines {
		lines[i], first = strings.TrimRight(first+line, " "), others
	}
	return strings.Join(lines, "\n")
}

func (w writer) list(list *ast.List) string {
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := w.bullet
		if list.IsOrdered() {
			marker = fmt.Sprintf("%d%c ", list.Start+len(items), list.Marker)
		}
		items = append(items, hang(marker, "   ", w.blocks(item)))
	}
	if list.IsTight {
		return strings.Join(items, "\n")
	}
	return strings.Join(items, "\n\n")
}

// table suits a narrow screen: two columns become a list, and more become a paragraph for each row.
func (w writer) table(table *gfm.Table) string {
	header := table.FirstChild()
	names := w.inside(bold).cells(header)
	if len(names) <= 2 || header.NextSibling() == nil || slices.ContainsFunc(names, func(name string) bool { return len(name) > maxColumnName }) {
		lines := []string{w.wrap(bold, joinFilled(" — ", names...))}
		for row := header.NextSibling(); row != nil; row = row.NextSibling() {
			lines = append(lines, hang(w.bullet, "   ", joinFilled(": ", w.cells(row)...)))
		}
		return joinFilled("\n", lines...)
	}
	var rows []string
	for row := header.NextSibling(); row != nil; row = row.NextSibling() {
		cells := w.cells(row)
		cells[0] = w.inside(bold).inlines(row.FirstChild())
		for i, cell := range cells {
			if cell != "" {
				cells[i] = joinFilled(": ", names[i], cell)
			}
		}
		cells[0] = w.wrap(bold, cells[0])
		rows = append(rows, joinFilled("\n", cells...))
	}
	return joinFilled("\n\n", rows...)
}

func (w writer) cells(row ast.Node) (cells []string) {
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		cells = append(cells, w.inlines(cell))
	}
	return cells
}

func joinFilled(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
