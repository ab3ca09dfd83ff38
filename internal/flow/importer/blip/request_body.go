package blip

import (
	"encoding/json"
	"net/url"
	"strings"

	"github.com/flowai/flowai/internal/tool"
)

// bareMark starts the text that stands for a variable outside quotes, whose value is itself JSON.
const bareMark = "\x00"

func (r *request) setBody(body, contentType string) {
	switch {
	case body == "":
	case r.tool.Method == "GET" || r.tool.Method == "HEAD":
		r.remark("A %s sends no body here, so that of this request was left out.", r.tool.Method)
	case strings.Contains(contentType, "x-www-form-urlencoded") && strings.Contains(body, "="):
		r.tool.Form = tool.Fields{}
		for pair := range strings.SplitSeq(body, "&") {
			field, value, _ := strings.Cut(strings.TrimSpace(pair), "=")
			r.tool.Form[unescape(field)] = r.fill(field, unescape(value), false)
		}
	default:
		parsed := parseNode(jsonToken.ReplaceAllStringFunc(tighten(body), func(token string) string {
			if token[0] == '"' {
				return token
			}
			return `"\u0000` + strings.Trim(token, "{}") + `"`
		}))
		if !parsed.exists() || contentType != "" && !strings.Contains(strings.ToLower(contentType), "json") {
			r.todo("Write the body in the Tool.", "The body of this request is neither JSON nor a form, which are all that a Tool sends, so it was left out.")
			return
		}
		r.tool.Body, _ = json.Marshal(r.bodyValue("", parsed)) // it came from JSON
	}
}

func (r *request) bodyValue(field string, n node) any {
	switch value := n.value.(type) {
	case string:
		if variable, isBare := strings.CutPrefix(value, bareMark); isBare {
			text := code(r.reference(variable))
			return r.parameter(variable, tool.Parameter{Type: "any"}, "parseJSON("+bare(text)+") ?? "+text)
		}
		return r.fill(field, value, false)
	case []any:
		for i, item := range value {
			value[i] = r.bodyValue(field, node{item})
		}
	case map[string]any:
		for _, key := range n.keys() {
			value[key] = r.bodyValue(key, node{value[key]})
		}
	}
	return n.value
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}
