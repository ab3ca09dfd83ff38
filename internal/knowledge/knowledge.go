// Package knowledge turns the documents that agents search into passages.
//
// [Read] takes an uploaded file and [FromMarkdown] a text written in a resource.
// Each format is first made into blocks, which are then cut in one way.
package knowledge

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Bounds on one document.
const (
	MaxFileBytes = 20 << 20
	// MaxTextBytes is for the text that is found in a file.
	MaxTextBytes = 2 << 20
	// MaxInlineBytes is for a document that is written in a resource.
	MaxInlineBytes = 64 << 10
	MaxPassages    = 10_000
	// MaxReadTime and MaxReadMemory are what reading a file may take.
	MaxReadTime   = time.Minute
	MaxReadMemory = 512 << 20
	maxNameBytes  = 200
)

// PassagesPerSearch is how many passages an agent is given.
const PassagesPerSearch = 5

// Document is what is kept of a file.
type Document struct {
	Name string
	// Bytes is the size of the file.
	Bytes    int
	Passages []Passage
	// Warning says what of the file could not be read.
	Warning string
}

// Passage is a piece of a document that can be understood alone.
type Passage struct {
	// Heading is the headings above it, the outermost first, joined by " > ".
	Heading string
	Text    string
}

// Found is a passage that a search has found.
type Found struct{ Knowledge, Document, Heading, Text string }

// Refusal says why a file cannot be a document, in words for whoever gave it.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// ErrTooLarge refuses a file of more than [MaxFileBytes].
var ErrTooLarge = refuse("the file is larger than %d MiB: split it", MaxFileBytes>>20)

// NormalName gives one spelling to a name whose accents macOS writes apart from their letters.
func NormalName(name string) string { return norm.NFC.String(name) }

// CheckName checks a document's name, which must also serve as a part of a URL's path.
func CheckName(name string) error {
	if strings.Trim(name, ". ") == "" || len(name) > maxNameBytes || !utf8.ValidString(name) ||
		strings.ContainsAny(name, `/\`) || strings.ContainsFunc(name, unicode.IsControl) {
		return refuse("a document's name must be one line of up to %d bytes, without slashes", maxNameBytes)
	}
	return nil
}

// FromMarkdown makes a document of a short text.
func FromMarkdown(name, text string) (Document, error) {
	if err := CheckName(name); err != nil {
		return Document{}, err
	}
	if len(text) > MaxInlineBytes {
		return Document{}, refuse("is longer than %d KiB: upload it with `flowai knowledge add`", MaxInlineBytes>>10)
	}
	blocks, err := markdownBlocks(text)
	if err != nil {
		return Document{}, err
	}
	passages, err := cut(blocks)
	return Document{Name: NormalName(name), Bytes: len(text), Passages: passages}, err
}
