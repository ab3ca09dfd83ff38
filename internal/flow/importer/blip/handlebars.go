package blip

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flow/script"
)

// templatePrelude gives a template its data as Blip does: the fields of an object stand for themselves.
const templatePrelude = `const data = {};
for (const [name, text] of Object.entries(given)) {
  let value = text;
  try { value = JSON.parse(text); } catch {}
  if (value && typeof value === "object" && !Array.isArray(value)) Object.assign(data, value);
  data[name] = typeof value === "object" ? value : text;
}
const show = (value) => value == null ? "" : typeof value === "object" ? JSON.stringify(value) : value;
const holds = (value) => Array.isArray(value) ? value.length > 0 : Boolean(value);
let out = "";
`

var (
	handlebarsTag  = regexp.MustCompile(`(?s)\{\{!--.*?--\}\}|\{\{\{.*?\}\}\}|\{\{.*?\}\}`)
	handlebarsPath = regexp.MustCompile(`^(?:\.\./)*@?[\pL\d_.\[\]-]+$`)
	// A tag of a section that has a line to itself takes the line with it.
	standaloneTag = regexp.MustCompile(`(?m)^[ \t]*(\{\{(?:[#/!][^{}]*|else[^{}]*)\}\})[ \t]*\r?\n`)
	trimmedSpace  = regexp.MustCompile(`\s*(\{\{)~|~(\}\})\s*`)
)

// handlebars turns a template into a script. It knows values, if, unless, each, with and else.
func (s *scope) handlebars(a action) []flow.Action {
	output := s.target(a.settings.get("outputVariable"))
	body, err := compileHandlebars(a.settings.get("template").text())
	if output == "" {
		err = errors.New("it names no variable for its result")
	}
	if err != nil {
		s.todo("Write it as a script.", "The template was left out: %v.", err)
		return nil
	}
	given := s.newArguments()
	var fields []string
	for _, variable := range a.settings.get("inputVariables").texts() {
		fields = append(fields, importer.QuoteJS(variable)+": "+given.name(variable))
	}
	source := "const given = {" + strings.Join(fields, ", ") + "};\n" + templatePrelude + body + "return out;"
	return []flow.Action{{Script: &flow.Script{Source: source, With: given.values, Save: s.write(output)}}}
}

// section is an open {{#helper}}.
type section struct {
	helper string
	// closing is the code that ends it, and context the variable that this stands for inside it.
	closing, context string
	// loop numbers the innermost each.
	loop int
}

type handlebarsCompiler struct {
	out  strings.Builder
	open []section
}

func compileHandlebars(template string) (string, error) {
	if len(template) > script.MaxSourceBytes {
		return "", errors.New("it is longer than a script may be")
	}
	template = trimmedSpace.ReplaceAllString(standaloneTag.ReplaceAllString(template, "$1"), "$1$2")
	c := handlebarsCompiler{open: []section{{context: "data"}}}
	done := 0
	for _, at := range handlebarsTag.FindAllStringIndex(template, -1) {
		c.text(template[done:at[0]])
		if err := c.tag(strings.TrimSpace(strings.Trim(template[at[0]:at[1]], "{}"))); err != nil {
			return "", err
		}
		done = at[1]
	}
	if c.text(template[done:]); len(c.open) > 1 {
		return "", fmt.Errorf("#%s is never closed", c.top().helper)
	}
	return c.out.String(), nil
}

func (c *handlebarsCompiler) top() *section { return &c.open[len(c.open)-1] }

func (c *handlebarsCompiler) line(code string) {
	const maxIndent = 10
	c.out.WriteString(strings.Repeat("  ", min(len(c.open)-1, maxIndent)) + code + "\n")
}

func (c *handlebarsCompiler) text(text string) {
	if text != "" {
		c.line("out += " + importer.QuoteJS(text) + ";")
	}
}

func (c *handlebarsCompiler) tag(tag string) error {
	words, inside := strings.Fields(tag), *c.top()
	switch {
	case strings.HasPrefix(tag, "!"):
	case tag == "/"+inside.helper && len(c.open) > 1:
		c.open = c.open[:len(c.open)-1]
		c.line(inside.closing)
	case len(words) > 0 && words[0] == "else" && len(c.open) > 1 && (len(words) == 1 || len(words) == 3 && words[1] == "if"):
		c.open = c.open[:len(c.open)-1]
		test := ""
		if len(words) == 3 {
			test = "if (holds(" + c.path(words[2]) + ")) "
		}
		c.line(inside.closing + " else " + test + "{")
		c.open = append(c.open, section{inside.helper, "}", c.top().context, c.top().loop})
	case len(words) == 2 && strings.HasPrefix(tag, "#") && handlebarsPath.MatchString(words[1]):
		return c.section(words[0][1:], c.path(words[1]))
	case handlebarsPath.MatchString(tag):
		c.line("out += show(" + c.path(tag) + ");")
	default:
		return fmt.Errorf("{{%s}} is not supported", importer.Shorten(tag, 40))
	}
	return nil
}

func (c *handlebarsCompiler) section(helper, value string) error {
	inner, n := section{helper, "}", c.top().context, c.top().loop}, strconv.Itoa(len(c.open))
	switch helper {
	case "if":
		c.line("if (holds(" + value + ")) {")
	case "unless":
		c.line("if (!holds(" + value + ")) {")
	case "with":
		c.line("if (holds(" + value + ")) { const item" + n + " = " + value + ";")
		inner.context = "item" + n
	case "each":
		c.line(fmt.Sprintf("if (holds(%s)) { Object.entries(%[1]s).forEach(([key%[2]s, item%[2]s], index%[2]s, all%[2]s) => {", value, n))
		inner.closing, inner.context, inner.loop = "}); }", "item"+n, len(c.open)
	default:
		return fmt.Errorf("the helper #%s is not supported", importer.Shorten(helper, 40))
	}
	c.open = append(c.open, inner)
	return nil
}

func (c *handlebarsCompiler) path(written string) string {
	depth := len(c.open) - 1
	for ; strings.HasPrefix(written, "../"); written = written[len("../"):] {
		for from := c.open[depth].context; depth > 0 && c.open[depth].context == from; {
			depth--
		}
	}
	at := c.open[depth]
	if counter := map[string]string{"@index": "index#", "@key": "key#", "@first": "index# === 0", "@last": "index# === all#.length - 1"}[written]; counter != "" && at.loop > 0 {
		return strings.ReplaceAll(counter, "#", strconv.Itoa(at.loop))
	}
	value := at.context
	for step := range strings.FieldsFuncSeq(written, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		switch {
		case step == "@root":
			value = "data"
		case step == "this":
		case functionName.MatchString(step):
			value += "?." + step
		default:
			value += "?.[" + importer.QuoteJS(step) + "]"
		}
	}
	return value
}
