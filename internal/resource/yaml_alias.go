package resource

import "github.com/goccy/go-yaml/ast"

// anchor knows its expanded extent, so an alias is charged without being expanded.
type anchor struct {
	value        *node
	size, height int
}

func (t *yamlTree) anchor(source *ast.AnchorNode, depth int) (*node, *Error) {
	sizeBefore, deepestBefore := t.size, t.deepest
	t.deepest = depth
	value, err := t.value(source.Value, depth)
	if err != nil {
		return nil, err
	}
	t.anchors[source.Name.GetToken().Value] = anchor{value: value, size: t.size - sizeBefore, height: t.deepest - depth}
	t.deepest = max(t.deepest, deepestBefore)
	return value, nil
}

func (t *yamlTree) alias(source *ast.AliasNode, line, depth int) (*node, *Error) {
	a, defined := t.anchors[source.Value.GetToken().Value]
	if !defined {
		// The name is not shown: it may be a secret that starts with *.
		return nil, errorAt(line, "this alias has no anchor before it in the document; text that starts with * needs quotes")
	}
	if t.aliasRoom -= a.size; t.aliasRoom < 0 {
		return nil, errorAt(line, "aliases expand to more than %d bytes", MaxAliasBytes)
	}
	if t.deepest = max(t.deepest, depth+a.height); depth+a.height > MaxDepth {
		return nil, errTooDeep(line)
	}
	t.size += a.size
	return a.value, nil
}

// merge applies <<: the map's own keys win, then those of earlier sources.
func merge(into *node, sources []entry) *Error {
	if len(sources) == 0 {
		return nil
	}
	taken := map[string]bool{}
	for _, e := range into.children {
		taken[e.key] = true
	}
	for _, source := range sources {
		if source.value.kind != mapNode {
			return errorAt(source.line, "<< takes a map or a list of maps")
		}
		for _, e := range source.value.children {
			if !taken[e.key] {
				taken[e.key] = true
				into.children = append(into.children, e)
			}
		}
	}
	return nil
}
