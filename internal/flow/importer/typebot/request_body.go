package typebot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/tool"
)

func (r *request) body(o requestOptions, contentType string) {
	source := strings.TrimSpace(o.Webhook.Body)
	isForm := strings.Contains(contentType, "x-www-form-urlencoded")
	var body any
	if !o.IsCustomBody || source == "" || source == "{{state}}" {
		body = r.everyAnswer()
	} else if body = r.customBody(source); body == nil && isForm {
		fields := map[string]any{}
		for _, f := range fieldsOf(source) {
			fields[string(f.Key)] = r.fill(string(f.Key), string(f.Value), emptyByDefault())
		}
		body = fields
	}
	fields, isMap := body.(map[string]any)
	switch {
	case body == nil:
		r.c.todo("The request's body is neither JSON nor a form, and was left out.", fmt.Sprintf("Write it in the Tool %s.", r.tool.Name))
	case isForm && isMap:
		r.tool.Form = tool.Fields{}
		for key, value := range fields {
			if r.tool.Form[key], isMap = value.(string); !isMap {
				r.tool.Form[key] = string(encode(value))
			}
		}
	default:
		r.tool.Body = encode(body)
	}
}

func encode(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was decoded from JSON, or is made of texts
	return bytes.TrimSpace(out.Bytes())
}

// emptyByDefault is for a variable with no value, which Typebot sends as "".
func emptyByDefault() tool.Parameter { return tool.Parameter{Default: json.RawMessage(`""`)} }

// bareMark starts a text that stands for a placeholder outside JSON's quotes.
const bareMark = "\x00"

// customBody gives nil for what is not JSON, whatever its variables hold.
func (r *request) customBody(source string) any {
	var bare []segment
	quoted := rewritePlaceholders(source, func(s segment, quote byte) string {
		if quote == 0 {
			bare = append(bare, s)
			return string(encode(bareMark + strconv.Itoa(len(bare)-1)))
		}
		written := "{{" + s.variable + "}}"
		if s.code != "" {
			written = "{{=" + s.code + "=}}"
		}
		escaped := encode(written)
		return string(escaped[1 : len(escaped)-1])
	})
	var body any
	decoder := json.NewDecoder(strings.NewReader(quoted))
	decoder.UseNumber()
	if !json.Valid([]byte(quoted)) || decoder.Decode(&body) != nil {
		return nil
	}
	if whole, isText := body.(string); isText && !strings.HasPrefix(whole, bareMark) {
		return nil
	}
	return r.fillJSON("", body, bare)
}

func (r *request) fillJSON(key string, part any, bare []segment) any {
	switch v := part.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			v[key] = r.fillJSON(key, v[key], bare)
		}
	case []any:
		for i, item := range v {
			v[i] = r.fillJSON(key, item, bare)
		}
	case string:
		index, marked := strings.CutPrefix(v, bareMark)
		i, err := strconv.Atoi(index)
		if !marked || err != nil || i < 0 || i >= len(bare) {
			return r.fill(key, v, emptyByDefault())
		}
		given := r.c.evaluate(bare[i])
		if !given.kind.within(number | list) {
			given = value{code: fmt.Sprintf("parseJSON(%s) ?? %s", given.shown().code, given.operand())}
		}
		return r.parameter(cmp.Or(bare[i].variable, "value")+" json", given, tool.Parameter{Type: "any"})
	}
	return part
}

// everyAnswer is the body that Typebot sends by default: the variables that
// have a value, and the other answers by the titles of their groups.
func (r *request) everyAnswer() map[string]any {
	c := r.c
	c.seen.answers = true
	untyped := tool.Parameter{Type: "any"}
	body := map[string]any{"submittedAt": r.parameter("submittedAt", value{code: "inUTC(now)"}, tool.Parameter{})}
	if !c.afford(len(c.unnamed) + len(c.declared)) {
		return body
	}
	for _, key := range slices.Sorted(maps.Keys(c.unnamed)) {
		body[key] = r.parameter(key, call(text, "asText", c.unnamed[key]), untyped)
	}
	for _, theirs := range slices.Sorted(maps.Keys(c.declared)) {
		if !c.isHidden(theirs) && (!c.isPrefilled(theirs) || fromChannel(theirs) != "") {
			body[theirs] = r.parameter(theirs, c.named(theirs).stored(), untyped)
		}
	}
	return body
}
