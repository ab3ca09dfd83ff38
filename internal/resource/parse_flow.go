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
	root, fault := readJSONMap(spec)
	switch {
	case fault != nil && fault.Line > 0:
		return nil, []flow.Problem{{Message: fmt.Sprintf("line %d: %s", fault.Line, fault.Cause)}}
	case fault != nil:
		return nil, []flow.Problem{{Message: fault.Cause}}
	}
	f, unreadable := bindFlow(name, root)
	if f == nil {
		return nil, flowProblems(unreadable)
	}
	return f, flowProblems(f.validate())
}

func readJSONMap(spec []byte) (root *node, fault *Error) {
	text, fault := readText(bytes.NewReader(spec))
	if fault == nil {
		root, fault = parseJSON(text)
	}
	if fault == nil && root.kind != mapNode {
		return nil, errorAt(0, "a flow is a JSON object, with start and blocks")
	}
	return root, fault
}

// bindFlow gives either a flow, which may not compile, or why there is none.
func bindFlow(name string, root *node) (*Flow, []problem) {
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
		return nil, unreadable
	}
	return f, nil
}

func flowProblems(problems []problem) []flow.Problem {
	var converted []flow.Problem
	for _, p := range problems {
		converted = append(converted, flow.Problem{Path: p.path, Message: p.message})
	}
	return converted
}
