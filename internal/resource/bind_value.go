package resource

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
)

func (b *binder) bindSecret(n *node, target *Secret) {
	if !n.isScalar() {
		b.failf(n, "must be text; text that starts with { or [ needs quotes")
		return
	}
	written := n.text
	if n.kind == nullNode {
		written = ""
	}
	if b.fileless && strings.Contains(written, "${") {
		b.failf(n, "must be the value itself: ${NAME} reads the environment only in files")
		return
	}
	var err error
	if *target, err = b.env.secret(written); err != nil {
		b.failf(n, "%v", err)
	}
}

func (b *binder) bindInt(n *node, target reflect.Value) {
	number, err := strconv.ParseInt(n.text, 10, 32)
	if err != nil {
		b.failf(n, "must be a whole number, in digits only")
		return
	}
	target.SetInt(number)
}

func (b *binder) bindFloat(n *node, target reflect.Value) {
	number, err := strconv.ParseFloat(n.text, 64)
	if err != nil || !json.Valid([]byte(n.text)) {
		b.failf(n, "must be a number, written like 12 or 0.5")
		return
	}
	target.SetFloat(number)
}

// untyped reads a value whose type only its spelling can tell.
func (b *binder) untyped(n *node) any {
	switch n.kind {
	case textNode:
		return n.text
	case boolNode:
		return strings.EqualFold(n.text, "true")
	case numberNode:
		if !isExactNumber(n.text) {
			b.failf(n, "%s would not keep its digits as a number: put it in quotes if it is text, or write it like 12 or 0.5", n.text)
			return nil
		}
		return json.Number(n.text)
	case listNode:
		items := make([]any, len(n.children))
		for i, item := range n.children {
			b.inside(strconv.Itoa(i), func() { items[i] = b.untyped(item.value) })
		}
		return items
	case mapNode:
		fields := make(map[string]any, len(n.children))
		for _, e := range b.distinct(n) {
			b.inside(e.key, func() { fields[e.key] = b.untyped(e.value) })
		}
		return fields
	case nullNode:
	}
	return nil
}

// isExactNumber is false of a postcode such as 01310100, a phone such as
// +5511999990000 and an integer too long for 64 bits, none of which would
// survive being read as a number.
func isExactNumber(text string) bool {
	if !json.Valid([]byte(text)) {
		return false
	}
	var err error
	if strings.ContainsAny(text, ".eE") {
		_, err = strconv.ParseFloat(text, 64)
	} else {
		_, err = strconv.ParseInt(text, 10, 64)
	}
	return err == nil
}
