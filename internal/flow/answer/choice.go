// Package answer reads what customers type. Each reader gives a normalised
// value, or false; none guesses at what could mean two things.
package answer

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold removes what does not tell two answers apart: case, accents, repeated
// spaces, and punctuation and emoji at either end. A text of nothing else, such as 👍, is kept.
func Fold(text string) string {
	plain := simplify(text)
	if trimmed := strings.TrimFunc(plain, isDecoration); trimmed != "" {
		return trimmed
	}
	return plain
}

func isDecoration(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// simplify is Fold without the trimming.
func simplify(text string) string { return strings.Join(strings.Fields(Plain(text)), " ") }

// Plain removes case and accents, and keeps spaces and punctuation.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		const lightSkin, darkSkin = '\U0001F3FB', '\U0001F3FF'
		if r > unicode.MaxASCII && (unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) || lightSkin <= r && r <= darkSkin) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}

// Choice finds the label that text names, by its words or else by its position from 1.
func Choice(text string, labels []string) (index int, ok bool) {
	// The strictest comparison that matches decides, so that A+ and A- stay apart.
	for _, normalise := range []func(string) string{strings.TrimSpace, simplify, Fold} {
		wanted, matches := normalise(text), 0
		for i, label := range labels {
			if wanted != "" && normalise(label) == wanted {
				index = i
				matches++
			}
		}
		if matches > 1 {
			return 0, false
		}
		if matches == 1 {
			return index, true
		}
	}
	position, err := strconv.Atoi(Fold(text))
	if err != nil || position < 1 || position > len(labels) {
		return 0, false
	}
	return position - 1, true
}

// Choices finds, in order, all the labels that text names by their words or positions.
func Choices(text string, labels []string) (indexes []int) {
	if i, ok := Choice(text, labels); ok {
		return []int{i}
	}
	spaced := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(simplify(text), isDecoration), "  ") + " "
	}
	words, order := make([]string, len(labels)), make([]int, len(labels))
	for i, label := range labels {
		words[i], order[i] = spaced(label), i
	}
	// The longest first, so that "Plan 2 plus" is neither "Plan 2" nor the second.
	slices.SortStableFunc(order, func(a, b int) int { return len(words[b]) - len(words[a]) })
	rest := spaced(text)
	for _, i := range order {
		if strings.TrimSpace(words[i]) != "" && strings.Contains(rest, words[i]) {
			rest, indexes = strings.ReplaceAll(rest, words[i], " "), append(indexes, i)
		}
	}
	for word := range strings.FieldsSeq(rest) {
		if position, err := strconv.Atoi(word); err == nil && position >= 1 && position <= len(labels) {
			indexes = append(indexes, position-1)
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}
