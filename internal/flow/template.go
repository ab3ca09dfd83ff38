package flow

import (
	"strings"
	"unicode/utf8"
)

// template is text with expressions in {{ }}. It is split when compiled, so
// what an expression gives is never searched for more expressions.
type template []templatePart

type templatePart struct {
	text       string
	expression *expression // follows the text; nil in the last part
}

func (c *compiler) template(at path, source string) template {
	if isBlank(source) {
		c.reportf(at, "text is required")
	}
	var t template
	length := 0
	for {
		text, rest, opened := strings.Cut(source, "{{")
		length += utf8.RuneCountInString(text)
		if !opened {
			t = append(t, templatePart{text: text})
			break
		}
		end := expressionEnd(rest)
		if end < 0 {
			c.reportf(at, `{{ is never closed: end the expression with }}, or write {{ "{{" }} for the braces themselves`)
			t = append(t, templatePart{text: source}) // for a sketch to show
			break
		}
		t = append(t, templatePart{text: text, expression: c.expression(at, rest[:end])})
		source = rest[end+len("}}"):]
	}
	if length > MaxTextLength {
		c.reportf(at, "%d characters are too many: a text may have %d", length, MaxTextLength)
	}
	return t
}

// optionalTemplate gives nil, which renders as nothing, for a field left out.
func (c *compiler) optionalTemplate(at path, source string) template {
	if source == "" {
		return nil
	}
	return c.template(at, source)
}

func (c *compiler) templates(at path, sources []string) []template {
	var all []template
	for i, source := range sources {
		all = append(all, c.template(at.index(i), source))
	}
	return all
}

func isComputed(source string) bool { return strings.Contains(source, "{{") }

// expressionEnd finds the first }} that is neither in quotes nor the end of a
// map that the expression opened. It returns -1 if there is none.
func expressionEnd(s string) int {
	var quote byte
	depth := 0
	for i := 0; i < len(s); i++ {
		switch char := s[i]; {
		case quote != 0:
			if char == quote {
				quote = 0
			} else if char == '\\' && quote != '`' {
				i++
			}
		case char == '"' || char == '\'' || char == '`':
			quote = char
		case char == '{':
			depth++
		case char == '}' && depth > 0:
			depth--
		case strings.HasPrefix(s[i:], "}}"):
			return i
		}
	}
	return -1
}

func (t template) render(r *runner) (string, error) {
	return t.fill(func(e *expression) (string, error) { return e.text(r) })
}

func (t template) fill(textOf func(*expression) (string, error)) (string, error) {
	if len(t) == 1 {
		return t[0].text, nil
	}
	var out strings.Builder
	for _, part := range t {
		out.WriteString(part.text)
		// What lies past the longest message would be cut anyway.
		if part.expression == nil || out.Len() > MaxTextLength*utf8.UTFMax {
			break
		}
		text, err := textOf(part.expression)
		if err != nil {
			return "", err
		}
		out.WriteString(text)
	}
	return shorten(out.String(), MaxTextLength), nil
}

// shorten cuts text to a length in characters and marks the cut. Failing
// instead would leave a customer unanswered for having written too much.
func shorten(text string, maxLength int) string {
	if len(text) <= maxLength || utf8.RuneCountInString(text) <= maxLength {
		return text
	}
	return string([]rune(text)[:maxLength-1]) + "…"
}
