package resource

import (
	"encoding/json"
	"io"
	"reflect"
)

// Written is a value and the lines on which its parts were written.
type Written[T any] struct {
	Value T
	// LineOf follows a path of JSON names and list positions, as far as it exists.
	LineOf func(path []string) int
}

// Write writes a map or a list as one YAML document, which [Read] reads back unchanged.
func Write(value any) (string, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	root, fault := parseJSON(data)
	if fault != nil {
		return "", fault
	}
	var out yamlWriter
	out.collection(root, "")
	return out.String(), nil
}

// Read reads each document of a file that holds something other than
// resources, such as flow tests, as strictly and within the same limits.
// Errors are as for [Load].
func Read[T any](name string, r io.Reader) ([]Written[T], error) {
	text, err := readText(r)
	if err != nil {
		err.File = name
		return nil, err
	}
	roots, found := parseText(name, text)
	var all []Written[T]
	for _, root := range roots {
		if root.kind == nullNode {
			continue
		}
		w := Written[T]{LineOf: root.lineOf}
		b := &binder{failed: map[string]bool{}}
		b.bind(root, reflect.ValueOf(&w.Value).Elem())
		all, found = append(all, w), append(found, b.errors...)
	}
	for _, e := range found {
		e.File = name
	}
	return all, join(found)
}
