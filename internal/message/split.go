package message

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// within counts code points, as providers do.
func within(text string, limit int) bool {
	return len(text) <= limit || utf8.RuneCountInString(text) <= limit
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// join leaves out the parts that are blank.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, blank), separator)
}

// shorten cuts a text that is over the limit, and marks the cut.
func shorten(text string, limit int) string {
	return strings.TrimSpace(text[:prefix(text, limit-1)]) + "…"
}

// split yields pieces within the limit. Only the white space between them is lost.
func split(text string, limit int) iter.Seq[string] {
	return func(yield func(string) bool) {
		rest := text
		if !within(rest, limit) {
			rest = strings.TrimSpace(rest)
		}
		for !blank(rest) {
			if len(rest) <= limit*utf8.UTFMax && within(rest, limit) {
				yield(rest)
				return
			}
			end := pieceEnd(rest, limit)
			if !yield(strings.TrimSpace(rest[:end])) {
				return
			}
			rest = strings.TrimLeftFunc(rest[end:], unicode.IsSpace)
		}
	}
}

// splitEnd takes from a text an end within the limit: its last paragraph if
// that fits, since it is likely to be the question.
func splitEnd(text string, limit int) (start, end string) {
	text = strings.TrimSpace(text)
	paragraph := text
	if i := strings.LastIndex(text, "\n\n"); i >= 0 {
		paragraph = strings.TrimSpace(text[i:])
	}
	for piece := range split(paragraph, limit) {
		end = piece
	}
	return strings.TrimSpace(strings.TrimSuffix(text, end)), end
}

// pieceEnd finds where to break a text that is over the limit. A paragraph or
// sentence is taken only if it leaves a piece of some size.
func pieceEnd(text string, limit int) int {
	room := text[:prefix(text, limit)]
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
func prefix(text string, limit int) int {
	end := 0
	for range limit {
		_, size := utf8.DecodeRuneInString(text[end:])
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
