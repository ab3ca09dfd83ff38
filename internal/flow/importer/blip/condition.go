package blip

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow/answer"
	"github.com/flowai/flowai/internal/flow/importer"
)

// condition is one of Blip's, with its comparison in lower case.
type condition struct {
	variable, comparison string
	values               []string
	// every says that all the values must fit, and not just one.
	every bool
}

const inputContent = "input.content"

func readCondition(n node) condition {
	c := condition{
		variable: n.get("variable").word(), comparison: strings.ToLower(cmp.Or(n.get("comparison").word(), "equals")),
		values: n.get("values").texts(), every: strings.EqualFold(n.get("operator").word(), "and"),
	}
	switch strings.ToLower(n.get("source").word()) {
	case "", "input":
		c.variable = inputContent
	case "intent":
		c.variable = intentName
	case "entity":
		c.variable = "input.entity." + n.get("entity").word() + ".value"
	}
	return c
}

// takesAnyMessage is true of the conditions by which authors say "go on".
func (c condition) takesAnyMessage() bool {
	return c.variable == inputContent && (c.comparison == "exists" ||
		c.comparison == "matches" && len(c.values) == 1 && slices.Contains([]string{".", ".+", ".*"}, c.values[0]))
}

func (s *scope) conditions(written []node) string {
	var tests []string
	for _, n := range written {
		tests = append(tests, s.condition(readCondition(n)))
	}
	return allOf(tests...)
}

func (s *scope) condition(c condition) string {
	switch {
	case c.variable == "":
		s.todo("Write it again here.", "A condition names no variable, so it never holds.")
		return never
	case c.takesAnyMessage() && c.comparison == "matches" && c.values[0] == ".*":
		return always
	case c.takesAnyMessage():
		return s.heard()
	case c.variable == inputContent && c.comparison == "notexists":
		return s.silent()
	}
	if l, is := s.lookupOf(c.variable); is && c.decidable() {
		return l.test(c.holds)
	}
	value := s.reference(c.variable)
	switch {
	case c.variable != inputContent || !c.findsDocument():
	case c.comparison == "contains" && !slices.ContainsFunc(c.values, namesField.MatchString):
		value = s.unlessRedirected("(input.media?.mimeType ?? input.text)")
	default:
		value = s.document()
	}
	if value.Expression == "" && c.decidable() {
		return truth(c.holds(value.Text))
	}
	return s.compare(code(value), c)
}

var (
	// JSON is the type of an option's value, and of no file that bots look for.
	namesFileType = regexp.MustCompile(`(?:image|audio|video)/|application/(?:[^j]|$)`)
	namesField    = regexp.MustCompile(`"uri"|"type"\s*:\s*"(?:image|audio|video)|latitude`)
)

// findsDocument reports whether it looks for a file or a place in the JSON of a message.
func (c condition) findsDocument() bool {
	return slices.ContainsFunc(c.values, namesFileType.MatchString) || slices.ContainsFunc(c.values, namesField.MatchString)
}

func (c condition) decidable() bool {
	return slices.Contains([]string{"exists", "notexists", "equals", "notequals", "contains", "startswith", "endswith"}, c.comparison)
}

// holds answers a decidable condition for a value that is known at import.
func (c condition) holds(value string) bool {
	if c.comparison == "exists" || c.comparison == "notexists" {
		return value != "" == (c.comparison == "exists")
	}
	fits := func(wanted string) bool { return answer.Plain(value) == answer.Plain(wanted) }
	if has := map[string]func(string, string) bool{"contains": strings.Contains, "startswith": strings.HasPrefix, "endswith": strings.HasSuffix}[c.comparison]; has != nil {
		fits = func(wanted string) bool { return has(strings.ToLower(value), strings.ToLower(wanted)) }
	}
	switch {
	case c.comparison == "notequals":
		return !slices.ContainsFunc(c.values, fits)
	case c.every:
		return !slices.ContainsFunc(c.values, func(wanted string) bool { return !fits(wanted) })
	}
	return slices.ContainsFunc(c.values, fits)
}

var orderings = map[string]string{"greaterthan": ">", "lessthan": "<", "greaterthanorequals": ">=", "lessthanorequals": "<="}

func (s *scope) compare(subject string, c condition) string {
	if c.comparison == "exists" || c.comparison == "notexists" {
		return among(subject, []string{""}, c.comparison == "notexists")
	}
	if len(c.values) == 0 {
		s.todo("Write it again here.", "A condition on %s has no value to compare with.", c.variable)
	}
	lowered := "lower(" + bare(subject) + ")"
	switch c.comparison {
	case "equals", "notequals":
		return s.equals("plain("+bare(subject)+")", c)
	case "contains", "startswith", "endswith":
		operator := strings.Replace(c.comparison, "with", "With", 1)
		return s.each(c, func(value string) string { return lowered + " " + operator + " " + value })
	case "approximateto":
		return s.each(c, func(value string) string {
			return fmt.Sprintf("editDistance(%s, %s) <= ceil(len(%s) / 4)", lowered, value, bare(subject))
		})
	case "matches":
		return c.join(func(pattern string) string {
			if c.variable != inputContent && matchesNothing(pattern) { // in Blip, no pattern matches a variable that is not set
				return allOf(subject+` != ""`, s.matches(subject, pattern, never))
			}
			return s.matches(subject, pattern, never)
		})
	}
	if operator := orderings[c.comparison]; operator != "" {
		return c.join(func(bound string) string { return compareNumber(subject, operator, bound) })
	}
	s.todo("Write it again here.", "The comparison %q is unknown, so its condition never holds.", c.comparison)
	return never
}

func (c condition) join(test func(value string) string) string {
	var tests []string
	for _, value := range c.values {
		tests = append(tests, test(value))
	}
	if c.every {
		return allOf(tests...)
	}
	return anyOf(tests...)
}

// maxListed is how many values an expression spells out. More go in a variable, as an expression's size is limited.
const maxListed = 60

func (s *scope) list(values []string) string {
	if len(values) <= maxListed {
		return quoteAll(values)
	}
	name, items := s.NewVariable("keywords"), make([]any, len(values))
	for i, value := range values {
		items[i] = value
	}
	s.Variables[name] = items
	return name
}

func distinct(values []string, normalise func(string) string) (kept []string) {
	seen := map[string]bool{}
	for _, value := range values {
		if value = normalise(value); !seen[value] {
			kept, seen[value] = append(kept, value), true
		}
	}
	return kept
}

func (s *scope) equals(subject string, c condition) string {
	values, wanted := distinct(c.values, answer.Plain), c.comparison == "equals"
	switch {
	case wanted && c.every && len(values) > 1:
		return never
	case len(values) <= maxListed:
		return among(subject, values, wanted)
	case wanted:
		return subject + " in " + s.list(values)
	}
	return subject + " not in " + s.list(values)
}

// each applies a test, which is given an expression, to the values in lower case.
func (s *scope) each(c condition, test func(value string) string) string {
	const maxRepeated = 2
	if c.values = distinct(c.values, strings.ToLower); len(c.values) <= maxRepeated {
		return c.join(func(value string) string { return test(importer.Quote(value)) })
	}
	if c.every {
		return "all(" + s.list(c.values) + ", " + test("#") + ")"
	}
	return "any(" + s.list(c.values) + ", " + test("#") + ")"
}

var decimal = regexp.MustCompile(`^` + numberPattern + `$`)

// compareNumber reads a comma as .NET does, as a mark of thousands. What is no
// number is replaced by one for which the comparison fails.
func compareNumber(subject, operator, written string) string {
	written = strings.TrimSpace(written)
	bound, err := strconv.ParseFloat(strings.ReplaceAll(written, ",", ""), 64)
	if err != nil || !decimal.MatchString(written) {
		return never
	}
	failing := bound + map[string]float64{">=": -1, "<=": 1}[operator]
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	return fmt.Sprintf(`(asNumber(replace(%s, ",", "")) ?? %s) %s %s`, bare(subject), number(failing), operator, number(bound))
}
