package blip

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// node is a part of an export. Exports write numbers as text, leave fields out
// and vary their case, all of which Blip takes; so reading a node never fails.
type node struct{ value any }

// parseNode gives a node that does not exist for a text that is not JSON.
func parseNode(text string) node {
	var n node
	if json.Valid([]byte(text)) {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		_ = decoder.Decode(&n.value)
	}
	return n
}

func (n node) exists() bool { return n.value != nil }

func (n node) isObject() bool {
	_, is := n.value.(map[string]any)
	return is
}

func (n node) get(path ...string) node {
	for _, name := range path {
		fields, _ := n.value.(map[string]any)
		value, found := fields[name]
		if !found {
			spelled := ""
			for key := range fields {
				if strings.EqualFold(key, name) {
					spelled = max(spelled, key)
				}
			}
			if spelled != "" {
				value = fields[spelled]
			}
		}
		n = node{value}
	}
	return n
}

func (n node) keys() []string {
	fields, _ := n.value.(map[string]any)
	return slices.Sorted(maps.Keys(fields))
}

// items takes anything but a list for a list of one.
func (n node) items() []node {
	list, isList := n.value.([]any)
	if !isList {
		list = []any{n.value}
	}
	var items []node
	for _, item := range list {
		if item != nil {
			items = append(items, node{item})
		}
	}
	return items
}

// text gives JSON for anything but a text.
func (n node) text() string {
	switch value := n.value.(type) {
	case nil:
		return ""
	case string:
		return value
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(n.value) // it came from JSON
	return strings.TrimSuffix(out.String(), "\n")
}

func (n node) word() string { return strings.TrimSpace(n.text()) }

func (n node) texts() []string {
	var texts []string
	for _, item := range n.items() {
		texts = append(texts, item.text())
	}
	return texts
}

func (n node) isTrue() bool { return strings.EqualFold(n.word(), "true") }

// number gives 0 for what is not a number of a sane size.
func (n node) number() float64 {
	const most = 1e9
	number, err := strconv.ParseFloat(strings.TrimSuffix(n.word(), "px"), 64)
	if sane := err == nil && number > -most && number < most; !sane {
		return 0
	}
	return number
}

// dropHuge removes the texts and the names that no part of a flow could hold, and reports whether there were any.
func (n node) dropHuge() (dropped bool) {
	const maxName, maxText = 200, 60_000
	huge := func(value any) bool {
		text, _ := value.(string)
		dropped = node{value}.dropHuge() || len(text) > maxText || dropped
		return len(text) > maxText
	}
	switch value := n.value.(type) {
	case []any:
		for i, item := range value {
			if huge(item) {
				value[i] = nil
			}
		}
	case map[string]any:
		maps.DeleteFunc(value, func(name string, field any) bool {
			dropped = dropped || len(name) > maxName
			return len(name) > maxName || huge(field)
		})
	}
	return dropped
}
