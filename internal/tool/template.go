package tool

import (
	"regexp"
	"strings"
)

const (
	namePattern   = `[\pL_][\pL\p{Nd}_]*`
	secretsPrefix = "secrets."
)

var (
	validName   = regexp.MustCompile(`^` + namePattern + `$`)
	placeholder = regexp.MustCompile(`\{\{\s*((?:secrets\.)?` + namePattern + `)\s*\}\}`)
)

// template is text with placeholders. Filling it never reads a value as a
// template in turn.
type template []piece

// piece is literal text, or else the name of a value: "id" or "secrets.key".
type piece struct{ text, name string }

// values holds the arguments and secrets of a call, by placeholder.
type values map[string]any

func (c *compiler) template(at path, text string) template {
	var t template
	literal := func(text string) {
		switch {
		case strings.Contains(text, "{{"):
			c.reportf(at, "a placeholder is {{ parameter }} or {{ secrets.name }}: compute anything else in the flow")
		case strings.Contains(text, "${"):
			c.reportf(at, "only secrets read the environment: put ${NAME} under secrets, and {{ secrets.name }} here")
		case text != "":
			t = append(t, piece{text: text})
		}
	}
	done := 0
	for _, match := range placeholder.FindAllStringSubmatchIndex(text, -1) {
		literal(text[done:match[0]])
		name := text[match[2]:match[3]]
		if secret, is := strings.CutPrefix(name, secretsPrefix); is {
			c.secrets[secret] = true
		} else if _, declared := c.parameters[name]; !declared {
			c.reportf(at, "there is no parameter %q: declare it under parameters", name)
		}
		t, done = append(t, piece{name: name}), match[1]
	}
	literal(text[done:])
	return t
}

// lone returns the name of the placeholder that is the whole template.
func (t template) lone() (name string, ok bool) {
	if len(t) != 1 {
		return "", false
	}
	return t[0].name, t[0].name != ""
}

// absent reports whether the template stands for an argument that was not
// given, so that its field is left out.
func (t template) absent(v values) bool {
	name, lone := t.lone()
	return lone && v[name] == nil
}

func (t template) fill(v values, escape func(string) string) string {
	var out strings.Builder
	for _, p := range t {
		out.WriteString(p.text)
		if p.name != "" {
			out.WriteString(escape(asText(v[p.name])))
		}
	}
	return out.String()
}

// verbatim is the escape for text that is encoded as a whole afterwards.
func verbatim(text string) string { return text }
