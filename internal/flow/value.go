package flow

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// Values maps names to values: nil, bool, int, float64, string, []any or
// map[string]any. A whole number is always an int, in memory and after JSON.
type Values map[string]any

// UnmarshalJSON keeps integers exact, which encoding/json would make floats.
func (v *Values) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var values map[string]any
	if err := decoder.Decode(&values); err != nil {
		return err
	}
	for name, value := range values {
		var err error
		if values[name], err = canonical(value); err != nil {
			return fmt.Errorf("%q: %w", name, err)
		}
	}
	*v = values
	return nil
}

var (
	errNotFinite = errors.New("division by zero, or a number too large")
	errTooLarge  = fmt.Errorf("the value takes more than %d bytes", MaxStateBytes)
	errTooDeep   = fmt.Errorf("the value nests more than %d levels deep", MaxValueDepth)
)

// canonical copies a value into the form that it would have after a trip
// through JSON, so that a session behaves alike before and after it is saved.
func canonical(value any) (any, error) {
	return canonicalWithin(MaxStateBytes, value)
}

func canonicalWithin(room int, value any) (any, error) {
	copier := valueCopier{room: room}
	return copier.copy(value, 0)
}

// valueCopier counts as it goes: a list that holds another many times over is
// small in memory, and may be enormous once copied.
type valueCopier struct{ room int }

func (c *valueCopier) copy(value any, depth int) (any, error) {
	if depth > MaxValueDepth {
		return nil, errTooDeep
	}
	c.room--
	if text, ok := value.(string); ok {
		c.room -= len(text)
	}
	if c.room < 0 {
		return nil, errTooLarge
	}
	switch v := value.(type) {
	case nil, bool, int:
		return value, nil
	case string:
		if utf8.ValidString(v) {
			return value, nil
		}
		return strings.ToValidUTF8(v, string(utf8.RuneError)), nil
	case json.Number:
		return parseNumber(v)
	case map[string]any:
		return c.copyMap(v, depth)
	case Values:
		return c.copyMap(v, depth)
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return int(v.Int()), nil
	case v.CanUint() && v.Uint() <= math.MaxInt:
		return int(v.Uint()), nil
	case v.CanFloat():
		return canonicalNumber(v.Float())
	case v.Kind() == reflect.Slice:
		return c.copyList(v, depth)
	}
	return nil, fmt.Errorf("a flow cannot hold a %T", value)
}

func (c *valueCopier) copyList(list reflect.Value, depth int) (any, error) {
	copied := make([]any, list.Len())
	for i := range copied {
		var err error
		if copied[i], err = c.copy(list.Index(i).Interface(), depth+1); err != nil {
			return nil, err
		}
	}
	return copied, nil
}

func (c *valueCopier) copyMap(fields map[string]any, depth int) (any, error) {
	copied := make(map[string]any, len(fields))
	// In order, so that of two faults the same one is always reported.
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		c.room -= len(name)
		value, err := c.copy(fields[name], depth+1)
		if err != nil {
			return nil, err
		}
		copied[strings.ToValidUTF8(name, string(utf8.RuneError))] = value
	}
	return copied, nil
}

// sizeOf estimates the length of a canonical value as JSON.
func sizeOf(value any) int {
	const punctuation, scalar = 3, 8
	size := punctuation
	switch v := value.(type) {
	case string:
		size += len(v)
	case []any:
		for _, item := range v {
			size += sizeOf(item)
		}
	case map[string]any:
		for name, item := range v {
			size += punctuation + len(name) + sizeOf(item)
		}
	default:
		size = scalar
	}
	return size
}
