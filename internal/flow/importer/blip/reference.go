package blip

import (
	"regexp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow/importer"
)

var referencePattern = regexp.MustCompile(`\{\{([\w.@#\[\]-]+)\}\}`)

func hasVariables(text string) bool { return referencePattern.MatchString(text) }

// piece is literal text or, if name is set, one of Blip's variables.
type piece struct{ text, name string }

func pieces(text string) (all []piece) {
	done := 0
	for _, match := range referencePattern.FindAllStringSubmatchIndex(text, -1) {
		if match[0] > done {
			all = append(all, piece{text: text[done:match[0]]})
		}
		all, done = append(all, piece{name: text[match[2]:match[3]]}), match[1]
	}
	if done < len(text) {
		all = append(all, piece{text: text[done:]})
	}
	return all
}

func (s *scope) parts(text string) (parts []importer.Part) {
	for _, p := range pieces(text) {
		part := importer.Part{Text: p.text}
		if p.name != "" {
			part = s.reference(p.name)
		}
		if last := len(parts) - 1; last >= 0 && part.Expression == "" && parts[last].Expression == "" {
			parts[last].Text += part.Text
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

// markup is the HTML that Blip takes in a text, with what stands for it on WhatsApp.
var markup = strings.NewReplacer("<br>", "\n", "<br/>", "\n", "<br />", "\n", "<b>", "*", "</b>", "*", "<strong>", "*", "</strong>", "*", "<i>", "_", "</i>", "_")

// template turns a text of Blip's into a flow's. One that is blank gives "".
func (s *scope) template(text string) string {
	parts := s.parts(markup.Replace(text))
	for i := range parts {
		parts[i].Expression = bare(parts[i].Expression)
	}
	if written := importer.Template(parts...); strings.TrimSpace(written) != "" {
		return written
	}
	return ""
}

// expression turns a text of Blip's into an expression that gives it.
func (s *scope) expression(text string) string {
	parts := s.parts(text)
	switch len(parts) {
	case 0:
		return `""`
	case 1:
		return bare(code(parts[0]))
	}
	terms := make([]string, len(parts))
	for i, part := range parts {
		terms[i] = code(part)
	}
	return strings.Join(terms, " + ")
}

// name is source.name@property, of which only name is required.
type name struct{ source, name, property string }

var sources = strings.Fields("context contact calendar random bucket config input state tunnel application ticket resource aianswers secret blipfunction aiagent")

func readName(written string) name {
	var n name
	n.name, n.property, _ = strings.Cut(strings.TrimSpace(written), "@")
	n.property = strings.Trim(strings.NewReplacer("[", ".", "]", "").Replace(n.property), ".")
	n.source = "context"
	if source, rest, dotted := strings.Cut(n.name, "."); dotted {
		for _, known := range sources {
			if strings.EqualFold(source, known) {
				n.source, n.name = known, rest
			}
		}
	}
	return n
}

// contextName is the name under which a variable is set. Ours, which have spaces, stay apart.
func contextName(written string) string {
	return strings.ReplaceAll(strings.TrimPrefix(strings.TrimSpace(written), "context."), " ", "_")
}

// target gives the variable that a field says to set, or "" if there is none.
func (s *scope) target(field node) string {
	if hasVariables(field.text()) {
		s.todo("Give it a name that is written out.", "The variable %s takes its name from another, so it is not set.", field.word())
		return ""
	}
	return contextName(field.text())
}

// reference gives what {{written}} stands for.
func (s *scope) reference(written string) importer.Part {
	if l, is := s.lookupOf(written); is {
		return l.value()
	}
	n := readName(written)
	value, known := s.value(&n)
	switch {
	case !known:
		s.todo("Put a value of your own in its place.", "{{%s}} has no counterpart here, so it is empty.", written)
		return importer.Part{}
	case n.property == "" || value == importer.Part{}:
		return value
	}
	return computed("jsonText(" + bare(code(value)) + ", " + importer.Quote(n.property) + ")")
}

// value clears the property of a name if it has applied that too.
func (s *scope) value(n *name) (value importer.Part, known bool) {
	switch lower := strings.ToLower(n.name); n.source {
	case "context":
		return s.contextValue(contextName(n.name)), true
	case "config", "resource", "bucket":
		return s.setting(*n), true
	case "input":
		return s.inputValue(n)
	case "contact":
		return s.contactValue(n), true
	case "state":
		return s.stateValue(n.name)
	case "calendar":
		return calendarValue(lower)
	case "random":
		expression := map[string]string{"guid": "uuid()", "integer": "string(randomInt(2147483647))", "string": `replace(uuid(), "-", "")`}[lower]
		return computed(expression), expression != ""
	case "tunnel":
		if lower == "identity" || lower == "originator" {
			return computed(identity), true
		}
		return importer.Part{Text: s.Name + "@msging.net"}, true
	case "application":
		address := s.Name + "@msging.net"
		text, known := map[string]string{"identifier": s.Name, "domain": "msging.net", "identity": address, "node": address, "instance": ""}[lower]
		return importer.Part{Text: text}, known
	}
	return value, false
}

func (s *scope) contextValue(variable string) importer.Part {
	if variable == deskStatus || variable == agentStatus {
		return importer.Part{Text: "Success"} // the other outcomes are tested before the handoff
	}
	if variable = s.project.spelled(variable); !s.project.written[variable] {
		s.Remark("", "", "Nothing in these exports sets the variable "+variable+", so it is empty unless the API does.")
	}
	return computed(s.read(variable))
}

// given is the value of a config, resource or bucket, which only an export in the runtime's form may hold.
func (b *bot) given(n name) (value string, known bool) {
	key := n.source + "." + n.name
	if n.source == "config" {
		if held := b.configuration.get(n.name); held.exists() {
			return held.text(), true
		}
		key = n.name
	}
	return b.project.job.Value(b.File, key)
}

// setting keeps such a value in a variable, where it can be changed in one place.
func (s *scope) setting(n name) importer.Part {
	value, known := s.given(n)
	variable := s.helperVariable(n.source+"_"+n.name, value)
	if !known {
		s.todo("Give the variable "+variable+" its value.", "Exports do not hold the value of {{%s.%s}}.", n.source, n.name)
	}
	if importer.NamesCredential(n.name) {
		s.mask(variable)
	}
	return computed(variable)
}

func (b *bot) mask(variable string) {
	if !slices.Contains(b.Sensitive, variable) {
		b.Sensitive = append(b.Sensitive, variable)
	}
}
