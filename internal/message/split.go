package message

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A unit is what a provider counts in a text.
type unit string

const (
	characters unit = "characters" // code points
	utf8Bytes  unit = "bytes"
)

func (u unit) within(text string, limit int) bool {
	return len(text) <= limit || u == characters && utf8.RuneCountInString(text) <= limit
}

// within is for labels, which every provider counts in characters.
func within(text string, limit int) bool { return characters.within(text, limit) }

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// join leaves out the parts that are blank.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, blank), separator)
}

// shorten cuts a label if it is over the limit, and marks the cut.
func shorten(text string, limit int) string {
	if within(text, limit) {
		return text
	}
	return strings.TrimSpace(text[:characters.prefix(text, limit-1)]) + "…"
}

// split yields pieces within the limit. Only the white space between them is lost.
func (u unit) split(text string, limit int) iter.Seq[string] {
	return func(yield func(string) bool) {
		rest := text
		if !u.within(rest, limit) {
			rest = strings.TrimSpace(rest)
		}
		for !blank(rest) {
			if len(rest) <= limit*utf8.UTFMax && u.within(rest, limit) {
				yield(rest)
				return
			}
			end := u.pieceEnd(rest, limit)
			if !yield(strings.TrimSpace(rest[:end])) {
				return
			}
			rest = strings.TrimLeftFunc(rest[end:], unicode.IsSpace)
		}
	}
}

// splitEnd takes from a text an end within the limit: its last paragraph if
// that fits, since it is likely to be the question.
func (u unit) splitEnd(text string, limit int) (start, end string) {
	text = strings.TrimSpace(text)
	paragraph := text
	if i := strings.LastIndex(text, "\n\n"); i >= 0 {
		paragraph = strings.TrimSpace(text[i:])
	}
	for piece := range u.split(paragraph, limit) {
		end = piece
	}
	return strings.TrimSpace(strings.TrimSuffix(text, end)), end
}

// pieceEnd finds where to break a text that is over the limit. A paragraph or
// sentence is taken only if it leaves a piece of some size.
func (u unit) pieceEnd(text string, limit int) int {
	room := text[:u.prefix(text, limit)]
	for _, marks := range [][]string{{"\n\n", "\n\r\n"}, {"\n"}, {". ", "! ", "? ", "… ", "。"}} {
		end := 0
		for _, mark := range marks {
			if i := strings.LastIndex(room, mark); i >= 0 {
				end = max(end, i+len(mark))
			}
		}
		if end > len(room)/4 {
			return end
		}
	}
	if next := text[len(room)]; next != ' ' && next != '\n' {
		if i := strings.LastIndexAny(room, " \t\n"); i > 0 {
			return i
		}
	}
	return len(room)
}

// prefix gives the bytes of as many whole characters as the limit has room for.
// To a reader, a letter with its accents or a flag is one character.
func (u unit) prefix(text string, limit int) int {
	end := 0
	for range limit {
		_, size := utf8.DecodeRuneInString(text[end:])
		if u == utf8Bytes && end+size > limit {
			break
		}
		end += size
	}
	// One more code point shows whether the last character goes on.
	_, ahead := utf8.DecodeRuneInString(text[end:])
	whole := 0
	for rest, state := text[:end+ahead], -1; rest != ""; {
		var character string
		character, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if whole+len(character) > end {
			break
		}
		whole += len(character)
	}
	if whole == 0 {
		return end // a single character is over the limit
	}
	return whole
}
