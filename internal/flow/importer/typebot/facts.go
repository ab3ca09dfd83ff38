package typebot

import "maps"

// facts are what a pass learns, by the names of variables. Linked bots share
// them, as they share variables.
type facts struct {
	// kinds has every variable that is ever set.
	kinds map[string]kind
	// fixed has the text to which a variable is set, or "" if there is more than one.
	fixed map[string]string
	// read has the variables that the flow reads. One that only requests name may not be.
	read map[string]bool
	// credentials has the variables whose fixed text went into a secret.
	credentials map[string]bool

	// transcript says that the questions and answers must be kept.
	transcript bool
	// answers says that a request sends every answer, even those in no variable.
	answers bool
}

func newFacts() *facts {
	return &facts{kinds: map[string]kind{}, fixed: map[string]string{}, read: map[string]bool{}, credentials: map[string]bool{}}
}

// next starts the next pass. Kinds only ever widen, so that the passes end.
func (f *facts) next() *facts {
	next := newFacts()
	next.kinds = maps.Clone(f.kinds)
	return next
}

// giveUp ends a long chain of variables set from one another.
func (f *facts) giveUp() {
	for name := range f.kinds {
		f.kinds[name] |= anything
	}
}

func (f *facts) assign(name string, k kind, fixed string) {
	f.kinds[name] |= k
	if earlier, assigned := f.fixed[name]; assigned && earlier != fixed {
		fixed = ""
	}
	f.fixed[name] = fixed
}
