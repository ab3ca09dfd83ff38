package typebot

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

var (
	// placeholder is {{= code =}} or {{variable}}.
	placeholder = regexp.MustCompile(`\{\{=(.+?)=\}\}|\{\{([^{}]+)\}\}`)
	reference   = regexp.MustCompile(`\{\{([^{}]+)\}\}`)
)

// segment is literal text, a variable's name, or code.
type segment struct{ literal, variable, code string }

func segments(source string) (all []segment) {
	done := 0
	for _, m := range placeholder.FindAllStringSubmatchIndex(source, -1) {
		if m[0] > done {
			all = append(all, segment{literal: source[done:m[0]]})
		}
		if done = m[1]; m[2] >= 0 {
			all = append(all, segment{code: source[m[2]:m[3]]})
		} else {
			all = append(all, segment{variable: source[m[4]:m[5]]})
		}
	}
	if done < len(source) {
		all = append(all, segment{literal: source[done:]})
	}
	return all
}

// loneVariable gives the name in a text that is nothing but {{variable}}.
func loneVariable(source string) string {
	if all := segments(source); len(all) == 1 {
		return all[0].variable
	}
	return ""
}

// hasWords says that a text is not blank, whatever its variables hold.
func hasWords(source string) bool {
	return strings.TrimSpace(placeholder.ReplaceAllString(source, "")) != ""
}

func isLiteral(source string) bool { return !placeholder.MatchString(source) }

// evaluate gives the value of a segment. A name that is no variable's gives nothing.
func (c *converter) evaluate(s segment) value {
	c.spent++
	switch {
	case s.literal != "":
		return quoted(s.literal)
	case s.code != "":
		return c.held(c.javaScript(s.code, false))
	case !c.declared[s.variable]:
		c.remark("{{" + importer.Shorten(s.variable, 60) + "}} names no variable, so it gives nothing, as in Typebot.")
		return quoted("")
	}
	return c.named(s.variable)
}

func (c *converter) parts(source string) (all []value) {
	for _, s := range segments(source) {
		all = append(all, c.evaluate(s))
	}
	return all
}

// expression gives a text with placeholders as one value.
func (c *converter) expression(source string) value {
	if len(source)*len(segments(source)) > flow.MaxExpressionCost/4 {
		return c.longText(source)
	}
	return joined(c.parts(source))
}

// longText joins by a script, as an expression pays for every byte of every partial text.
func (c *converter) longText(source string) value {
	all := segments(source)
	if len(all) <= 1 {
		return joined(c.parts(source))
	}
	s := &flow.Script{With: flow.Values{}}
	var written strings.Builder
	for i, part := range all {
		if part.literal != "" {
			written.WriteString(strings.NewReplacer(`\`, `\\`, "`", "\\`", "${", `\${`).Replace(part.literal))
			continue
		}
		identifier := "$" + strconv.Itoa(i)
		if c.declared[part.variable] {
			identifier = "$" + c.flow.Variable(part.variable)
		}
		s.With[identifier] = c.evaluate(part).shown().code
		written.WriteString("${" + identifier + "}")
	}
	s.Source = "return `" + written.String() + "`"
	return c.held(result{script: s, value: value{kind: text, certain: true}})
}

// template gives a text with placeholders as a flow's text.
func (c *converter) template(source string) string { return templateOf(c.parts(source)) }

func templateOf(values []value) string {
	parts := make([]importer.Part, len(values))
	for i, v := range values {
		if literal, err := strconv.Unquote(v.code); err == nil {
			parts[i].Text = literal
		} else {
			parts[i].Expression = v.code
		}
	}
	return strings.TrimSpace(importer.Template(parts...))
}

// rewritePlaceholders rewrites the placeholders of JSON or JavaScript. It tells each
// the quote within which it stands, if any.
func rewritePlaceholders(source string, rewrite func(s segment, quote byte) string) string {
	var out strings.Builder
	var quote byte
	for _, s := range segments(source) {
		if s.literal == "" {
			out.WriteString(rewrite(s, quote))
		}
		out.WriteString(s.literal)
		for i := 0; i < len(s.literal); i++ {
			switch char := s.literal[i]; {
			case quote == 0 && strings.IndexByte("\"'`", char) >= 0:
				quote = char
			case char == quote:
				quote = 0
			case char == '\\':
				i++
			}
		}
	}
	return out.String()
}
