package resource

import "github.com/flowai/flowai/internal/flow/hours"

// Hours is a named calendar of when the business is open.
type Hours struct {
	Name string `json:"name"`
	hours.Definition
}

// Ref implements [Resource].
func (h *Hours) Ref() Ref { return Ref{Kind: KindHours, Name: h.Name} }

func (h *Hours) validate() []problem {
	problems := checkName("name", h.Name)
	_, found := hours.Compile(h.Definition)
	for _, p := range found {
		problems = append(problems, problem{path: p.Path, message: p.Message})
	}
	return problems
}

func (h *Hours) references() []reference { return nil }
func (h *Hours) claims() []claim         { return nil }
func (h *Hours) secrets() []secretField  { return nil }
func (h *Hours) clone() Resource         { return new(*h) }
