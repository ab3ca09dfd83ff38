package blip

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

var (
	functionName = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)
	// contextCall has no name in it if the script computes one.
	contextCall = regexp.MustCompile(`context\.(get|set|delete)VariableAsync\(\s*(?:["'` + "`" + `]([\w.@-]+)["'` + "`" + `]\s*[,)])?`)
)

// lacks lists what Blip's scripts can use and ours cannot.
var lacks = []struct {
	pattern         *regexp.Regexp
	problem, advice string
}{
	{regexp.MustCompile(`\brequest\.fetchAsync\b`), "The script calls request.fetchAsync, and will fail: scripts here have no network.", "Call a Tool before it, and give it the answer."},
	{regexp.MustCompile(`\bIntl\.|\.toLocale(?:Date|Time)?String\(`), "The script formats by locale, which scripts here cannot.", "Use formatDate, formatNumber or formatMoney."},
	{regexp.MustCompile(`\bTimeSpan\.`), "The script gives a variable an expiry, and here it stays.", "Clear it yourself where that matters."},
}

// These write a result as Blip stores it. Its first engine writes out undefined.
const (
	asTextV1 = `const $text = (value) => value === null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);`
	asTextV2 = `const $text = (value) => value == null ? "" : typeof value === "object" ? value.toJSON?.() ?? JSON.stringify(value) : String(value);`
)

// arguments are the values that a script is given, under names that start with $ and so are none of its own.
type arguments struct {
	*scope
	values flow.Values
	names  map[string]string
	unique importer.Names
	// wantsDocument says that the script looks into a file or a place.
	wantsDocument bool
}

func (s *scope) newArguments() *arguments {
	own := func(name string) bool {
		return slices.Contains([]string{"$text", "$set", "$given", "$json", "$now"}, name)
	}
	return &arguments{scope: s, values: flow.Values{}, names: map[string]string{}, unique: importer.Names{Separator: "_", Refuses: own}}
}

func (a *arguments) name(variable string) string {
	if a.names[variable] == "" {
		value := a.reference(variable)
		if variable == inputContent && a.wantsDocument {
			value = a.document()
		}
		a.names[variable] = a.unique.Unique("$" + importer.Identifier(variable))
		a.values[a.names[variable]] = bare(code(value))
	}
	return a.names[variable]
}

func (s *scope) script(a action) []flow.Action {
	source, second := a.settings.get("source").text(), a.kind == "executescriptv2"
	s.reportLacks(source)
	given := s.newArguments()
	given.wantsDocument = readsDocument.MatchString(source)
	var passed []string
	for _, variable := range a.settings.get("inputVariables").texts() {
		if variable = strings.Trim(variable, "{} "); variable == inputContent {
			passed = append(passed, given.name(variable))
		} else {
			passed = append(passed, given.name(variable)+" || null") // which is how Blip gives a variable that is not set
		}
	}
	function := cmp.Or(a.settings.get("function").word(), "run")
	if !functionName.MatchString(function) {
		function = "run"
	}
	call := function + "(" + strings.Join(passed, ", ") + ")"
	source = given.helpers(a, source) + given.substitute(tidy(source)) + "\n\n// Blip calls the function with texts, and keeps its result as one.\n"
	output := s.target(a.settings.get("outputVariable"))
	if second && (contextCall.MatchString(source) || a.settings.get("captureExceptions").isTrue()) {
		return s.scriptWithContext(a, given, source, call, output)
	}
	otherwise := ""
	if a.forgiving {
		otherwise = `""`
		if output != "" {
			otherwise = given.name(output)
		}
	}
	switch {
	case second && a.forgiving:
		source += fmt.Sprintf("%s\nreturn (async () => %s)().then($text, () => %s);", asTextV2, call, otherwise)
	case second:
		source += fmt.Sprintf("%s\nreturn Promise.resolve(%s).then($text);", asTextV2, call)
	case a.forgiving:
		source += fmt.Sprintf("%s\ntry { return $text(%s); } catch { return %s; }", asTextV1, call, otherwise)
	default:
		source += fmt.Sprintf("%s\nreturn $text(%s);", asTextV1, call)
	}
	script := &flow.Script{Source: source, With: given.values}
	if output != "" {
		script.Save = s.write(output)
	}
	return []flow.Action{{Script: script}}
}

func (s *scope) reportLacks(source string) {
	for _, lack := range lacks {
		if lack.pattern.MatchString(source) {
			s.todo(lack.advice, "%s", lack.problem)
		}
	}
}

// scriptWithContext is for a script that sets more than its output. It returns them all, and the next action assigns them.
func (s *scope) scriptWithContext(a action, given *arguments, source, call, output string) []flow.Action {
	readable, written := map[string]string{}, names{}
	for _, match := range contextCall.FindAllStringSubmatch(source, -1) {
		switch {
		case match[2] == "":
			s.todo("Write the name out, and import the bot again.", "The script computes the name of a variable that it reads or sets, which works only for those that it also names in quotes.")
		case match[1] == "get":
			readable[match[2]] = given.name(match[2])
		default:
			written[match[2]] = true
		}
	}
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(readable)) {
		fields = append(fields, importer.QuoteJS(name)+": "+readable[name])
	}
	failure := ""
	if exception := s.target(a.settings.get("exceptionVariable")); a.settings.get("captureExceptions").isTrue() && exception != "" {
		failure, written[exception] = fmt.Sprintf(".catch((error) => { $set[%s] = String(error); })", importer.QuoteJS(exception)), true
	} else if a.forgiving || a.settings.get("captureExceptions").isTrue() {
		failure = ".catch(() => {})"
	}
	if output != "" {
		written[output] = true
	}
	source += asTextV2 + "\nconst $given = {" + strings.Join(fields, ", ") + "}, $set = {};\n" + contextShim +
		fmt.Sprintf("return (async () => { $set[%s] = $text(await %s); })()%s.then(() => $set);", importer.QuoteJS(output), call, failure)
	results := s.helperVariable("script_results", nil)
	values := flow.Values{results: nil}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		s.span.write(contextName(name), s.guarded || name != output || failure != "")
		variable := s.variable(contextName(name))
		values[variable] = results + "[" + importer.Quote(name) + "] ?? " + variable
	}
	return []flow.Action{{Script: &flow.Script{Source: source, With: given.values, Save: results}}, {Set: values}}
}

const contextShim = `globalThis.TimeSpan = new Proxy({}, {get: () => () => 0});
globalThis.context = {
  getVariableAsync: async (name) => ($set[name] ?? $given[name]) || null,
  setVariableAsync: async (name, value) => { $set[name] = $text(value); },
  deleteVariableAsync: async (name) => { $set[name] = ""; },
};
`
