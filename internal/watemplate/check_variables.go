package watemplate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var variableNamePattern = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// maxCheckedBytes is more than any text or URL may have.
const maxCheckedBytes = 16 << 10

// variables checks those of a text, and returns them.
func (c *checker) variables(at, text string) []string {
	// Its length is a fault already, and the time below grows with the square of its variables.
	if len(text) > maxCheckedBytes {
		return nil
	}
	if rest := variablePattern.ReplaceAllString(text, " "); strings.Contains(rest, "{{") || strings.Contains(rest, "}}") {
		c.faultf(at, "braces", "has a {{ or }} without its pair")
	}
	names := variables(text)
	for _, name := range names {
		number, err := strconv.Atoi(name)
		switch {
		case c.draft.ParameterFormat == named:
			if !variableNamePattern.MatchString(name) {
				c.faultf(at, "variable-name", "{{%s}} must be a name of a-z, 0-9 and _, as parameter_format is named", name)
			}
		case err != nil || strconv.Itoa(number) != name:
			c.faultf(at, "variable-name", "{{%s}} must be a number, unless parameter_format is named", name)
		case number < 1 || number > len(names):
			c.faultf(at, "variable-sequence", "{{%s}} is out of sequence: variables run from {{1}} with no gap", name)
		}
	}
	return names
}

func (c *checker) examples(at string, names, byPosition []string, byName []namedExample) {
	if c.draft.ParameterFormat != named {
		if len(byPosition) != len(names) || slices.Contains(byPosition, "") {
			c.faultf(at, "example", "needs one example for each variable, %d in all", len(names))
		}
		return
	}
	for _, name := range names {
		if !slices.ContainsFunc(byName, func(e namedExample) bool { return e.Name == name && e.Example != "" }) {
			c.faultf(at+"_named_params", "example", "needs an example for {{%s}}", name)
		}
	}
}
