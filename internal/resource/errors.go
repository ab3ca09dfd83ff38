package resource

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Error is one fault in a resource file. [Load] and [Resolve] join all that
// they find, with errors.Join.
type Error struct {
	File  string // empty for a document that came from no file
	Line  int    // zero when the fault is in the file as a whole
	Cause string
	// Field is the path of JSON names and list positions that Cause is about, and
	// Message is Cause without it. Both are empty for a fault in the text itself.
	Field   []string
	Message string
}

// Error gives the form "file:line: cause", on one line.
func (e *Error) Error() string {
	cause := strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(e.Cause)
	switch {
	case e.File == "":
		return cause
	case e.Line == 0:
		return e.File + ": " + cause
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, cause)
}

// errorAt makes an Error for code that does not know the file's name.
func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

// join returns the errors in reading order, or nil if there is none.
func join(found []*Error) error {
	slices.SortStableFunc(found, func(a, b *Error) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
	})
	joined := make([]error, len(found))
	for i, e := range found {
		joined[i] = e
	}
	return errors.Join(joined...)
}

var plainWord = regexp.MustCompile(`^[\pL_][\pL_ -]*\d?$`)

const maxPlainWord = 25

// mention quotes a word after a space, unless it could be a secret that a slip
// of punctuation has put where a key or a kind belongs.
func mention(word string) string {
	if utf8.RuneCountInString(word) > maxPlainWord || !plainWord.MatchString(word) {
		return ""
	}
	return " " + strconv.Quote(word)
}

func (p problem) String() string {
	if len(p.path) == 0 {
		return p.message
	}
	return strings.Join(p.path, ".") + ": " + p.message
}
