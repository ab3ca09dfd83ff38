package resource

import "strconv"

// node is a value as written in YAML or JSON, with its line. A scalar keeps
// its spelling until the field that receives it says what it is, so an
// unquoted id loses no zero or digit.
type node struct {
	kind nodeKind
	line int
	text string // of a scalar
	// children holds the items of a list, with no keys, or the entries of a
	// map, in the order written and with any repeats.
	children []entry
}

type entry struct {
	key   string
	line  int
	value *node
}

type nodeKind int

const (
	nullNode nodeKind = iota
	textNode
	boolNode
	numberNode // anything unquoted that looks like a number
	listNode
	mapNode
)

func (n *node) isScalar() bool { return n.kind != listNode && n.kind != mapNode }

// get returns the first entry of a map that has the key.
func (n *node) get(key string) (entry, bool) {
	for _, e := range n.children {
		if n.kind == mapNode && e.key == key {
			return e, true
		}
	}
	return entry{}, false
}

// lineOf follows a path as far as it exists, so a missing field is reported
// where its parent starts.
func (n *node) lineOf(path []string) int {
	line := n.line
	for _, step := range path {
		next, found := n.get(step)
		if n.kind == listNode {
			if i, err := strconv.Atoi(step); err == nil && i < len(n.children) {
				next, found = n.children[i], true
			}
		}
		if !found {
			break
		}
		n, line = next.value, next.line
	}
	return line
}
