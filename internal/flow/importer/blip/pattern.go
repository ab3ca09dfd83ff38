package blip

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/dlclark/regexp2/v2"

	"github.com/flowai/flowai/internal/flow/importer"
)

// netOnly finds what RE2 reads, but not as .NET does: there, accented letters are word characters.
var netOnly = regexp.MustCompile(`\\[wWbB]|-\[|\[:`)

func fitsRE2(pattern string) bool {
	_, err := regexp.Compile(pattern)
	return err == nil && !netOnly.MatchString(pattern)
}

// matches writes the test of a .NET pattern, or gives ifBroken if it is none.
func (s *scope) matches(subject, pattern, ifBroken string) string {
	if fitsRE2(pattern) {
		return subject + " matches " + quotePattern(pattern)
	}
	if _, err := regexp2.Compile(pattern); err != nil {
		s.todo("Write it again here.", "%q is not a regular expression, so it is not checked.", importer.Shorten(pattern, 80))
		return ifBroken
	}
	return "matchesPattern(" + bare(subject) + ", " + quotePattern(pattern) + ")"
}

// matchesNothing errs towards true, which only adds a test.
func matchesNothing(pattern string) bool {
	compiled, err := regexp.Compile(pattern)
	return err != nil || compiled.MatchString("")
}

// quotePattern spares the reader doubled backslashes.
func quotePattern(pattern string) string {
	if strings.Contains(pattern, `\`) && strconv.CanBackquote(pattern) {
		return "`" + pattern + "`"
	}
	return importer.Quote(pattern)
}

// unanchor gives what lies between ^ and $, if those hold for the whole pattern and RE2 can run it.
func unanchor(pattern string) (inner string, anchored bool) {
	inner = strings.TrimSuffix(strings.TrimPrefix(pattern, "^"), "$")
	if len(inner) != len(pattern)-2 || inner == "" || !fitsRE2(pattern) || !fitsRE2(inner) {
		return "", false
	}
	tree, _ := syntax.Parse(pattern, syntax.Perl)
	if tree.Op != syntax.OpConcat || tree.Sub[0].Op != syntax.OpBeginText || tree.Sub[len(tree.Sub)-1].Op != syntax.OpEndText {
		return "", false
	}
	return inner, true
}

// matchesAny judges a text at import, by those of the patterns that RE2 can run.
func (c condition) matchesAny(text string) bool {
	return slices.ContainsFunc(c.values, func(pattern string) bool {
		matches, _ := regexp.MatchString(pattern, text)
		return matches
	})
}
