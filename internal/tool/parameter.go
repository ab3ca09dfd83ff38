package tool

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// The types of a parameter, as JSON Schema names them.
const (
	typeString  = "string"
	typeNumber  = "number"
	typeInteger = "integer"
	typeBoolean = "boolean"
	typeObject  = "object"
	typeArray   = "array"
	// typeAny is ours: in a schema it is the lack of a type.
	typeAny = "any"
)

type parameter struct {
	kind     string
	required bool
	fallback any
}

func (c *compiler) declare(declared map[string]Parameter) {
	kinds := []string{typeString, typeNumber, typeInteger, typeBoolean, typeObject, typeArray, typeAny}
	c.parameters = make(map[string]parameter, len(declared))
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		at, d := path{"parameters", name}, declared[name]
		p := parameter{kind: cmp.Or(d.Type, typeString), required: d.Required}
		switch {
		case !validName.MatchString(name):
			c.reportf(at, "a parameter's name is made of letters, digits and _, and does not start with a digit")
		case !slices.Contains(kinds, p.kind):
			c.reportf(at.field("type"), "must be one of %s", strings.Join(kinds, ", "))
		case len(d.Default) == 0:
		case d.Required:
			c.reportf(at.field("default"), "a required parameter has no default: keep one of the two")
		default:
			written, err := decodeJSON(d.Default)
			var fits bool
			if p.fallback, fits = convert(written, p.kind); err != nil || !fits {
				c.reportf(at.field("default"), "must be of type %s", p.kind)
			}
		}
		c.parameters[name] = p
	}
}

// Check reports why a call with these arguments could not be made. The error
// holds no value.
func (t *Tool) Check(arguments map[string]any) error {
	v, err := t.bind(arguments)
	if err == nil {
		_, err = t.address.fill(v)
	}
	return err
}

// bind gives each parameter its argument, or its default. Nil counts as not given.
func (t *Tool) bind(arguments map[string]any) (values, error) {
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if _, declared := t.parameters[name]; !declared {
			return nil, fmt.Errorf("the tool has no parameter %q", name)
		}
	}
	v := values{}
	for _, name := range slices.Sorted(maps.Keys(t.parameters)) {
		p, given := t.parameters[name], arguments[name]
		if given == nil && p.required {
			return nil, fmt.Errorf("the parameter %q is required", name)
		}
		if given == nil {
			v[name] = p.fallback
			continue
		}
		plain, err := normalize(given)
		var fits bool
		if v[name], fits = convert(plain, p.kind); err != nil || !fits {
			return nil, fmt.Errorf("the parameter %q must be of type %s", name, p.kind)
		}
	}
	for _, name := range t.secretNames {
		v[secretsPrefix+name] = cmp.Or(t.secrets()[name], mask)
	}
	return v, nil
}

// convert gives a decoded JSON value a type, where that loses nothing: what a
// customer typed is text even when it is a number.
func convert(value any, kind string) (any, bool) {
	if kind == typeAny {
		return value, true
	}
	if text, is := value.(string); is && slices.Contains([]string{typeNumber, typeInteger, typeBoolean}, kind) {
		value, _ = decodeJSON([]byte(text))
	}
	switch v := value.(type) {
	case string:
		return v, kind == typeString
	case map[string]any:
		return v, kind == typeObject
	case []any:
		return v, kind == typeArray
	case nil:
		return nil, false
	}
	if kind == typeString {
		return asText(value), true
	}
	switch v := value.(type) {
	case bool:
		return v, kind == typeBoolean
	case float64:
		return v, kind == typeNumber || kind == typeInteger && v == math.Trunc(v)
	}
	return value, kind == typeNumber || kind == typeInteger
}
