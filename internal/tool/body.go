package tool

import (
	"maps"
	"slices"
	"strconv"
)

func (c *compiler) body(written []byte) any {
	if len(written) == 0 {
		return nil
	}
	value, err := decodeKeepingNumbers(written)
	if err != nil {
		c.reportf(path{"body"}, "is %v", err)
	}
	compiled := c.bodyValue(path{"body"}, value)
	if t, isText := compiled.(template); isText {
		if _, lone := t.lone(); !lone {
			c.reportf(path{"body"}, "must be a map, a list or one placeholder: write the JSON itself, with no quotes around it")
		}
	}
	return compiled
}

func (c *compiler) bodyValue(at path, value any) any {
	switch v := value.(type) {
	case string:
		return c.template(at, v)
	case []any:
		for i, item := range v {
			v[i] = c.bodyValue(at.field(strconv.Itoa(i)), item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			c.checkKey(at, key)
			v[key] = c.bodyValue(at.field(key), v[key])
		}
	}
	return value
}

// fillBody builds a value to encode, so an argument cannot add to the JSON's structure.
func fillBody(body any, v values) any {
	switch b := body.(type) {
	case template:
		if name, lone := b.lone(); lone {
			return v[name]
		}
		return b.fill(v, verbatim)
	case []any:
		items := make([]any, len(b))
		for i, item := range b {
			items[i] = fillBody(item, v)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(b))
		for key, item := range b {
			if t, is := item.(template); !is || !t.absent(v) {
				fields[key] = fillBody(item, v)
			}
		}
		return fields
	}
	return body
}
