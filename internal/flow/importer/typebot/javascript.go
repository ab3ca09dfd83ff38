package typebot

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flow/script"
)

// result is what some JavaScript gives: a value, or else the script to run for it.
type result struct {
	value
	script *flow.Script
	// fixed is its text with placeholders, if it was only ever a text.
	fixed string
}

// held gives a result as a value, for which its script will have run.
func (c *converter) held(r result) value {
	if r.script != nil {
		c.computed++
		r.script.Save = c.own(fmt.Sprint("computed ", c.computed))
		r.code = r.script.Save
		c.needs = append(c.needs, flow.Action{Script: r.script})
	}
	return r.value
}

var (
	// outside matches what a script has only in a browser, or with a network.
	outside = regexp.MustCompile(`\b(?:(window|document|navigator|localStorage|sessionStorage|Typebot|crypto|Buffer)\s*[.\[]|(location)\.(?:href|search|origin|host|path)|` +
		`(fetch|alert|setTimeout|fbq|gtag|XMLHttpRequest|URL|URLSearchParams|btoa|atob)\s*\()`)
	localised  = regexp.MustCompile(`\bIntl\.|\.toLocale(Date|Time)?String\(`)
	awaits     = regexp.MustCompile(`\bawait\b`)
	zeroPadded = regexp.MustCompile(`0[^.].+`)
)

// javaScript converts a Set variable's value, or inline code. Typebot runs it,
// and takes it for plain text if it throws.
func (c *converter) javaScript(code string, isCode bool) result {
	asText := func() result { return result{value: c.expression(code), fixed: code} }
	if literal, ok := plainNumber(code); ok {
		return result{value: literal, fixed: code}
	}
	if _, numeric := scalar(code).number(); numeric && zeroPadded.MatchString(code) {
		return asText()
	}
	if name := loneVariable(code); c.declared[name] && c.named(name).kind.within(text|number) {
		return result{value: c.named(name)}
	} else if name != "" || strings.Contains(code, "{{=") && !strings.Contains(code, "return ") {
		return asText()
	}
	body, names := c.withIdentifiers(code)
	isProgram := strings.Contains(body, "return ")
	if !isProgram {
		body = "return " + strings.TrimSpace(body)
	}
	statements, ok := c.parse(body)
	returned := onlyReturn(statements)
	switch {
	case !ok && (isProgram && isCode || len(body) > script.MaxSourceBytes || c.bot.parsed[body].intricate):
		c.todo("The code is not JavaScript that can run here, and was left out.", "Write it again as a script.")
		return result{value: null()}
	case ok && c.reachesOutside(body):
		return result{value: null()}
	case !ok, returned != nil && isUndefined(returned, names):
		if isCode || isProgram && ok {
			c.todo("The code fails here, so the variable gets the code itself, as when code fails in Typebot.", "Write it again as a script, unless it is meant as text.")
		}
		return asText()
	}
	if literal, is := returned.(*ast.StringLiteral); is && isLiteral(literal.Value.String()) {
		return result{value: quoted(literal.Value.String()), fixed: literal.Value.String()}
	}
	if v, ok := (translator{c, names}).translate(returned); ok {
		return result{value: v}
	}
	fallback := "null"
	if !isProgram && !isCode {
		fallback = c.sourceAsText(code)
	}
	return result{value: value{kind: anything}, script: c.script(guarded(body, fallback), names)}
}

// reachesOutside reports code that cannot run here.
func (c *converter) reachesOutside(body string) bool {
	m := outside.FindStringSubmatch(body)
	if m != nil {
		c.todo(fmt.Sprintf("The code uses %s, which a script here does not have, and was left out.", strings.Join(m[1:], "")),
			"Do it another way: a Tool makes HTTP calls.")
	}
	return m != nil
}

// withIdentifiers names each variable with a $, as code often has a local of the same name.
func (c *converter) withIdentifiers(code string) (body string, names map[string]string) {
	names = map[string]string{}
	return reference.ReplaceAllStringFunc(code, func(written string) string {
		theirs := written[2 : len(written)-2]
		if !c.declared[theirs] {
			return ""
		}
		identifier := "$" + c.flow.Variable(theirs)
		names[identifier] = theirs
		return identifier
	}), names
}

// sourceAsText is JavaScript for the code itself, with its variables' values.
func (c *converter) sourceAsText(code string) string {
	var pieces []string
	for _, s := range segments(code) {
		if s.literal != "" {
			pieces = append(pieces, importer.QuoteJS(s.literal))
		} else if c.declared[s.variable] {
			pieces = append(pieces, "$"+c.flow.Variable(s.variable))
		}
	}
	return "[" + strings.Join(pieces, ", ") + `].join("")`
}

func (c *converter) script(source string, names map[string]string) *flow.Script {
	s := &flow.Script{Source: source, With: flow.Values{}}
	for _, identifier := range slices.Backward(slices.Sorted(maps.Keys(names))) {
		s.With[identifier] = c.named(names[identifier]).guessed().code
		if strings.Contains(source, "undefined") {
			s.Source = fmt.Sprintf("%s = %[1]s ?? undefined\n%s", identifier, s.Source)
		}
	}
	if localised.MatchString(source) {
		c.todo("The code formats by locale or time zone, and a script here knows neither: its dates are in UTC.",
			"Use hour(now), formatDate or formatMoney in a set instead.")
	}
	return s
}

// guarded keeps an exception from stopping the conversation, which it does not in Typebot.
func guarded(body, fallback string) string {
	body = strings.TrimSpace(strings.ReplaceAll(body, "\r\n", "\n"))
	if !strings.Contains(body, "`") && !strings.Contains(body, "\\\n") {
		lines := strings.Split(body, "\n")
		for i, line := range lines {
			lines[i] = strings.TrimRight("  "+line, " \t")
		}
		body = strings.Join(lines, "\n")
	}
	if strings.Contains(body, "console.") {
		body = "  const console = {log() {}, info() {}, warn() {}, error() {}}\n" + body
	}
	source := "try {\n" + body + "\n} catch {\n  return " + fallback + "\n}"
	if awaits.MatchString(body) {
		return "return (async () => {\n" + source + "\n})()"
	}
	return source
}
