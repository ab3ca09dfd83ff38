package flow

import (
	"fmt"
	"slices"
	"strconv"
)

// Problem is a reason why a Definition does not compile.
type Problem struct {
	// Path leads to the fault through the definition's JSON form. List
	// indexes are decimal strings.
	Path    []string
	Message string
}

type path []string

func (p path) field(names ...string) path { return slices.Concat(p, names) }

func (p path) index(i int) path { return p.field(strconv.Itoa(i)) }

func (c *compiler) reportf(at path, format string, args ...any) {
	c.problems = append(c.problems, Problem{Path: at, Message: fmt.Sprintf(format, args...)})
}
