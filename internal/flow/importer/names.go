package importer

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/flowai/flowai/internal/flow/answer"
)

// maxNameLength leaves room for a number within a resource's 64.
const maxNameLength = 48

// Names gives out names, each once.
type Names struct {
	// Separator comes before the number that makes a name unique.
	Separator string
	// Refuses, if not nil, says that a name may not be given.
	Refuses func(name string) bool

	// last holds every name given, with the last number tried after it.
	last map[string]int
}

// Unique gives the name, or else the name with the first free number from 2.
func (n *Names) Unique(base string) string {
	if n.last == nil {
		n.last = map[string]int{}
	}
	name := base
	for n.last[name] > 0 || n.Refuses != nil && n.Refuses(name) {
		n.last[base] = max(n.last[base], 1) + 1
		name = base + n.Separator + strconv.Itoa(n.last[base])
	}
	n.last[name] = 1
	return name
}

// Slug turns any text into a name for a resource or a block: "Olá, você!"
// gives "ola-voce". A text with no Latin letter or digit gives the fallback.
func Slug(text, fallback string) string {
	words := strings.FieldsFunc(answer.Fold(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	slug := strings.Join(words, "-")
	return cmp.Or(strings.TrimRight(slug[:min(len(slug), maxNameLength)], "-"), strings.ToLower(fallback))
}

// Identifier turns any text into a name for a variable or a tool's parameter.
// One that is already such a name stays: "First name" gives "First_name".
func Identifier(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	name := []rune(cmp.Or(strings.Join(words, "_"), "variable"))
	if unicode.IsDigit(name[0]) {
		name = append([]rune{'_'}, name...)
	}
	return string(name[:min(len(name), maxNameLength)])
}
