package resource

import "github.com/flowai/flowai/internal/flow"

// Flow is a named flow definition.
type Flow struct {
	Name string `json:"name"`
	flow.Definition
}

// Ref implements [Resource].
func (f *Flow) Ref() Ref { return Ref{Kind: KindFlow, Name: f.Name} }

func (f *Flow) validate() []problem {
	problems := checkName("name", f.Name)
	_, found := flow.Compile(f.Definition)
	for _, p := range found {
		problems = append(problems, problem{path: p.Path, message: p.Message})
	}
	return problems
}

func (f *Flow) references() []reference { return nil }
func (f *Flow) claims() []claim         { return nil }
func (f *Flow) secrets() []secretField  { return nil }
func (f *Flow) clone() Resource         { return new(*f) }
