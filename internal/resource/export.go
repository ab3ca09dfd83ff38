package resource

import (
	"fmt"
	"io"
	"slices"
)

// Export writes resources as YAML documents, without their secrets, in the
// order of [Kinds] and then by name. [Load] reads them back unchanged.
func Export(w io.Writer, all []Resource) error {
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
		if i > 0 {
			out.WriteString("---\n")
		}
		out.collection(root, "")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
