package resource

import (
	"maps"
	"slices"

	"github.com/flowai/flowai/internal/knowledge"
)

// Knowledge is a set of documents that agents can search.
type Knowledge struct {
	Name        string            `json:"name"`
	Description string            `json:"description,omitempty"`
	Documents   map[string]string `json:"documents,omitempty" jsonschema_description:"Short documents in Markdown, by name. Others are uploaded."`
}

// Ref implements [Resource].
func (k *Knowledge) Ref() Ref { return Ref{Kind: KindKnowledge, Name: k.Name} }

func (k *Knowledge) validate() []problem {
	problems := checkName("name", k.Name)
	for _, name := range slices.Sorted(maps.Keys(k.Documents)) {
		if _, err := knowledge.FromMarkdown(name, k.Documents[name]); err != nil {
			problems = append(problems, problem{[]string{"documents", name}, err.Error()})
		}
	}
	return problems
}

func (k *Knowledge) references() []reference { return nil }
func (k *Knowledge) claims() []claim         { return nil }
func (k *Knowledge) secrets() []secretField  { return nil }
func (k *Knowledge) clone() Resource         { return new(*k) }
