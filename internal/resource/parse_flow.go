package resource

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"github.com/flowai/flowai/internal/flow"
)

// ParseFlow reads the JSON of a definition as strictly as [Load] would. The
// spec may repeat the name and the kind.
//
// The Flow is nil if the spec cannot be read. One that merely does not compile,
// as a draft may not, is returned with its problems.
func ParseFlow(name string, spec []byte) (*Flow, []flow.Problem) {
	var root *node
	text, fault := readText(bytes.NewReader(spec))
	if fault == nil {
		root, fault = parseJSON(text)
	}
	switch {
	case fault != nil && fault.Line > 0:
		return nil, []flow.Problem{{Message: fmt.Sprintf("line %d: %s", fault.Line, fault.Cause)}}
	case fault != nil:
		return nil, []flow.Problem{{Message: fault.Cause}}
	case root.kind != mapNode:
		return nil, []flow.Problem{{Message: "a flow is a JSON object, with start and blocks"}}
	}
	f := &Flow{Name: name}
	b := &binder{failed: map[string]bool{}}
	b.bind(root, reflect.ValueOf(f).Elem())
	unreadable := slices.Concat(b.problems, checkName("name", name))
	if f.Name != name {
		unreadable = append(unreadable, problemf("name", "must be %q, or left out", name))
	}
	if kind, given := root.get(kindField); given && kind.value.text != KindFlow {
		unreadable = append(unreadable, problemf(kindField, "must be %s, or left out", KindFlow))
	}
	if len(unreadable) > 0 {
		return nil, flowProblems(unreadable)
	}
	return f, flowProblems(f.validate())
}

func flowProblems(problems []problem) []flow.Problem {
	var converted []flow.Problem
	for _, p := range problems {
		converted = append(converted, flow.Problem{Path: p.path, Message: p.message})
	}
	return converted
}
