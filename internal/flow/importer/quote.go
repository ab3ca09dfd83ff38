package importer

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"

	"github.com/flowai/flowai/internal/resource"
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

// MissingSecret stands in a secret field whose value the export lacks, so that
// the resource can be applied before a person has it.
const MissingSecret = "replace-me"

// Secret makes a credential fit for a secret field. If it cannot be one, as
// when it is empty, it gives [MissingSecret] and false.
func Secret(value string) (secret resource.Secret, kept bool) {
	value = strings.TrimSpace(value)
	// A file would read ${NAME} from the environment of whoever applies it.
	if value == "" || value == secret.String() || strings.Contains(value, "${") || strings.ContainsFunc(value, unicode.IsControl) {
		return resource.NewSecret(MissingSecret), false
	}
	return resource.NewSecret(value), true
}
