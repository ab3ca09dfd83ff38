package resource

import (
	"reflect"
	"slices"
	"strings"
)

func (b *binder) bindStruct(n *node, target reflect.Value) {
	fields := reflect.VisibleFields(target.Type())
	for _, e := range b.distinct(n) {
		if len(b.path) == 0 && e.key == kindField {
			continue
		}
		i := slices.IndexFunc(fields, func(f reflect.StructField) bool { return !f.Anonymous && jsonName(f) == e.key })
		if i < 0 {
			b.reportf(e.line, "unknown field%s: %s", mentionKey(e), listFields(fields))
			continue
		}
		b.inside(e.key, func() { b.bind(e.value, target.FieldByIndex(fields[i].Index)) })
	}
}

// distinct reports the repeated keys of a map, and returns the other entries.
func (b *binder) distinct(n *node) []entry {
	lines := make(map[string]int, len(n.children))
	entries := make([]entry, 0, len(n.children))
	for _, e := range n.children {
		if first, repeated := lines[e.key]; repeated {
			b.reportf(e.line, "duplicate key%s: it is already on line %d", mentionKey(e), first)
			continue
		}
		lines[e.key] = e.line
		entries = append(entries, e)
	}
	return entries
}

// mentionKey passes over a key with no value: that is what becomes of the
// rest of an unquoted secret after a comma, inside { }.
func mentionKey(e entry) string {
	if e.value.kind == nullNode {
		return ""
	}
	return mention(e.key)
}

func jsonName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	return name
}

func listFields(fields []reflect.StructField) string {
	var names []string
	for _, f := range fields {
		if !f.Anonymous && f.Tag.Get("jsonschema") != "-" {
			names = append(names, jsonName(f))
		}
	}
	if len(names) == 0 {
		return "there are no fields here"
	}
	return "the fields here are " + strings.Join(names, ", ")
}
