package knowledge

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func htmlBlocks(text string) ([]block, error) {
	root, err := html.Parse(strings.NewReader(text))
	if err != nil {
		return nil, refuse("the HTML cannot be read: %v", err)
	}
	return blocksUnder(root), nil
}

// page gathers the text that a browser would show.
type page struct {
	blocks    []block
	paragraph strings.Builder
	// marker goes before the next paragraph, which begins an item of a list.
	marker       string
	preformatted bool
}

func blocksUnder(n *html.Node) []block {
	var p page
	p.children(n)
	p.endParagraph()
	return p.blocks
}

// lineUnder gives all of an element's text as one line.
func lineUnder(n *html.Node) string {
	var words []string
	for _, b := range blocksUnder(n) {
		words = append(words, strings.Fields(b.text)...)
	}
	return strings.Join(words, " ")
}

func (p *page) endParagraph() {
	if text := strings.TrimSpace(p.paragraph.String()); text != "" {
		p.blocks, p.marker = append(p.blocks, block{text: p.marker + text}), ""
	}
	p.paragraph.Reset()
}

func (p *page) children(n *html.Node) {
	for child := range n.ChildNodes() {
		switch _, hidden := attribute(child, "hidden"); {
		case child.Type == html.TextNode && p.preformatted:
			p.paragraph.WriteString(child.Data)
		case child.Type == html.TextNode:
			p.paragraph.WriteString(strings.ReplaceAll(child.Data, "\n", " "))
		case child.Type == html.ElementNode && !hidden:
			p.element(child)
		}
	}
}

func (p *page) element(n *html.Node) {
	switch n.DataAtom {
	case atom.Head, atom.Script, atom.Style, atom.Nav, atom.Template, atom.Noscript, atom.Svg, atom.Iframe, atom.Select:
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		p.endParagraph()
		p.blocks = append(p.blocks, block{level: int(n.Data[1] - '0'), text: lineUnder(n)})
	case atom.Br:
		p.paragraph.WriteByte('\n')
	case atom.A:
		from := p.paragraph.Len()
		p.children(n)
		// An agent is often asked for the link itself.
		label := p.paragraph.String()[min(from, p.paragraph.Len()):]
		if href, _ := attribute(n, "href"); strings.HasPrefix(href, "http") && strings.TrimSpace(label) != "" && !strings.Contains(label, href) {
			fmt.Fprintf(&p.paragraph, " (%s)", href)
		}
	case atom.Ul, atom.Ol:
		p.list(n)
	case atom.Table:
		p.table(n)
	case atom.P, atom.Div, atom.Pre, atom.Li, atom.Dt, atom.Dd, atom.Blockquote, atom.Section, atom.Article, atom.Aside, atom.Main, atom.Header,
		atom.Footer, atom.Address, atom.Details, atom.Summary, atom.Figure, atom.Figcaption, atom.Hr, atom.Center, atom.Button, atom.Legend,
		atom.Caption, atom.Td, atom.Th:
		p.endParagraph()
		outer := p.preformatted
		p.preformatted = outer || n.DataAtom == atom.Pre
		p.children(n)
		p.preformatted = outer
		p.endParagraph()
	default:
		p.children(n)
	}
}

func (p *page) list(n *html.Node) {
	p.endParagraph()
	start, _ := attribute(n, "start")
	number, _ := strconv.Atoi(start)
	number = max(number, 1)
	for item := range n.ChildNodes() {
		if item.Type != html.ElementNode {
			continue
		}
		if p.marker = "- "; n.DataAtom == atom.Ol && item.DataAtom == atom.Li {
			p.marker = fmt.Sprintf("%d. ", number)
			number++
		}
		p.element(item)
	}
	p.marker = ""
}

// table makes a paragraph of each row, in which a cell has its column's name: the row may be found without the first.
func (p *page) table(n *html.Node) {
	p.endParagraph()
	var rows []*html.Node
	for inner := range n.Descendants() {
		switch inner.DataAtom {
		case atom.Table, atom.H1, atom.H2, atom.H3: // it only lays out the page
			p.children(n)
			return
		case atom.Tr, atom.Caption:
			rows = append(rows, inner)
		}
	}
	var columns []string
	for i, row := range rows {
		cells, isHeader := cellsOf(row)
		if isHeader && columns == nil && len(cells) > 1 && i < len(rows)-1 {
			columns = cells
			continue
		}
		for j, cell := range cells {
			if len(cells) == len(columns) && cell != "" && columns[j] != "" {
				cells[j] = columns[j] + ": " + cell
			}
		}
		p.blocks = append(p.blocks, block{text: strings.Join(slices.DeleteFunc(cells, func(c string) bool { return c == "" }), " | ")})
	}
}

func cellsOf(row *html.Node) (cells []string, isHeader bool) {
	if row.DataAtom == atom.Caption {
		return []string{lineUnder(row)}, false
	}
	isHeader = true
	for cell := range row.ChildNodes() {
		if cell.DataAtom == atom.Td || cell.DataAtom == atom.Th {
			cells, isHeader = append(cells, lineUnder(cell)), isHeader && cell.DataAtom == atom.Th
		}
	}
	return cells, isHeader
}

func attribute(n *html.Node, name string) (value string, has bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}
