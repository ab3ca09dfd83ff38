package blip

import (
	"cmp"
	"slices"

	"github.com/flowai/flowai/internal/flow"
)

// opens reports whether a state takes the first message of a session for its answer.
func (b *bot) opens(st *state) bool { return st == b.root && st.asks() && !b.called }

// nameBlocks comes before any conversion, as blocks name each other. A state
// is split where a turn can come into it, or go out, other than at its ends.
func (b *bot) nameBlocks() {
	for _, st := range b.states {
		st.entry, _ = b.newBlock(st.title, st)
		st.stop, st.exit = st.entry, st.entry
		switch {
		case b.opens(st):
			st.entry, st.stop = "", "" // made by restart, if anything leads back
		case st.asks() && (!st.alwaysAsks() || st.resumes):
			st.stop, _ = b.newBlock(st.title+" (wait)", st)
			st.exit, _ = b.newBlock(st.title+" (go on)", st)
		case st.stops() && slices.ContainsFunc(st.entering, action.redirects), st.isDesk() && len(st.deskChecks()) > 0:
			st.stop, _ = b.newBlock(st.title+" (wait)", st)
			st.exit = st.stop
		}
	}
	b.Start = cmp.Or(b.root.entry, b.root.exit)
	if b.arrival != "" {
		b.arrival, _ = b.newBlock("Redirected here", nil)
	}
}

func (b *bot) convertState(st *state) {
	if !b.opens(st) {
		b.convertEntry(st)
	}
	s, block := b.leaving(st, st.exit), b.Block(st.exit)
	// A block that only passes on does its work in its actions, where the canvas shows it.
	actions := &block.LeavingActions
	if st.exit != st.stop {
		actions = &block.Actions
	}
	for _, a := range st.local {
		s.todo("Make a Tool of it, and give that to an Agent.", "The action %q, which an AI agent could call, was left out.", cmp.Or(a.title, a.name))
	}
	if b.opens(st) {
		s.checkFirstMessage()
	}
	if st.asks() && (b.opens(st) || st.resumes) {
		*actions = s.keepAnswer()
	}
	if st.resumes {
		*actions = append(*actions, s.set(b.resumeVariable(), `""`))
	}
	if st.asks() && st.exit == st.stop && block.Input.OnTimeout != "" {
		s.reach &^= afterTimeout
	}
	if st.stops() {
		*actions = append(*actions, s.beforeRedirects(st.leaving)...)
	}
	*actions = append(*actions, s.actions(st.leaving)...)
	if !s.leaveByRedirect(block, st.stretch(false)) {
		s.route(block, actions)
	}
}

// convertEntry makes all of a state up to its stop, and that too.
func (b *bot) convertEntry(st *state) {
	s, block := b.entering(st, st.entry), b.Block(st.entry)
	block.Actions = append(s.beforeRedirects(st.stretch(true)), s.actions(st.entering)...)
	if st.entry != st.stop && !s.leaveByRedirect(block, st.entering) {
		block.Next = st.stop
		if st.isDesk() {
			s.checkDesk(block)
		} else if skipped := not(s.conditions(st.input.get("conditions").items())); skipped != never && st.asks() {
			block.OutputConditions = append(block.OutputConditions, flow.Condition{When: skipped, Next: st.exit})
		}
	}
	s, block = b.entering(st, st.stop), b.Block(st.stop)
	switch {
	case st.isDesk():
		s.handOver(block)
	case st.isAgent():
		s.handToAgent(block)
	case st.isSubflow():
		s.callSubflow(block)
	case st.asks():
		s.ask(block)
	}
	if st.stop != st.exit {
		block.Next = st.exit
	}
}

func (b *bot) convertGlobalActions() {
	s := &scope{bot: b, span: b.global}
	if b.timesOut {
		s.reach = afterTimeout
	}
	if b.redirected {
		b.GlobalActions = append(b.GlobalActions, s.set(redirectedInput, `""`))
	}
	b.GlobalActions = slices.Concat(b.GlobalActions, s.beforeRedirects(b.globals.entering), s.actions(b.globals.entering))
	if slices.ContainsFunc(b.globals.entering, action.redirects) {
		b.Commands = []flow.Command{{When: s.read(redirectAddress) + ` != ""`, Next: b.router()}}
	}
	if s.span = b.closing; b.redirected {
		s.reach |= afterRedirect
	}
	b.ClosingActions = s.actions(s.withoutRedirects(b.globals.leaving))
}

// addErrorBlock keeps a failing script from handing the customer to a person, which Blip never does.
func (b *bot) addErrorBlock() {
	if b.called {
		return // the caller's takes over
	}
	name, block := b.helperBlock("After an error")
	block.Note = "Blip says nothing when a script or an action fails. Here the conversation ends, and the next message starts it again. " +
		"Add a message, or hand over to a person."
	block.Actions = []flow.Action{{RecordEvent: &flow.RecordEvent{Name: "error", Properties: flow.Values{"block": "error.block"}}}}
	b.OnError = name
}
