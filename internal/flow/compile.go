package flow

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // a flow must mean the same on a machine with no zone files

	"github.com/expr-lang/expr/conf"

	"github.com/flowai/flowai/internal/flow/locale"
)

// Flow is a compiled Definition. It is immutable and safe for concurrent use.
type Flow struct {
	start     *block
	blocks    map[string]*block
	defaults  Values
	sensitive map[string]bool
	locale    locale.Locale
	zone      *time.Location
	expiry    *expiry
	onError   *block
	commands  []command
	global    []guardedAction
	closing   []guardedAction

	uses []Use
	// anywhere holds the ways into blocks that start from no block.
	anywhere links
	// checks are for Lint, which alone pays for them.
	checks       []func(channelTypes []string) []Finding
	readsChannel bool
}

// Blocks returns the names of the blocks, sorted.
func (f *Flow) Blocks() []string { return slices.Sorted(maps.Keys(f.blocks)) }

// HasBlock reports whether the flow has a block of that name.
func (f *Flow) HasBlock(name string) bool { return f.blocks[name] != nil }

// HasVariable reports whether the flow declares a variable of that name.
func (f *Flow) HasVariable(name string) bool {
	_, declared := f.defaults[name]
	return declared
}

// Uses lists the flow's references to other resources.
func (f *Flow) Uses() []Use { return slices.Clone(f.uses) }

// compiler builds a Flow and carries on past faults, to report them all.
type compiler struct {
	flow        *Flow
	expressions *conf.Config
	functions   map[string]function
	// links gathers the targets of whatever is being compiled.
	links    *links
	problems []Problem
	// sketching leaves expressions as they were written, for [Sketch].
	sketching bool
}

// Compile checks a definition and prepares it to run. It returns either a
// flow or every problem found, always in the same order.
func Compile(d Definition) (*Flow, []Problem) {
	f := &Flow{blocks: make(map[string]*block, len(d.Blocks)), sensitive: map[string]bool{}}
	c := &compiler{flow: f, links: &f.anywhere, functions: functions()}
	if len(d.Blocks) > MaxBlocks {
		c.reportf(path{"blocks"}, "%d blocks are too many: a flow may have %d, so move some to a subflow", len(d.Blocks), MaxBlocks)
		return nil, c.problems
	}
	c.region(d)
	c.checkTodo(path{"todo"}, d.Todo)
	f.defaults = c.variables(d.Variables)
	for i, name := range d.Sensitive {
		f.sensitive[c.variable(path{"sensitive"}.index(i), name)] = true
	}
	c.expressions = expressionConfig(f.defaults)

	for name := range d.Blocks {
		f.blocks[name] = &block{name: name}
	}
	f.start = c.target(path{"start"}, d.Start)
	f.onError = c.branch(path{"onError"}, d.OnError)
	f.expiry = c.expiry(path{"expiry"}, d.Expiry)
	f.commands = c.commands(path{"commands"}, d.Commands)
	f.global = c.actions(path{"globalActions"}, d.GlobalActions, phaseGlobal)
	f.closing = c.actions(path{"closingActions"}, d.ClosingActions, phaseClosing)
	for _, name := range f.Blocks() {
		c.block(f.blocks[name], d.Blocks[name])
	}
	if len(c.problems) > 0 {
		return nil, c.problems
	}
	return f, nil
}

func (c *compiler) region(d Definition) {
	var err error
	if c.flow.locale, err = locale.Parse(cmp.Or(d.Locale, "pt-BR")); err != nil {
		c.reportf(path{"locale"}, "%v", err)
	}
	if c.flow.zone, err = time.LoadLocation(cmp.Or(d.Timezone, "America/Sao_Paulo")); err != nil || d.Timezone == "Local" {
		c.reportf(path{"timezone"}, "there is no time zone %q: write it like America/Sao_Paulo", d.Timezone)
	}
}

func (c *compiler) use(u Use) {
	if isBlank(u.Name) {
		c.reportf(u.Path, "the name of a resource of kind %s is required", u.Kind)
	}
	c.flow.uses = append(c.flow.uses, u)
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

func countTrue(conditions ...bool) (count int) {
	for _, holds := range conditions {
		if holds {
			count++
		}
	}
	return count
}
