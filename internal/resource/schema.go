package resource

import (
	"encoding/json"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/flowai/flowai/internal/tool"
)

// Schema returns the JSON Schema of a kind's documents, derived from its Go
// type. It describes their shape; expressions and references need [Load] and
// [Resolve].
func Schema(kind string) ([]byte, error) {
	r, err := newResource(kind)
	if err != nil {
		return nil, err
	}
	reflector := jsonschema.Reflector{Anonymous: true, ExpandedStruct: true, Mapper: secretSchema}
	schema := reflector.Reflect(r)
	schema.Title = kind
	schema.Properties.Set(kindField, &jsonschema.Schema{Const: kind})
	schema.Required = append([]string{kindField}, schema.Required...)
	schema.Properties.Value("name").Pattern = validName.String()

	// These may also be written as text alone, which reflection cannot see.
	for _, name := range []string{"Send", "Button", "Placeholder", "Pix", "RecordEvent", "Delay", "Expiry", "Subflow", "Transfer"} {
		if long, used := schema.Definitions[name]; used && kind == KindFlow {
			schema.Definitions[name] = &jsonschema.Schema{OneOf: []*jsonschema.Schema{{Type: "string"}, long}}
		}
	}
	return json.MarshalIndent(schema, "", "  ")
}

func secretSchema(t reflect.Type) *jsonschema.Schema {
	if t == reflect.TypeFor[Secret]() {
		return &jsonschema.Schema{Type: "string", WriteOnly: true}
	}
	if t == reflect.TypeFor[tool.Fields]() {
		// Text that needs no quotes in a file, as in "limit: 10".
		scalar := []*jsonschema.Schema{{Type: "string"}, {Type: "number"}, {Type: "boolean"}}
		return &jsonschema.Schema{Type: "object", AdditionalProperties: &jsonschema.Schema{AnyOf: scalar}}
	}
	return nil
}
