package blip

import (
	"regexp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow/importer"
)

// The tests whose answer is known at import.
const (
	always = "true"
	never  = "false"
)

func truth(holds bool) string {
	if holds {
		return always
	}
	return never
}

func allOf(tests ...string) string { return combine(tests, " && ", always, never) }
func anyOf(tests ...string) string { return combine(tests, " || ", never, always) }

func combine(tests []string, operator, neutral, decisive string) string {
	if slices.Contains(tests, decisive) {
		return decisive
	}
	tests = slices.DeleteFunc(slices.Clone(tests), func(test string) bool { return test == neutral })
	if len(tests) == 0 {
		return neutral
	}
	for i, test := range tests {
		if len(tests) > 1 && operator == " && " && strings.Contains(test, " || ") {
			tests[i] = "(" + test + ")"
		}
	}
	return strings.Join(tests, operator)
}

func not(test string) string {
	if test == always || test == never {
		return truth(test == never)
	}
	return "!(" + test + ")"
}

var simpleOperand = regexp.MustCompile(`^[\pL\d_.]+$`)

func operand(expression string) string {
	if simpleOperand.MatchString(expression) {
		return expression
	}
	return "(" + expression + ")"
}

// computed takes an expression that needs no parentheses around it, or has them.
func computed(expression string) importer.Part { return importer.Part{Expression: expression} }

// code writes a part as an expression.
func code(part importer.Part) string {
	if part.Expression != "" {
		return part.Expression
	}
	return importer.Quote(part.Text)
}

// bare drops the parentheses of what code gave, where it stands alone.
func bare(expression string) string {
	if strings.HasPrefix(expression, "(") {
		return expression[1 : len(expression)-1]
	}
	return expression
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = importer.Quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// among tests whether an expression gives one of the texts or, if wanted is false, none.
func among(expression string, texts []string, wanted bool) string {
	switch {
	case len(texts) == 0:
		return truth(!wanted)
	case len(texts) == 1 && wanted:
		return expression + " == " + importer.Quote(texts[0])
	case len(texts) == 1:
		return expression + " != " + importer.Quote(texts[0])
	case wanted:
		return expression + " in " + quoteAll(texts)
	}
	return expression + " not in " + quoteAll(texts)
}

// lookup is a value of Blip's that follows from one of ours.
type lookup struct {
	key string
	// rows pair a value of the key with Blip's.
	rows      [][2]string
	otherwise string
}

func (l lookup) value() importer.Part {
	if len(l.rows) == 0 {
		return importer.Part{Text: l.otherwise}
	}
	var rows []string
	for _, row := range l.rows {
		rows = append(rows, importer.Quote(row[0])+": "+importer.Quote(row[1]))
	}
	return computed("({" + strings.Join(rows, ", ") + "}[" + l.key + "] ?? " + importer.Quote(l.otherwise) + ")")
}

// test writes a condition on Blip's value as one on ours.
func (l lookup) test(holds func(string) bool) string {
	usual := holds(l.otherwise)
	var exceptions []string
	for _, row := range l.rows {
		if holds(row[1]) != usual {
			exceptions = append(exceptions, row[0])
		}
	}
	return among(l.key, exceptions, !usual)
}
