package flow

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

// callAsText gives what a message would show, but keeps null, and a list as a list.
func callAsText(a *arguments) any {
	value, err := canonical(a.values[0])
	if err != nil {
		a.fail(err)
	}
	show := func(value any) any {
		if value == nil {
			return nil
		}
		text, _ := format(value) // a canonical value always encodes
		return text
	}
	list, isList := value.([]any)
	if !isList {
		return show(value)
	}
	for i, item := range list {
		list[i] = show(item)
	}
	return list
}

var decimalNumber = regexp.MustCompile(`^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$`)

// callAsNumber is float for what may be no number: it gives null rather than fail.
func callAsNumber(a *arguments) any {
	value, _ := canonical(a.values[0]) // one too large is no number either
	switch v := value.(type) {
	case int, float64:
		return v
	case string:
		v = strings.TrimSpace(v)
		if number, err := strconv.ParseFloat(v, 64); err == nil && decimalNumber.MatchString(v) {
			value, _ = canonicalNumber(number)
			return value
		}
	}
	return nil
}

// callAsValue reads a text as JSON's number, boolean or null. Those have no
// leading zero or plus, so a postcode or a phone stays text, as does a number
// with more digits than a script could hold.
func callAsValue(a *arguments) any {
	const largestExact = 1 << 53
	text, isText := a.values[0].(string)
	var value any
	if !isText || json.Unmarshal([]byte(text), &value) != nil {
		return a.values[0]
	}
	switch v := value.(type) {
	case nil, bool:
		return v
	case float64:
		if v > -largestExact && v < largestExact {
			value, _ = canonicalNumber(v)
			return value
		}
	}
	return text
}
