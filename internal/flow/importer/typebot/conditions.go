package typebot

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dlclark/regexp2/v2"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

const never = "false"

type condition struct {
	LogicalOperator string
	Comparisons     []comparison
}

type comparison struct {
	VariableID, ComparisonOperator string
	Value                          scalar
}

// alternatives splits a long OR, such as one of keywords, to fit expressions.
func (d condition) alternatives() (all []condition) {
	const most = 15
	if d.LogicalOperator != "OR" || len(d.Comparisons) <= most {
		return []condition{d}
	}
	for some := range slices.Chunk(d.Comparisons, most) {
		all = append(all, condition{d.LogicalOperator, some})
	}
	return all
}

func (c *converter) condition(d condition) string {
	if len(d.Comparisons) == 0 {
		return never
	}
	if len(d.Comparisons) == 1 {
		return c.compare(d.Comparisons[0]).code
	}
	tests := make([]string, len(d.Comparisons))
	for i, one := range d.Comparisons {
		tests[i] = c.compare(one).operand()
	}
	if d.LogicalOperator == "OR" {
		return strings.Join(tests, " || ")
	}
	return strings.Join(tests, " && ")
}

// test is a comparison that needs no parentheses beside && and ||.
func test(format string, operands ...any) value { return value{code: fmt.Sprintf(format, operands...)} }

func looseTest(format string, operands ...any) value {
	return value{code: fmt.Sprintf(format, operands...), compound: true}
}

func not(v value) value { return test("!(%s)", v.code) }

func (c *converter) compare(d comparison) value {
	c.spent++
	if d.VariableID == "" || d.ComparisonOperator == "" {
		c.todo("A comparison lacks its variable or its operator, so it never holds, as in Typebot.", "Write the condition, or delete it.")
		return test(never)
	}
	left, written := c.get(d.VariableID), string(d.Value)
	switch d.ComparisonOperator {
	case "Is set":
		return isSet(left, "!=", "not in")
	case "Is empty":
		return isSet(left, "==", "in")
	case "Equal to":
		return c.equal(left, written, "==")
	case "Not equal":
		return c.equal(left, written, "!=")
	case "Contains":
		return contains(left, c.operand(written))
	case "Does not contain":
		return not(contains(left, c.operand(written)))
	case "Starts with":
		return pairs("all", left, c.operand(written), ignoringCase("startsWith"))
	case "Ends with":
		return pairs("all", left, c.operand(written), ignoringCase("endsWith"))
	case "Matches regex":
		return c.matches(left, written, true)
	case "Does not match regex":
		return c.matches(left, written, false)
	}
	if operator := map[string]string{"Greater than": ">", "Greater or equal to": ">=", "Less than": "<", "Less or equal to": "<="}[d.ComparisonOperator]; operator != "" {
		return c.order(left, written, operator)
	}
	c.todo(fmt.Sprintf("The operator %q is not known, so the comparison never holds.", importer.Shorten(d.ComparisonOperator, 60)), "Write the condition again.")
	return test(never)
}

// operand gives the right side of a comparison.
func (c *converter) operand(written string) value {
	if written == "null" || written == "undefined" {
		return null()
	}
	if name := loneVariable(written); c.declared[name] && c.named(name).kind&list != 0 {
		return c.named(name)
	}
	return c.expression(written)
}

func isSet(v value, equality, membership string) value {
	switch {
	case v.kind.within(number):
		return test("%s %s nil", v.code, equality)
	case v.kind.within(text | number):
		return test(`%s %s ""`, v.or(`""`).operand(), equality)
	}
	return test(`%s %s [nil, "", []]`, v.code, membership)
}

// pairs applies a test to two texts, or to all or any of the items of one that is a list.
func pairs(quantifier string, left, right value, holds func(a, b value) value) value {
	each := value{code: "#", kind: text}
	switch {
	case left.kind&list != 0:
		if right.kind&list != 0 {
			right = right.shown()
		}
		return test("%s(flatten([%s]), %s)", quantifier, left.stored().code, holds(each, right).code)
	case right.kind&list != 0:
		return test("%s(flatten([%s]), %s)", quantifier, right.stored().code, holds(left, each).code)
	}
	return holds(left, right)
}

func (c *converter) equal(left value, written, operator string) value {
	if literal, ok := plainNumber(written); ok && left.kind == number {
		return test("%s %s %s", left.code, operator, literal.code)
	}
	return pairs("all", left, c.operand(written), func(a, b value) value {
		return test("%s %s %s", a.stored().operand(), operator, b.operand())
	})
}

// plainNumber reads a number that is written as it would be shown.
func plainNumber(written string) (value, bool) {
	parsed, ok := scalar(written).number()
	return value{code: written, kind: number, certain: true}, ok && strconv.FormatFloat(parsed, 'f', -1, 64) == written && written != "-0"
}

// ignoringCase is false where either text is empty.
func ignoringCase(operator string) func(a, b value) value {
	return func(a, b value) value {
		folded := func(v value) string { return "lower(trim(" + v.shown().code + "))" }
		literal, err := strconv.Unquote(b.code)
		switch {
		case err != nil:
			return looseTest(`%s != "" && %s %s %s`, b.shown().operand(), folded(a), operator, folded(b))
		case literal == "":
			return test(never)
		}
		return test("%s %s %s", folded(a), operator, importer.Quote(strings.ToLower(strings.TrimSpace(literal))))
	}
}

// contains looks for a part of a text, and for a whole item of a list.
func contains(left, right value) value {
	inText := pairs("any", value{code: left.code, kind: left.kind &^ list}, right, ignoringCase("contains"))
	inList := test("%s in %s", right.operand(), left.stored().operand())
	if right.kind&list != 0 {
		inList = test("any(%s, # in %s)", right.items().code, left.stored().operand())
	}
	switch {
	case left.kind.within(text | number):
		return inText
	case left.kind == list:
		return inList
	}
	return looseTest(`type(%s) == "array" ? %s : %s`, left.code, inList.code, inText.operand())
}

// order compares numbers, else dates, else lengths.
func (c *converter) order(left value, written, operator string) value {
	limit, isNumber := scalar(written).number()
	if isNumber && !strings.HasPrefix(written, "+") {
		size := left.code
		if !left.kind.within(number) {
			size = fmt.Sprintf("(asNumber(%s) ?? len(%s))", left.code, left.stored().code)
		}
		return looseTest("%s != nil && %s %s %s", left.code, size, operator, strconv.FormatFloat(limit, 'f', -1, 64))
	}
	if name := loneVariable(written); c.declared[name] && left.kind == number && c.named(name).kind == number {
		return looseTest("%s != nil && %[1]s %s %s", left.code, operator, c.named(name).or("0").operand())
	}
	return c.held(result{script: &flow.Script{
		With: flow.Values{"a": left.stored().assigned(), "b": c.operand(written).stored().assigned()},
		Source: `const size = x => Array.isArray(x) ? x.length : x[0] == "+" || isNaN(x) ? Date.parse(x) || x.length : Number(x)` +
			"\nreturn a != null && b != null && size(a) " + operator + " size(b)",
	}})
}

var regexLiteral = regexp.MustCompile(`/(.+)/([gimuy]*)$`)

// matches is false of an empty text, whichever way it is asked.
func (c *converter) matches(left value, written string, wanted bool) value {
	sign, quantifier := "", "any"
	if !wanted {
		sign, quantifier = "!", "all"
	}
	if !isLiteral(written) {
		return c.held(result{script: &flow.Script{
			With: flow.Values{"text": left.shown().code, "written": c.expression(written).code},
			Source: `const [, pattern, flags] = written.match(/\/(.+)\/([gimuy]*)$/) ?? [, written]` +
				"\ntry {\n  return Boolean(text && written) && " + sign + "new RegExp(pattern, flags).test(text)\n} catch {\n  return false\n}",
		}})
	}
	pattern := written
	if m := regexLiteral.FindStringSubmatch(written); m != nil {
		pattern = m[1]
		for _, flag := range "im" {
			if strings.ContainsRune(m[2], flag) {
				pattern = "(?" + string(flag) + ")" + pattern
			}
		}
	}
	form := "(%s matches %s)"
	if _, err := regexp.Compile(pattern); err != nil {
		form = "matchesPattern(%s, %s)"
		if _, err = regexp2.Compile(pattern); err != nil {
			pattern = ""
		}
	}
	if pattern == "" {
		c.todo("A pattern is not a regular expression, so its comparison never holds.", "Write the condition again.")
		return test(never)
	}
	return pairs(quantifier, left, null(), func(a, _ value) value {
		subject := a.shown().operand()
		return looseTest(`%s != "" && %s`+form, subject, sign, subject, quotePattern(pattern))
	})
}

// quotePattern spares the reader doubled backslashes, where it can.
func quotePattern(pattern string) string {
	if strconv.CanBackquote(pattern) {
		return "`" + pattern + "`"
	}
	return importer.Quote(pattern)
}
