package flow

import (
	"slices"
)

// Lent is what a flow lets the agent that has its conversation know.
type Lent struct {
	// Variables are the innermost flow's. Shown is the same, with the sensitive ones masked.
	Variables, Shown Values
	// Sensitive lists the texts that no model and no record may be given.
	Sensitive []string
}

// Lend reads a session's variables. A state that no longer fits its flow has none.
func (s *State) Lend(lib Library) (Lent, error) {
	lent, r := Lent{Variables: Values{}, Shown: Values{}}, newRunner(Env{Library: lib})
	if s == nil || r.restore(s) != nil {
		return lent, r.fatal
	}
	for name := range r.top().flow.defaults {
		b := binding{name, r.top().value(name), r.top().isSecret(name)}
		lent.Variables[name], lent.Shown[name] = b.value, b.masked()
	}
	lent.Sensitive = slices.DeleteFunc(r.secretTexts(nil), tooShortToEcho)
	return lent, nil
}
