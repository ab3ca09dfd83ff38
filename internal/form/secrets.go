package form

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// minEchoBytes is the length from which a sensitive value found elsewhere is an echo, and no coincidence.
const minEchoBytes = 4

// maxLearned bounds the texts that are looked for everywhere. Those past it, as
// in a long list from a tool, are still masked by name and wherever an expression takes them.
const maxLearned = 256

// secrets knows the sensitive values that one exchange has met.
type secrets struct {
	// sensitive lists the names of the fields that hold them, at any depth.
	sensitive []string
	texts     []string
}

// HoldsSensitive reports whether a value has a field that the endpoint calls sensitive.
func (e *Endpoint) HoldsSensitive(v any) bool {
	s := secrets{sensitive: e.sensitive}
	s.learn(v)
	return len(s.texts) > 0
}

func (s *secrets) names(name string) bool { return slices.Contains(s.sensitive, name) }

// admit takes in an object from outside.
func (s *secrets) admit(object map[string]any) value {
	s.learn(object)
	return value{object, s.mask(object)}
}

// learn notes the values of sensitive fields.
func (s *secrets) learn(v any) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			s.learn(item)
		}
	case map[string]any:
		for name, item := range v {
			if s.names(name) {
				s.note(item, 1, maxLearned)
			} else {
				s.learn(item)
			}
		}
	}
}

// note adds every text in a value that has at least minBytes, until there are limit.
func (s *secrets) note(v any, minBytes, limit int) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			s.note(item, minBytes, limit)
		}
	case map[string]any:
		for _, item := range v {
			s.note(item, minBytes, limit)
		}
	default:
		if text := textOf(v); len(text) >= minBytes && len(s.texts) < limit && !slices.Contains(s.texts, text) {
			s.texts = append(s.texts, text)
		}
	}
}

// mask copies a value without its sensitive fields, and without what echoes them.
func (s *secrets) mask(v any) any {
	if len(s.sensitive) == 0 {
		return v
	}
	switch v := v.(type) {
	case []any:
		masked := make([]any, len(v))
		for i, item := range v {
			masked[i] = s.mask(item)
		}
		return masked
	case map[string]any:
		masked := make(map[string]any, len(v))
		for name, item := range v {
			if masked[name] = flow.Mask; !s.names(name) {
				masked[name] = s.mask(item)
			}
		}
		return masked
	}
	text := textOf(v)
	if slices.ContainsFunc(s.texts, func(secret string) bool { return len(secret) >= minEchoBytes && strings.Contains(text, secret) }) {
		return flow.Mask
	}
	return v
}

// maskChanges copies a value without the parts in which it differs from blind, and notes those.
func (s *secrets) maskChanges(actual, blind any) any {
	switch actual := actual.(type) {
	case []any:
		if blind, alike := blind.([]any); alike && len(blind) == len(actual) {
			masked := make([]any, len(actual))
			for i, item := range actual {
				masked[i] = s.maskChanges(item, blind[i])
			}
			return masked
		}
	case map[string]any:
		if blind, alike := blind.(map[string]any); alike && len(blind) == len(actual) {
			masked := make(map[string]any, len(actual))
			for name, item := range actual {
				masked[name] = s.maskChanges(item, blind[name])
			}
			return masked
		}
	default:
		if actual == blind {
			return actual
		}
	}
	s.note(actual, minEchoBytes, math.MaxInt)
	return flow.Mask
}

// textOf is empty for what is neither text nor a number.
func textOf(v any) string {
	switch v := v.(type) {
	case string:
		return v
	case int:
		return strconv.Itoa(v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return ""
}
