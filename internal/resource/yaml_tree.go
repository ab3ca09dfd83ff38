package resource

import (
	"regexp"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// yamlTree turns go-yaml's syntax trees into nodes, resolving aliases and merges.
type yamlTree struct {
	anchors   map[string]anchor
	aliasRoom int // what is left of MaxAliasBytes, for the whole file
	size      int // of all that has been read, with aliases expanded
	deepest   int // the greatest depth since the innermost open anchor
}

// nodeBytes is what a value weighs beside its text.
const nodeBytes = 8

func (t *yamlTree) document(body ast.Node) (*node, *Error) {
	t.anchors = map[string]anchor{}
	return t.value(body, 0)
}

func (t *yamlTree) value(source ast.Node, depth int) (*node, *Error) {
	if source == nil {
		return &node{kind: nullNode}, nil
	}
	line := source.GetToken().Position.Line
	t.size += nodeBytes
	if t.deepest = max(t.deepest, depth); depth > MaxDepth {
		return nil, errTooDeep(line)
	}
	switch s := source.(type) {
	case *ast.MappingNode:
		return t.mapping(s, line, depth)
	case *ast.SequenceNode:
		return t.sequence(s, line, depth)
	case *ast.AnchorNode:
		return t.anchor(s, depth)
	case *ast.AliasNode:
		return t.alias(s, line, depth)
	case *ast.MappingKeyNode:
		return t.value(s.Value, depth)
	case *ast.TagNode:
		return t.tagged(s, line, depth)
	case *ast.LiteralNode:
		t.size += len(s.Value.Value)
		return &node{kind: textNode, line: line, text: s.Value.Value}, nil
	}
	t.size += len(source.GetToken().Value)
	return &node{kind: scalarKind(source), line: line, text: source.GetToken().Value}, nil
}

// numberLike matches numbers that go-yaml takes for text: 089, 1e3, and those
// too long for 64 bits.
var numberLike = regexp.MustCompile(`^[-+]?\d+(\.\d+)?([eE][-+]?\d+)?$`)

func scalarKind(source ast.Node) nodeKind {
	switch source.(type) {
	case *ast.NullNode:
		return nullNode
	case *ast.BoolNode:
		return boolNode
	case *ast.IntegerNode, *ast.FloatNode, *ast.InfinityNode, *ast.NanNode:
		return numberNode
	}
	if t := source.GetToken(); t.Type == token.StringType && numberLike.MatchString(t.Value) {
		return numberNode
	}
	return textNode
}

func (t *yamlTree) sequence(source *ast.SequenceNode, line, depth int) (*node, *Error) {
	n := &node{kind: listNode, line: line}
	for _, item := range source.Values {
		value, err := t.value(item, depth+1)
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, entry{line: value.line, value: value})
	}
	return n, nil
}

func (t *yamlTree) mapping(source *ast.MappingNode, line, depth int) (*node, *Error) {
	n := &node{kind: mapNode, line: line}
	var merged []entry
	for _, pair := range source.Values {
		key, err := t.value(pair.Key, depth)
		if err != nil {
			return nil, err
		}
		if !key.isScalar() {
			return nil, errorAt(key.line, "a key must be text; text that starts with {{ needs quotes")
		}
		value, err := t.value(pair.Value, depth+1)
		switch {
		case err != nil:
			return nil, err
		case !pair.Key.IsMergeKey():
			n.children = append(n.children, entry{key: key.text, line: key.line, value: value})
		case value.kind == listNode:
			merged = append(merged, value.children...)
		default:
			merged = append(merged, entry{line: key.line, value: value})
		}
	}
	return n, merge(n, merged)
}

func (t *yamlTree) tagged(source *ast.TagNode, line, depth int) (*node, *Error) {
	if source.Start.Value == string(token.StringTag) {
		value, err := t.value(source.Value, depth)
		if err != nil {
			return nil, err
		}
		if value.isScalar() {
			return &node{kind: textNode, line: line, text: value.text}, nil
		}
	}
	return nil, errorAt(line, "the only tag allowed is !!str, on text; text that starts with ! needs quotes")
}
