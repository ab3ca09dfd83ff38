package resource

import (
	"bytes"
	"reflect"
	"slices"
)

// ParseSpec reads and validates the JSON of one resource as [Load] would,
// except that it never reads the environment. The spec may repeat the name
// and the kind. Errors are as for [Load], and each names its field.
func ParseSpec(ref Ref, spec []byte) (Document, error) {
	r, err := newResource(ref.Kind)
	if err != nil {
		return Document{}, errorAt(0, "%v", err)
	}
	var root *node
	text, fault := readText(bytes.NewReader(spec))
	if fault == nil {
		root, fault = parseJSON(text)
	}
	switch {
	case fault != nil:
		return Document{}, fault
	case root.kind != mapNode:
		return Document{}, errorAt(0, "must be a JSON object")
	}

	b := &binder{fileless: true, failed: map[string]bool{}}
	if _, named := root.get("name"); !named {
		root.children = append(root.children, entry{key: "name", value: &node{kind: textNode, text: ref.Name}})
	}
	b.bind(root, reflect.ValueOf(r).Elem())
	problems := slices.Concat(b.problems, slices.DeleteFunc(r.validate(), b.explains))
	if r.Ref() != ref {
		problems = append(problems, problemf("name", "must be as in the path, or left out"))
	}
	if kind, given := root.get(kindField); given && kind.value.text != ref.Kind {
		problems = append(problems, problemf(kindField, "must be %s, or left out", ref.Kind))
	}
	found := make([]*Error, len(problems))
	for i, p := range problems {
		found[i] = &Error{Cause: p.String(), Field: p.path, Message: p.message}
	}
	return Document{Resource: r}, join(found)
}

// Faults lists what an error of [Load], [ParseSpec] or [Resolve] holds. It is empty for any other error.
func Faults(err error) (faults []*Error) {
	switch cause := err.(type) { //nolint:errorlint // this is the walk of the tree
	case *Error:
		return []*Error{cause}
	case interface{ Unwrap() []error }:
		for _, part := range cause.Unwrap() {
			faults = append(faults, Faults(part)...)
		}
	}
	return faults
}
