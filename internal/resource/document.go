package resource

import (
	"fmt"
	"reflect"
	"strings"
)

const kindField = "kind"

// Document is a resource and where it was written. One made of a Resource
// alone is valid too: its errors have no file or line.
type Document struct {
	Resource Resource
	File     string
	Line     int

	// lineOf is a function so that printing a Document cannot reach the text
	// of its file.
	lineOf func(path []string) int
}

// readDocument binds and validates one resource. The document has no Resource
// if its kind is not known.
func readDocument(file string, n *node, env LookupEnv) (Document, []*Error) {
	d := Document{File: file, Line: n.line, lineOf: n.lineOf}
	kind, found := n.get(kindField)
	if !found {
		return d, []*Error{errorAt(n.line, "a resource is a map with a kind, one of %s", strings.Join(Kinds(), ", "))}
	}
	r, err := newResource(kind.value.text)
	if err != nil {
		return d, []*Error{errorAt(kind.line, "%v", err)}
	}
	d.Resource = r
	b := &binder{env: env, failed: map[string]bool{}}
	b.bind(n, reflect.ValueOf(r).Elem())
	for _, p := range r.validate() {
		if !b.explains(p) {
			b.errors = append(b.errors, d.locate(p))
		}
	}
	return d, b.errors
}

func (d Document) locate(p problem) *Error {
	e := &Error{File: d.File, Line: d.Line, Cause: p.String(), Field: p.path, Message: p.message}
	if d.lineOf != nil {
		e.Line = d.lineOf(p.path)
	}
	if d.File == "" {
		e.Cause = d.Resource.Ref().String() + ": " + e.Cause
	}
	return e
}

// findDuplicates reports each document that defines a resource again.
func findDuplicates(documents []Document) []*Error {
	var found []*Error
	first := make(map[Ref]Document, len(documents))
	for _, d := range documents {
		ref := d.Resource.Ref()
		earlier, repeated := first[ref]
		switch {
		case !validName.MatchString(ref.Name): // already reported, and not safe to quote
		case !repeated:
			first[ref] = d
		case earlier.File == "":
			found = append(found, d.locate(problemf("name", "%s is defined twice", ref)))
		default:
			place := fmt.Sprintf("%s:%d", earlier.File, earlier.Line)
			found = append(found, d.locate(problemf("name", "%s is already defined at %s", ref, place)))
		}
	}
	return found
}
