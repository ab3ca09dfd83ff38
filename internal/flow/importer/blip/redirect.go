package blip

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// The variables by which a Redirect is carried out.
const (
	redirectAddress = "redirect to"
	redirectMessage = "redirect message"
	// redirectedInput stands for input.content in the bot that was given a message, until the customer's next.
	redirectedInput = "redirected input"
)

func (b *bot) resumeVariable() string { return "resume " + b.Name }

func (a action) address() string { return a.settings.get("address").word() }

// redirects is false for a Redirect whose bot was not given.
func (a action) redirects() bool { return a.target != nil }

// certainRedirect gives the bot that a list of actions always redirects to, or nil.
func certainRedirect(actions []action) *bot {
	var last *bot
	for _, a := range actions {
		if a.redirects() && (len(a.conditions) > 0 || hasVariables(a.address())) {
			return nil
		} else if a.redirects() {
			last = a.target
		}
	}
	return last
}

func (s *scope) withoutRedirects(actions []action) []action {
	if slices.ContainsFunc(actions, action.redirects) {
		s.todo("Add a block that jumps to the other flow.", "A Redirect cannot be carried out at this point of a turn, and was left out.")
	}
	return slices.DeleteFunc(slices.Clone(actions), action.redirects)
}

func (s *scope) beforeRedirects(actions []action) []flow.Action {
	if !slices.ContainsFunc(actions, action.redirects) || s.state != nil && certainRedirect(actions) != nil {
		return nil
	}
	return []flow.Action{s.set(redirectAddress, `""`)}
}

// redirect only notes where to go: the rest of the block runs first, as it does in Blip.
func (s *scope) redirect(a action) []flow.Action {
	if !a.redirects() {
		s.todo("Import its export together with this one, in a file of that name.", "The bot %q of this Redirect was not given, so the customer stays here.", a.address())
		return nil
	}
	context := a.settings.get("context")
	if context.isObject() {
		context = context.get("value")
	}
	message, address := s.expression(context.text()), importer.Quote(addressKey(a.target.aliases[0]))
	if hasVariables(a.address()) {
		address = "lower(" + s.expression(a.address()) + ")"
		s.remark("The bot of this Redirect comes from a variable, which must hold the name of one of the files, or the flow starts over.")
	}
	values := flow.Values{s.write(redirectMessage): message}
	if s.state == nil || certainRedirect(s.state.stretch(a.onEntering)) == nil {
		values[s.write(redirectAddress)] = address
	}
	if s.state != nil {
		rest, skips := s.restAfter(s.state, a)
		if skips {
			s.todo("Move what matters before the Redirect.", "Blip went on through other blocks after this Redirect, and here the turn goes straight to the other flow.")
		}
		if rest.resumes {
			values[s.write(s.resumeVariable())] = importer.Quote(rest.id)
		}
	}
	return []flow.Action{{Set: values}}
}

// stretch gives the actions that run before the state's stop, or after it. With no stop, that is all of them.
func (st *state) stretch(onEntering bool) []action {
	switch {
	case !st.stops():
		return slices.Concat(st.entering, st.leaving)
	case onEntering:
		return st.entering
	}
	return st.leaving
}

// restAfter gives the state at which Blip leaves the bot that redirected, and whether it did anything on the way.
func (b *bot) restAfter(from *state, redirect action) (rest *state, skips bool) {
	const maxHops = 10 // Blip's own limit for a turn
	if from.asks() && redirect.onEntering {
		return from, false
	}
	for range maxHops {
		if len(from.outputs) == 0 {
			return b.root, skips
		}
		first := from.outputs[0]
		if from = b.byID[first.to]; from == nil || slices.ContainsFunc(first.conditions, func(c node) bool { return !readCondition(c).takesAnyMessage() }) {
			break
		}
		if from.handsOver() || from.isSubflow() {
			break
		}
		skips = skips || slices.ContainsFunc(from.stretch(true), func(a action) bool { return a.kind != "trackcontactsjourney" })
		if from.asks() || from.ends {
			return from, skips
		}
	}
	return b.root, true
}

// leaveByRedirect adds the way out that the Redirects among some actions need, and reports whether it is the only one.
func (s *scope) leaveByRedirect(block *flow.Block, actions []action) (certain bool) {
	if to := certainRedirect(actions); to != nil {
		block.Jump = &flow.Transfer{Flow: to.Name, Block: to.arrival}
		return true
	}
	if slices.ContainsFunc(actions, action.redirects) {
		block.OutputConditions = append(block.OutputConditions, flow.Condition{When: s.read(redirectAddress) + ` != ""`, Next: s.router()})
	}
	return false
}

// router is the block that jumps to the bot whose name is in redirectAddress.
func (b *bot) router() string {
	name, block := b.helperBlock("Redirect")
	if block == nil {
		return name
	}
	s := &scope{bot: b, block: name, span: b.spansOf(name).entering}
	key := `replace(replace(replace(split(` + s.read(redirectAddress) + `, "@")[0], "-", ""), "_", ""), " ", "")`
	block.Actions = []flow.Action{s.set(redirectAddress, key)}
	for _, to := range b.redirectTargets() {
		next, jump := b.helperBlock("To " + to.Name)
		jump.Jump = &flow.Transfer{Flow: to.Name, Block: to.arrival}
		keys := slices.DeleteFunc(distinct(to.aliases, addressKey), func(key string) bool { return key == "" })
		block.OutputConditions = append(block.OutputConditions, flow.Condition{When: among(s.read(redirectAddress), keys, true), Next: next})
	}
	block.Next = s.startOver()
	return name
}

func (b *bot) redirectTargets() []*bot {
	named := map[*bot]bool{}
	anyBot := false
	for _, st := range b.everyState() {
		for _, a := range st.actions() {
			named[a.target], anyBot = true, anyBot || a.redirects() && hasVariables(a.address())
		}
	}
	return slices.DeleteFunc(slices.Clone(b.project.bots), func(to *bot) bool { return to.arrival == "" || !anyBot && !named[to] })
}

// convertArrival fills the block at which Redirects enter. With a message, the
// bot takes that for an answer; without one, it waits for the customer's next.
func (b *bot) convertArrival() {
	if b.arrival == "" {
		return
	}
	block := b.Block(b.arrival)
	s := &scope{bot: b, block: b.arrival, span: b.spansOf(b.arrival).entering, reach: afterRedirect}
	block.Entry, block.Actions = true, []flow.Action{s.set(redirectedInput, s.read(redirectMessage))}
	quiet, spoken := s.read(redirectedInput)+` == ""`, s.read(redirectedInput)+` != ""`
	s.guarded = true
	for _, a := range s.actions(slices.DeleteFunc(slices.Clone(b.globals.entering), action.redirects)) {
		if a.When == "" {
			a.When = always
		}
		a.When = allOf(spoken, a.When)
		block.Actions = append(block.Actions, a)
	}
	for _, st := range b.states {
		if st.resumes {
			here := fmt.Sprintf("%s == %s", s.read(b.resumeVariable()), importer.Quote(st.id))
			block.OutputConditions = append(block.OutputConditions, flow.Condition{When: allOf(here, quiet), Next: st.stop}, flow.Condition{When: here, Next: st.exit})
		}
	}
	if block.Next = b.Start; b.opens(b.root) {
		block.OutputConditions = append(block.OutputConditions, flow.Condition{When: quiet, Next: b.enter(b.root)})
	}
}

func (s *scope) callSubflow(block *flow.Block) {
	if callee := s.state.callee; callee != nil {
		block.Subflow = &flow.Subflow{Flow: callee.Name}
		return
	}
	s.todo("Import its export together with this one, in a file of that name.", "The subflow %q was not given, so the block does nothing.", s.state.subflow)
}

// addressKey is what counts of a name when a Redirect or a subflow block looks for its export.
func addressKey(name string) string {
	name, _, _ = strings.Cut(name, "@")
	return strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name))
}
