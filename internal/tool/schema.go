package tool

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
)

// Description says what the tool is for.
func (t *Tool) Description() string { return t.description }

// ReadOnly reports whether its method promises to change nothing.
func (t *Tool) ReadOnly() bool { return t.method == http.MethodGet || t.method == http.MethodHead }

// Schema is the JSON Schema of its arguments. The caller must not change it.
func (t *Tool) Schema() json.RawMessage { return t.schema }

func schemaOf(parameters map[string]Parameter) json.RawMessage {
	type property struct {
		Type        string          `json:"type,omitempty"`
		Description string          `json:"description,omitempty"`
		Default     json.RawMessage `json:"default,omitempty"`
		Items       *struct{}       `json:"items,omitempty"`
	}
	properties, required := map[string]property{}, []string{}
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		declared := parameters[name]
		p := property{Type: cmp.Or(declared.Type, typeString), Description: declared.Description, Default: declared.Default}
		switch p.Type {
		case typeArray:
			p.Items = &struct{}{} // OpenAI refuses an array without it
		case typeAny:
			p.Type = ""
		}
		if properties[name] = p; declared.Required {
			required = append(required, name)
		}
	}
	schema, _ := json.Marshal(map[string]any{ // the defaults have been checked
		"type": typeObject, "properties": properties, "required": required, "additionalProperties": false,
	})
	return schema
}
