package importer

import (
	"encoding/json"
	"strconv"
	"strings"
)

// Quote writes text as a literal of an expression.
func Quote(text string) string { return strconv.Quote(strings.ToValidUTF8(text, "\uFFFD")) }

// QuoteJS writes text as a literal of a script.
func QuoteJS(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// Part is literal text or, if Expression is set, what that gives.
type Part struct{ Text, Expression string }

// Literal writes a flow's text that shows exactly the text given.
func Literal(text string) string { return Template(Part{Text: text}) }

// Template writes a flow's text from its parts. No brace of a literal part can
// open an expression.
func Template(parts ...Part) string {
	var out, pending strings.Builder
	flush := func(beforeExpression bool) {
		text := strings.ReplaceAll(pending.String(), "{{", `{{ "{{" }}`)
		if rest, open := strings.CutSuffix(text, "{"); open && beforeExpression {
			text = rest + `{{ "{" }}`
		}
		out.WriteString(text)
		pending.Reset()
	}
	for _, part := range parts {
		if part.Expression == "" {
			pending.WriteString(part.Text)
			continue
		}
		flush(true)
		out.WriteString("{{ " + part.Expression + " }}")
	}
	flush(false)
	return out.String()
}
