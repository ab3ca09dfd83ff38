package flow

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/conf"
)

// Flow is a compiled Definition. It is immutable and safe for concurrent use.
type Flow struct {
	start    *block
	blocks   map[string]*block
	defaults Values
}

type block struct {
	name    string
	actions []action
	waits   bool
	exits   []exit
	next    *block // nil ends the session
}

type exit struct {
	when *expression
	next *block
}

// compiler builds a Flow and carries on past faults, to report them all.
type compiler struct {
	flow        *Flow
	expressions *conf.Config
	problems    []Problem
}

// Compile checks a definition and prepares it to run. It returns either a
// flow or every problem found, always in the same order.
func Compile(d Definition) (*Flow, []Problem) {
	f := &Flow{blocks: make(map[string]*block, len(d.Blocks))}
	c := &compiler{flow: f}
	f.defaults = c.variables(d.Variables)
	c.expressions = expressionConfig(f.defaults)

	for name := range d.Blocks {
		f.blocks[name] = &block{name: name}
	}
	f.start = c.target(path{"start"}, d.Start)
	for _, name := range slices.Sorted(maps.Keys(d.Blocks)) {
		c.block(f.blocks[name], d.Blocks[name])
	}
	if len(c.problems) > 0 {
		return nil, c.problems
	}
	return f, nil
}

func (c *compiler) block(b *block, d Block) {
	at := path{"blocks", b.name}
	if isBlank(b.name) {
		c.reportf(at, "a block needs a name")
	}
	if d.Type != "" {
		c.reportf(at.field("type"), "this version of flowai has no %q blocks, only ordinary ones, which have no type", d.Type)
	}
	for i, a := range d.Actions {
		b.actions = append(b.actions, c.action(at.field("actions").index(i), a))
	}
	b.waits = d.Input != nil
	for i, condition := range d.OutputConditions {
		at := at.field("outputConditions").index(i)
		b.exits = append(b.exits, exit{
			when: c.condition(at.field("when"), condition.When),
			next: c.target(at.field("next"), condition.Next),
		})
	}
	if d.Next != "" {
		b.next = c.target(at.field("next"), d.Next)
	}
}

func (c *compiler) target(at path, name string) *block {
	b, exists := c.flow.blocks[name]
	switch {
	case name == "":
		c.reportf(at, "the name of a block is required")
	case !exists:
		c.reportf(at, "there is no block %q", name)
	}
	return b
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }
