package blip

import (
	"fmt"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// scope is where in a bot something is being converted.
type scope struct {
	*bot
	// state is nil in the global actions, which run in any.
	state *state
	// block is the one to mark with findings; "" marks the flow.
	block string
	span  *span
	reach reach
	// timedOut and ticketClosed say what began the turn, where that is certain.
	timedOut, ticketClosed bool
	// guarded says that the action may not run.
	guarded bool
	// step names the action, if any, for findings.
	step string
}

func (b *bot) entering(st *state, block string) *scope {
	return &scope{bot: b, state: st, block: block, span: b.spansOf(block).entering, reach: st.onEntering}
}

func (b *bot) leaving(st *state, block string) *scope {
	return &scope{bot: b, state: st, block: block, span: b.spansOf(block).leaving, reach: st.onLeaving, ticketClosed: st.isDesk()}
}

func (s *scope) place() string {
	title := s.globals.title
	if s.state != nil {
		title = s.state.title
	}
	if s.step != "" {
		return title + " › " + s.step
	}
	return title
}

func (s *scope) todo(advice, problem string, args ...any) {
	s.Todo(s.block, s.place(), fmt.Sprintf(problem, args...), advice)
}

func (s *scope) remark(problem string, args ...any) {
	s.Remark(s.block, s.place(), fmt.Sprintf(problem, args...))
}

// fields gives the names in a map of settings, which may have been written as one variable.
func (s *scope) fields(written node, what string) []string {
	if !written.isObject() && strings.Trim(written.word(), "[]") != "" {
		s.todo("Write them out.", "The %s are not written as names and values, and were left out.", what)
	}
	return written.keys()
}

// variable gives our name for one of Blip's. A name with a space is one of ours
// that travels between flows like Blip's: none of Blip's has a space.
func (b *bot) variable(theirs string) string {
	name := b.Variable(theirs)
	if b.Variables[name] == nil {
		b.Variables[name] = ""
	}
	return name
}

func (s *scope) read(theirs string) string {
	s.span.read(theirs)
	return s.variable(theirs)
}

func (s *scope) write(theirs string) string {
	s.span.write(theirs, s.guarded)
	return s.variable(theirs)
}

// set takes an expression, which must have been made first, for its reads to count.
func (s *scope) set(theirs, expression string) flow.Action {
	return flow.Action{Set: flow.Values{s.write(theirs): expression}}
}

// helperVariable is one that never leaves its flow.
func (b *bot) helperVariable(title string, first any) string {
	if b.helperVariables[title] == "" {
		name := b.NewVariable(title)
		b.helperVariables[title], b.Variables[name] = name, first
	}
	return b.helperVariables[title]
}

// helperBlock makes a block that stands for no state. It gives nil after the first time.
func (b *bot) helperBlock(title string) (name string, block *flow.Block) {
	if b.helperBlocks[title] == "" {
		b.helperBlocks[title], block = b.newBlock(title, nil)
	}
	return b.helperBlocks[title], block
}
