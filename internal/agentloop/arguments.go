package agentloop

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/flowai/flowai/internal/flow"
)

const (
	maxArgumentBytes = 32 << 10
	schemaAddress    = "flowai:parameters"
)

// read checks a model's arguments against the schema that it was shown.
func (a ability) read(written string) (flow.Values, error) {
	if len(written) > maxArgumentBytes {
		return nil, fmt.Errorf("the arguments are longer than %d bytes", maxArgumentBytes)
	}
	arguments := flow.Values{}
	if err := json.Unmarshal([]byte(cmp.Or(strings.TrimSpace(written), "{}")), &arguments); err != nil || arguments == nil {
		return nil, errors.New("the arguments must be a JSON object")
	}
	// Models write null for what they mean to leave out.
	maps.DeleteFunc(arguments, func(name string, value any) bool { return value == nil || a.isBound(name) })
	schema, err := compileSchema(a.Parameters)
	if err != nil {
		return nil, fmt.Errorf("the tool's schema cannot be used: %w", err)
	}
	if err := schema.Validate(map[string]any(arguments)); err != nil {
		_, faults, _ := strings.Cut(err.Error(), "\n") // the first line only names the schema
		return nil, fmt.Errorf("the arguments do not fit the schema:\n%s", faults)
	}
	return arguments, nil
}

func compileSchema(text json.RawMessage) (*jsonschema.Schema, error) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	// A server's schema must not make us read a file or a URL.
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if err := compiler.AddResource(schemaAddress, document); err != nil {
		return nil, err
	}
	return compiler.Compile(schemaAddress)
}

// schema is the JSON Schema of a built-in's parameter.
type schema struct {
	Type        string   `json:"type"`
	Description string   `json:"description,omitempty"`
	Enum        []string `json:"enum,omitempty"`
	MinLength   int      `json:"minLength,omitempty"`
	MaxLength   int      `json:"maxLength,omitempty"`
	Items       *schema  `json:"items,omitempty"`
	MinItems    int      `json:"minItems,omitempty"`
	MaxItems    int      `json:"maxItems,omitempty"`
}

func object(properties map[string]schema, required ...string) json.RawMessage {
	encoded, _ := json.Marshal(map[string]any{ // only text and numbers
		"type": "object", "properties": properties, "required": append([]string{}, required...), "additionalProperties": false,
	})
	return encoded
}

func (in *invocation) text(name string) string {
	text, _ := in.arguments[name].(string)
	return strings.TrimSpace(text)
}
