package knowledge

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	// maxPassageBytes lets the passages of a search fit in a small part of a model's context.
	maxPassageBytes = 1200
	// maxHeadingBytes is the length from which a "heading" is a paragraph in large letters.
	maxHeadingBytes = 200
)

// A block is a heading, of a level from 1, or else a paragraph.
type block struct {
	level int
	text  string
}

// cut packs paragraphs into passages, none of which crosses a heading.
func cut(blocks []block) ([]Passage, error) {
	blocks, size := slices.Clone(blocks), 0
	for i, b := range blocks {
		blocks[i].text = tidy(b.text)
		if size += len(blocks[i].text); len(blocks[i].text) > maxHeadingBytes {
			blocks[i].level = 0
		}
	}
	blocks = slices.DeleteFunc(blocks, func(b block) bool { return b.text == "" })
	if len(blocks) == 0 {
		return nil, refuse("the document has no text")
	} else if size > MaxTextBytes {
		return nil, errTooMuchText
	}

	var passages []Passage
	var above []block
	open := false // whether the last passage may grow
	for i, b := range blocks {
		if b.level > 0 {
			above, open = slices.DeleteFunc(above, func(h block) bool { return h.level >= b.level }), false
			// A heading with nothing under it is kept as text, or it would be lost.
			if next := i + 1; next < len(blocks) && (blocks[next].level == 0 || blocks[next].level > b.level) {
				above = append(above, b)
				continue
			}
		}
		for _, piece := range pieces(b.text) {
			if last := len(passages) - 1; open && len(passages[last].Text)+len(piece) < maxPassageBytes {
				passages[last].Text += "\n" + piece
			} else {
				passages, open = append(passages, Passage{Heading: trail(above), Text: piece}), true
			}
		}
		if len(passages) > MaxPassages {
			return nil, refuse("the document makes more than %d passages: split it", MaxPassages)
		}
	}
	return passages, nil
}

var errTooMuchText = refuse("the document has more than %d MiB of text: split it", MaxTextBytes>>20)

func trail(headings []block) string {
	texts := make([]string, len(headings))
	for i, h := range headings {
		texts[i] = strings.ReplaceAll(h.text, "\n", " ")
	}
	return strings.Join(texts, " > ")
}

// tidy leaves single spaces, no empty line, and nothing invisible that would split a word.
func tidy(text string) string {
	text = norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) || strings.ContainsRune("\u00ad\u200b\u2060\ufeff", r) {
			return -1
		}
		return r
	}, text))
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// pieces splits a paragraph that is too long for a passage, after a sentence if it can.
func pieces(text string) (all []string) {
	for len(text) > maxPassageBytes {
		end := maxPassageBytes
		for !utf8.RuneStart(text[end]) {
			end--
		}
		for _, mark := range []string{".\n", ". ", "\n", " "} {
			if at := strings.LastIndex(text[:end], mark); at > maxPassageBytes/2 {
				end = at + len(mark)
				break
			}
		}
		all, text = append(all, strings.TrimSpace(text[:end])), strings.TrimSpace(text[end:])
	}
	return append(all, text)
}
