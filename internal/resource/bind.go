package resource

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// binder fills a resource from nodes, by its JSON field names. Unlike a
// library's decoder it carries on after a fault, and never quotes a value.
type binder struct {
	env LookupEnv
	// fileless is set for what came over the network, which must not read the server's environment.
	fileless bool
	path     []string
	errors   []*Error
	// problems holds the same faults by path.
	problems []problem
	// failed holds the paths that could not be read, and so are not validated.
	failed map[string]bool
}

func pathKey(path []string) string { return strings.Join(path, "\x00") }

func (b *binder) reportf(line int, format string, args ...any) {
	p := problem{slices.Clone(b.path), fmt.Sprintf(format, args...)}
	b.errors, b.problems = append(b.errors, errorAt(line, "%s", p)), append(b.problems, p)
}

// failf reports that the value at the current path is of no use.
func (b *binder) failf(n *node, format string, args ...any) {
	b.reportf(n.line, format, args...)
	b.failed[pathKey(b.path)] = true
}

// explains reports whether a problem merely follows from a fault already reported.
func (b *binder) explains(p problem) bool {
	for i := range p.path {
		if b.failed[pathKey(p.path[:i+1])] {
			return true
		}
	}
	return false
}

func (b *binder) inside(step string, do func()) {
	b.path = append(b.path, step)
	do()
	b.path = b.path[:len(b.path)-1]
}

func (b *binder) bind(n *node, target reflect.Value) {
	if secret, ok := target.Addr().Interface().(*Secret); ok {
		b.bindSecret(n, secret)
		return
	}
	switch kind := target.Kind(); {
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		if n.kind == nullNode {
			// For "input:" it could mean either waiting or not waiting.
			b.failf(n, "has no value: give one, even if only {}, or leave the field out")
			return
		}
		b.bind(n, target.Elem())
	case n.kind == nullNode:
	case target.Type() == reflect.TypeFor[json.RawMessage]():
		b.bindJSON(n, b.untyped(n), target)
	case kind == reflect.String && n.isScalar():
		target.SetString(n.text)
	case kind == reflect.Bool && n.kind == boolNode:
		target.SetBool(strings.EqualFold(n.text, "true"))
	case kind == reflect.Int:
		b.bindInt(n, target)
	case kind == reflect.Float64:
		b.bindFloat(n, target)
	case kind == reflect.Slice && n.kind == listNode:
		b.bindList(n, target)
	case kind == reflect.Struct && n.kind == mapNode:
		b.bindStruct(n, target)
	case kind == reflect.Struct && n.isScalar() && readsJSON(target):
		b.bindJSON(n, n.text, target)
	case kind == reflect.Map && n.kind == mapNode && readsJSON(target):
		b.bindJSON(n, b.untyped(n), target)
	case kind == reflect.Map && n.kind == mapNode:
		b.bindMap(n, target)
	default:
		b.failf(n, "must be %s", describe(target))
	}
}

func describe(target reflect.Value) string {
	switch kind := target.Kind(); {
	case kind == reflect.String:
		return "text; text that starts with { or [ needs quotes"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Slice:
		return "a list"
	case kind == reflect.Struct && readsJSON(target):
		return "text or a map; text that starts with [ needs quotes"
	}
	return "a map"
}

// readsJSON is true of structs that also have a short form, as text, and of
// maps of free values.
func readsJSON(target reflect.Value) bool {
	return target.Addr().Type().Implements(reflect.TypeFor[json.Unmarshaler]())
}

func (b *binder) bindJSON(n *node, value any, target reflect.Value) {
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, target.Addr().Interface())
	}
	if err != nil {
		b.failf(n, "%v", err)
	}
}

func (b *binder) bindList(n *node, target reflect.Value) {
	target.Grow(len(n.children))
	target.SetLen(len(n.children))
	for i, item := range n.children {
		b.inside(strconv.Itoa(i), func() { b.bind(item.value, target.Index(i)) })
	}
}

func (b *binder) bindMap(n *node, target reflect.Value) {
	target.Set(reflect.MakeMapWithSize(target.Type(), len(n.children)))
	for _, e := range b.distinct(n) {
		if target.Type().Elem() == reflect.TypeFor[Secret]() && e.value.kind == nullNode {
			// The key is not shown: it may be the rest of an unquoted secret.
			b.reportf(e.line, "a secret has no value: give one, in quotes if it has a comma, or leave it out to keep the stored one")
			continue
		}
		value := reflect.New(target.Type().Elem()).Elem()
		b.inside(e.key, func() { b.bind(e.value, value) })
		target.SetMapIndex(reflect.ValueOf(e.key), value)
	}
}
