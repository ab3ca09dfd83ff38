package blip

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// route gives a block the outputs of its state. Actions are the last that it runs.
func (s *scope) route(block *flow.Block, actions *[]flow.Action) {
	st := s.state
	if st.ends {
		return
	}
	changed := s.withoutRedirects(slices.DeleteFunc(slices.Concat(st.changed, s.globals.changed), func(a action) bool { return a.servesDesk() || a.servesAgent() }))
	var ways []flow.Condition
	for i, o := range st.outputs {
		test := s.outputTest(o)
		if test == never || st.handsOver() && o.to == st.id {
			continue
		}
		if ways = append(ways, flow.Condition{When: test, Next: s.destination(o.to)}); test == always {
			s.noteShadowed(st.outputs[i+1:])
			break
		}
	}
	last := len(ways) - 1
	switch {
	case last >= 0 && ways[last].When == always:
	case last >= 0 && st.isDesk():
		// However the ticket closed, the conversation must not go back to the desk.
		ways = append(ways, flow.Condition{When: always, Next: ways[0].Next})
	default:
		ways = append(ways, flow.Condition{When: always, Next: s.startOver()})
	}
	if ways = s.afterChange(ways, changed, actions); st.isDesk() {
		ways = slices.DeleteFunc(ways, func(way flow.Condition) bool { return way.When != always && way.Next == ways[len(ways)-1].Next })
	}
	last = len(ways) - 1
	block.OutputConditions, block.Next = append(block.OutputConditions, ways[:last]...), ways[last].Next
}

func (s *scope) outputTest(o output) string {
	if outcomes := o.handoffs(); s.state.isAgent() && len(outcomes) > 0 {
		return among("input.outcome", outcomes, true)
	}
	return s.conditions(o.conditions)
}

// noteShadowed is for the outputs after one that always holds. The default output is nearly always among them.
func (s *scope) noteShadowed(outputs []output) {
	if slices.ContainsFunc(outputs, func(o output) bool { return len(o.conditions) > 0 }) && !s.state.isDesk() {
		s.remark("An output always holds, so those after it, which Blip never took either, were left out.")
	}
}

// startOver is where Blip goes when it has nowhere to go. In a subflow that is the caller.
func (s *scope) startOver() string {
	if !s.called && s.root.stops() {
		return s.enter(s.root)
	}
	name, _ := s.helperBlock("End")
	return name
}

func (s *scope) destination(to string) string {
	if st := s.byID[to]; st != nil {
		return s.enter(st)
	}
	if hasVariables(to) {
		return s.computedDestination(s.expression(to))
	}
	if to != "" || !s.state.isDesk() {
		s.todo("Connect it to the right block.", "An output leads to a block that is not in the export (%s), so it starts over.", cmp.Or(to, "none was chosen"))
	}
	return s.startOver()
}

// afterChange adds the actions that run once an output to another state has been chosen.
func (s *scope) afterChange(ways []flow.Condition, changed []action, actions *[]flow.Action) []flow.Condition {
	if len(changed) == 0 {
		return ways
	}
	stays := func(way flow.Condition) bool { return way.Next == s.state.entry }
	onlyTracks := !slices.ContainsFunc(changed, func(a action) bool { return !a.tracks() })
	if !slices.ContainsFunc(ways, stays) && (len(ways) == 1 || onlyTracks) {
		*actions = append(*actions, s.actions(changed)...)
		return ways
	}
	// One more block runs them, and the way that was chosen is kept in a variable meanwhile.
	name, block := s.newBlock(s.state.title+" (after leaving)", s.state)
	chosen, choice := s.helperVariable("chosen_output", ""), ""
	for i, way := range ways {
		label := importer.Quote(way.Next)
		if way.When == always {
			choice, block.Next = choice+label, way.Next
		} else {
			choice += operand(way.When) + " ? " + label + " : "
			block.OutputConditions = append(block.OutputConditions, flow.Condition{When: chosen + " == " + label, Next: way.Next})
		}
		if !stays(way) {
			ways[i].Next = name
		}
	}
	*actions = append(*actions, flow.Action{Set: flow.Values{chosen: choice}})
	block.Actions = s.leaving(s.state, name).actions(changed)
	return ways
}

// computedDestination looks the block up, for variables hold the ids that Blip gave its states.
func (s *scope) computedDestination(id string) string {
	if s.directory == nil {
		// A variable holds 64 KiB, which a thousand states may pass.
		const perVariable = 400
		for range slices.Chunk(s.states, perVariable) {
			s.directory = append(s.directory, s.NewVariable("blocks_by_id"))
		}
		s.enter(s.root)
		s.Remark("", "", "Some outputs take their block from a variable, through the table "+s.directory[0]+". Change it if you rename a block.")
	}
	var tries []string
	for _, table := range s.directory {
		tries = append(tries, table+"["+id+"]")
	}
	return importer.Template(importer.Part{Expression: strings.Join(append(tries, importer.Quote(s.startOver())), " ?? ")})
}

func (b *bot) fillDirectory() {
	for i, name := range b.directory {
		table := map[string]any{}
		for j := i; j < len(b.states); j += len(b.directory) {
			if st := b.states[j]; len(st.id) <= maxIDLength {
				table[st.id] = st.entry
			}
		}
		b.Variables[name] = table
	}
}

// maxIDLength is twice that of the longest id that Blip gives.
const maxIDLength = 100
