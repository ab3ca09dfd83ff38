package resource

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// ReadFlowYAML reads the YAML of one flow as [Load] would, but takes a flow that does not
// compile. The kind and the name may be left out. Comments, which nothing stores, become
// the notes of their blocks or of the flow. Errors are as for [Load].
func ReadFlowYAML(name, yaml string) (Document, error) {
	text, fault := readText(strings.NewReader(yaml))
	if fault != nil {
		return Document{}, fault
	}
	roots, found := parseYAML(string(text))
	switch {
	case len(found) > 0:
		return Document{}, join(found)
	case len(roots) > 1:
		return Document{}, errorAt(roots[1].line, "only one flow is edited here: other resources have editors of their own")
	case len(roots) == 0 || roots[0].kind != mapNode:
		return Document{}, errorAt(1, "a flow is a map, with start and blocks")
	}
	root := roots[0]
	f, unreadable := bindFlow(name, root)
	for _, p := range unreadable {
		found = append(found, &Error{Line: root.lineOf(p.path), Cause: p.String(), Field: p.path, Message: p.message})
	}
	if f == nil {
		return Document{}, join(found)
	}
	keepComments(f, root, string(text))
	return Document{Resource: f, Line: root.line, lineOf: root.lineOf}, nil
}

// keepComments gives a comment to whatever owns its line or, if it stands alone, the next line with content.
func keepComments(f *Flow, root *node, text string) {
	blockNotes := map[string][]string{}
	var flowNotes, waiting []string
	settle := func(line int) {
		if top := entryAt(root, line); top.key == "blocks" && entryAt(top.value, line).value != nil {
			block := entryAt(top.value, line).key
			blockNotes[block] = append(blockNotes[block], waiting...)
		} else {
			flowNotes = append(flowNotes, waiting...)
		}
		waiting = nil
	}
	contentLine := 0
	for _, t := range lexer.Tokenize(text) {
		if t.Type != token.CommentType {
			contentLine = t.Position.Line
		} else if comment := strings.TrimSpace(t.Value); comment != "" {
			waiting = append(waiting, comment)
		}
		if len(waiting) > 0 && t.Position.Line == contentLine {
			settle(contentLine)
		}
	}
	settle(0)
	f.Note = withLines(f.Note, flowNotes)
	for name, notes := range blockNotes {
		block := f.Blocks[name]
		block.Note = withLines(block.Note, notes)
		f.Blocks[name] = block
	}
}

// entryAt is the last entry of a map that begins at or before a line, or else zero.
func entryAt(n *node, line int) entry {
	after, _ := slices.BinarySearchFunc(n.children, line+1, func(e entry, line int) int { return cmp.Compare(e.line, line) })
	if after == 0 {
		return entry{}
	}
	return n.children[after-1]
}

func withLines(text string, lines []string) string {
	if text != "" {
		lines = slices.Insert(lines, 0, text)
	}
	return strings.Join(lines, "\n")
}

// WriteFlowYAML writes the JSON of a definition as [Export] would. One that cannot
// be read as a flow is written as it is, so that it can be mended as text.
func WriteFlowYAML(name string, spec []byte) (string, error) {
	root, fault := readJSONMap(spec)
	if fault != nil {
		return "", fault
	}
	var out yamlWriter
	if f, _ := bindFlow(name, root); f != nil {
		err := Export(&out, []Resource{f})
		return out.String(), err
	}
	out.collection(root, "")
	return out.String(), nil
}
