package flow

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// callParseJSON gives nil for a text that is not JSON.
func callParseJSON(a *arguments) any {
	var parsed Values
	if text := a.text(0); !json.Valid([]byte(text)) {
		return nil
	} else if err := json.Unmarshal([]byte(`{"value":`+text+`}`), &parsed); err != nil {
		a.fail(errTooLarge)
	}
	return parsed["value"]
}

// callJSONText works on the text itself, which keeps the order of keys and every digit.
func callJSONText(a *arguments) any {
	text, err := format(a.values[0])
	if err != nil {
		a.fail(errNotFinite)
	}
	if len(a.values) == 1 {
		return text
	}
	part := json.RawMessage(text)
	for step := range strings.SplitSeq(a.text(1), ".") {
		part = jsonPart(part, step)
	}
	var inner string
	if bytes.HasPrefix(part, []byte(`"`)) && json.Unmarshal(part, &inner) == nil {
		return inner
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, part) // a missing part leaves it empty
	return compact.String()
}

func jsonPart(whole json.RawMessage, step string) json.RawMessage {
	var fields map[string]json.RawMessage
	if json.Unmarshal(whole, &fields) == nil {
		return fields[step]
	}
	var items []json.RawMessage
	if i, err := strconv.Atoi(step); err == nil && json.Unmarshal(whole, &items) == nil && i >= 0 && i < len(items) {
		return items[i]
	}
	return nil
}

func callJSONValue(a *arguments) any {
	return valuePart(a.values[0], strings.Split(a.text(1), "."))
}

// valuePart gives nil where the steps lead nowhere.
func valuePart(value any, steps []string) any {
	if len(steps) == 0 {
		return value
	}
	if fields, isMap := value.(map[string]any); isMap {
		return valuePart(fields[steps[0]], steps[1:])
	}
	items, isList := value.([]any)
	if i, err := strconv.Atoi(steps[0]); err == nil && i >= 0 && i < len(items) {
		return valuePart(items[i], steps[1:])
	}
	if !isList || steps[0] != "*" {
		return nil
	}
	all := []any{}
	for _, item := range items {
		part := valuePart(item, steps[1:])
		if inner, isList := part.([]any); isList {
			all = append(all, inner...)
		} else {
			all = append(all, part)
		}
	}
	return all
}
