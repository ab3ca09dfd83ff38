package resource

import (
	"fmt"
	"io"
	"slices"
)

// Export writes resources as YAML documents, without their secrets, in the
// order of [Kinds] and then by name. [Load] reads them back unchanged.
func Export(w io.Writer, all []Resource) error { return export(w, all, false) }

// ExportWithSecrets is [Export] for resources that are stored nowhere yet.
func ExportWithSecrets(w io.Writer, all []Resource) error { return export(w, all, true) }

func export(w io.Writer, all []Resource, withSecrets bool) error {
	var out yamlWriter
	for i, r := range sorted(all) {
		spec, _, err := Encode(r)
		if err != nil {
			return err
		}
		root, fault := parseJSON(spec)
		if fault != nil {
			return fmt.Errorf("export %s: %w", r.Ref(), fault)
		}
		kind := entry{key: kindField, value: &node{kind: textNode, text: r.Ref().Kind}}
		root.children = slices.Insert(root.children, 0, kind)
		for _, field := range r.secrets() {
			if withSecrets && !field.value.IsZero() {
				root.put(field.path, field.value.Reveal())
			}
		}
		if i > 0 {
			out.WriteString("---\n")
		}
		out.collection(root, "")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// put adds a text at a path of keys, with any map on the way that is missing.
func (n *node) put(path []string, text string) {
	for _, key := range path {
		e, found := n.get(key)
		if !found {
			e = entry{key: key, value: &node{kind: mapNode}}
			n.children = append(n.children, e)
		}
		n = e.value
	}
	n.kind, n.text = textNode, text
}
