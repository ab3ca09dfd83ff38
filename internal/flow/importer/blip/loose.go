package blip

import (
	"regexp"
	"strings"
)

var (
	// looseToken matches a text, a comment, a comma before a closing bracket, or a name without quotes.
	looseToken = regexp.MustCompile(`(?s:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|/\*.*?\*/)|//.*|,\s*[}\]]|\b[A-Za-z_]\w*\s*:`)
	looseText  = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`, "\r", `\r`, "\n", `\n`, "\t", `\t`)
	// jsonToken matches a text of JSON, or a variable outside one.
	jsonToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|` + referencePattern.String())
)

// tighten rewrites as JSON what people type into Blip's fields, and its reader takes. Variables stay as they are.
func tighten(text string) string {
	return looseToken.ReplaceAllStringFunc(text, func(token string) string {
		switch token[0] {
		case '"', '\'':
			return `"` + looseText.Replace(token[1:len(token)-1]) + `"`
		case '/':
			return ""
		case ',':
			return token[1:]
		}
		return `"` + strings.TrimSpace(token[:len(token)-1]) + `":`
	})
}

// jsonExpression gives JSON that has variables in it. One inside a text is escaped, so that a customer's quote stays in that text.
func (s *scope) jsonExpression(text string) string {
	inText := map[int]bool{}
	for _, token := range jsonToken.FindAllStringIndex(text, -1) {
		for _, at := range referencePattern.FindAllStringIndex(text[token[0]:token[1]], -1) {
			inText[token[0]+at[0]] = text[token[0]] == '"'
		}
	}
	var terms []string
	at := 0
	for _, p := range pieces(text) {
		written := p.text
		if p.name != "" {
			written = "{{" + p.name + "}}"
		}
		term := s.parts(written)[0]
		if p.name != "" && inText[at] {
			term = computed("jsonText([" + bare(code(term)) + "])[2:-2]")
		}
		terms, at = append(terms, code(term)), at+len(written)
	}
	return strings.Join(terms, " + ")
}
