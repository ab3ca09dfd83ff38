package typebot

import (
	"cmp"
	"strconv"
	"strings"
)

type textContent struct {
	RichText  []node
	PlainText string
	HTML      string
}

// node is a paragraph, a link, a list or a run of text.
type node struct {
	Type, Text, URL                   string
	Bold, Italic, Strikethrough, Code bool
	Children                          []node
}

// written gives the text with WhatsApp's marks, which every channel here takes.
func (t textContent) written() string {
	return cmp.Or(strings.TrimSpace(lines(t.RichText)), t.PlainText)
}

func lines(nodes []node) string {
	all := make([]string, len(nodes))
	for i, n := range nodes {
		all[i] = n.written()
	}
	return strings.Join(all, "\n")
}

func (n node) written() string {
	switch n.Type {
	case "ul", "ol":
		items := make([]string, len(n.Children))
		for i, item := range n.Children {
			mark := "- "
			if n.Type == "ol" {
				mark = strconv.Itoa(i+1) + ". "
			}
			items[i] = mark + strings.ReplaceAll(item.written(), "\n", "\n  ")
		}
		return strings.Join(items, "\n")
	case "li":
		if len(n.Children) > 0 && n.Children[0].Type != "" {
			return lines(n.Children)
		}
	case "a":
		label := inline(n.Children)
		if bare := strings.Trim(label, " *_/"); bare == "" || bare == strings.TrimRight(n.URL, "/") {
			return n.URL
		} else if n.URL != "" && strings.TrimPrefix(n.URL, "mailto:") != bare {
			return label + " (" + n.URL + ")"
		}
		return label
	}
	return n.marked() + inline(n.Children)
}

// inline joins runs with the same marks first, as *a**b* would show its stars.
func inline(nodes []node) string {
	var out strings.Builder
	for i := 0; i < len(nodes); i++ {
		n, texts := nodes[i], []string{nodes[i].Text}
		for ; i+1 < len(nodes) && n.isRun() && nodes[i+1].isRun() && nodes[i+1].marks() == n.marks(); i++ {
			texts = append(texts, nodes[i+1].Text)
		}
		n.Text = strings.Join(texts, "")
		out.WriteString(n.written())
	}
	return out.String()
}

func (n node) isRun() bool { return n.Type == "" && len(n.Children) == 0 }

// marks are in the order in which they close.
func (n node) marks() (marks string) {
	for i, has := range []bool{n.Code, n.Strikethrough, n.Italic, n.Bold} {
		if has {
			marks += "`~_*"[i : i+1]
		}
	}
	return marks
}

// marked keeps spaces and line ends outside the marks, where they would undo them.
func (n node) marked() string {
	all := strings.Split(n.Text, "\n")
	for i, line := range all {
		words := strings.TrimSpace(line)
		if words == "" {
			continue
		}
		marked := words
		for _, mark := range n.marks() {
			marked = string(mark) + marked + string(mark)
		}
		all[i] = strings.Replace(line, words, marked, 1)
	}
	return strings.Join(all, "\n")
}
