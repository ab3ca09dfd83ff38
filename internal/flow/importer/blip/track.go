package blip

import (
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

func (st *state) field(name string) string {
	if name == "id" {
		return st.id
	}
	return st.title
}

// stateValue is state.NAME. Only the global actions, and whatever asks for the previous state, need a variable for it.
func (s *scope) stateValue(name string) (value importer.Part, known bool) {
	field, previous := strings.CutPrefix(strings.TrimPrefix(strings.ToLower(name), "current."), "previous.")
	switch {
	case field != "id" && field != "name":
		return value, false
	case s.state != nil && !previous:
		return importer.Part{Text: s.state.field(field)}, true
	}
	variable := s.helperVariable("state_"+field, s.root.field(field))
	if previous {
		variable = s.helperVariable("previous_state_"+field, "")
	}
	return computed(variable), true
}

// trackStates has each block keep those variables, if anything reads them.
func (b *bot) trackStates() {
	for _, st := range b.states {
		values := flow.Values{}
		for _, field := range []string{"id", "name"} {
			if current := b.helperVariables["state_"+field]; current != "" {
				values[current] = importer.Quote(st.field(field))
				if previous := b.helperVariables["previous_state_"+field]; previous != "" {
					values[previous] = current
				}
			}
		}
		if block := b.Block(st.entry); block != nil && len(values) > 0 {
			block.Actions = slices.Insert(block.Actions, 0, flow.Action{Set: values})
		}
	}
}
