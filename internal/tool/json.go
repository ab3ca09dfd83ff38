package tool

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
)

// decodeJSON reads whole numbers as int, and keeps as text a number that no
// int or float64 could hold.
func decodeJSON(data []byte) (any, error) {
	value, err := decodeKeepingNumbers(data)
	return mapLeaves(value, func(leaf any) any {
		number, is := leaf.(json.Number)
		if !is {
			return leaf
		}
		if whole, err := strconv.Atoi(string(number)); err == nil {
			return whole
		}
		if fraction, err := number.Float64(); err == nil && strings.ContainsAny(string(number), ".eE") {
			return fraction
		}
		return string(number)
	}), err
}

func decodeKeepingNumbers(data []byte) (value any, err error) {
	if !json.Valid(data) {
		return nil, errors.New("not valid JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// mapLeaves replaces, in place, all that is neither a list nor an object.
func mapLeaves(value any, replace func(any) any) any {
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			v[i] = mapLeaves(item, replace)
		}
	case map[string]any:
		for key, item := range v {
			v[key] = mapLeaves(item, replace)
		}
	default:
		return replace(value)
	}
	return value
}

func encodeJSON(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// normalize gives any Go value the form that decodeJSON returns.
func normalize(value any) (any, error) {
	data, err := encodeJSON(value)
	if err != nil {
		return nil, err
	}
	return decodeJSON(data)
}

// asText spells a normalized value.
func asText(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	data, _ := encodeJSON(value) // it came from JSON
	return string(data)
}
