package blip

import (
	"regexp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow/script"
)

// Blip pastes the value of a {{variable}} into a script's source, where a customer's
// quote breaks it, or worse. Here the value stays an argument, wherever it stood.

// token matches a comment, a text or a variable. Any other character is a token of its own.
var token = regexp.MustCompile(`^(?://.*|(?s:/\*.*?(?:\*/|\z))|"(?:[^"\\\n]|\\(?s:.))*"?|'(?:[^'\\\n]|\\(?s:.))*'?|` + "`(?:[^`\\\\]|\\\\(?s:.))*`?|" +
	referencePattern.String() + `|[\w$]+|(?s:.))`)

var (
	regexLiteral = regexp.MustCompile(`^/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/`)
	// beforeRegex matches the tokens after which a slash opens a pattern, and does not divide.
	beforeRegex = regexp.MustCompile(`^(?:[(,=:\[!&|?{};]|return|case)?$`)
)

const parseOrKeep = "function $json(text) { try { return JSON.parse(text); } catch { return text; } }"

func (a *arguments) substitute(source string) string {
	if !hasVariables(source) || len(source) > script.MaxSourceBytes {
		return source // one too long is left out anyway
	}
	var out strings.Builder
	last, parses := "", false
	for rest := source; rest != ""; {
		next := token.FindString(rest)
		if next == "/" && beforeRegex.MatchString(last) && regexLiteral.MatchString(rest) {
			next = regexLiteral.FindString(rest)
		}
		rest = rest[len(next):]
		comment := strings.HasPrefix(next, "//") || strings.HasPrefix(next, "/*")
		if !comment && strings.TrimSpace(next) != "" {
			last = next
		}
		if !comment && hasVariables(next) {
			parses = parses || next[0] == '{'
			next = a.substituteIn(next, strings.HasPrefix(strings.TrimSpace(rest), ":") && isKey(out.String()))
		}
		out.WriteString(next)
	}
	if parses {
		out.WriteString("\n" + parseOrKeep)
	}
	return out.String()
}

// isKey reports whether what follows some source, before a colon, names a field.
func isKey(before string) bool {
	before = strings.TrimSpace(before)
	return strings.HasSuffix(before, "{") || strings.HasSuffix(before, ",")
}

func (a *arguments) substituteIn(token string, key bool) string {
	fill := func(before, after string) string {
		return referencePattern.ReplaceAllStringFunc(token, func(reference string) string { return before + a.name(strings.Trim(reference, "{}")) + after })
	}
	switch mark := token[:1]; mark {
	case "`":
		return fill("${", "}")
	case "{":
		return fill("$json(", ")")
	case "/":
		a.todo("Build it with new RegExp from an argument.", "A pattern in the script holds a variable, which is not replaced.")
		return token
	default:
		joined := fill(mark+" + ", " + "+mark)
		joined = strings.TrimSuffix(strings.TrimPrefix(joined, mark+mark+" + "), " + "+mark+mark)
		if key {
			return "[" + joined + "]"
		}
		return operandJS(joined)
	}
}

// tidy replaces the spaces that would keep a script from being written as lines of YAML.
func tidy(source string) string {
	lines := strings.Split(strings.ReplaceAll(source, "\r\n", "\n"), "\n")
	// In a text of several lines they have a meaning.
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.Count(line, "`")%2 == 1 || strings.HasSuffix(line, `\`) }) {
		for i, line := range lines {
			code := strings.TrimLeft(line, " \t")
			lines[i] = strings.TrimRight(strings.ReplaceAll(line[:len(line)-len(code)], "\t", "    ")+code, " \t")
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func operandJS(expression string) string {
	if functionName.MatchString(expression) {
		return expression
	}
	return "(" + expression + ")"
}
