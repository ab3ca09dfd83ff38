package resource

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flowai/flowai/internal/flow"
)

// Resolve checks documents, in any order, against each other and against what
// is stored. It returns the resources of the documents, ready to store: each
// secret that a document leaves out has its stored value. They are in the
// order of [Kinds], then by name. Neither argument is changed.
//
// The stored resources must have their secrets. Errors are as for [Load].
func Resolve(docs []Document, stored []Resource) ([]Resource, error) {
	in := newInstallation(docs, stored)
	found := findDuplicates(docs)
	resolved := make([]Resource, len(docs))
	for i, d := range docs {
		resolved[i] = d.Resource.clone()
		// Not every document has been through Load.
		problems := resolved[i].validate()
		if len(problems) == 0 {
			problems = in.admit(resolved[i])
		}
		for _, p := range problems {
			found = append(found, d.locate(p))
		}
	}
	if err := join(found); err != nil {
		return nil, err
	}
	return sorted(resolved), nil
}

// installation is what there will be once the documents are applied.
type installation struct {
	stored  map[Ref]Resource
	applied map[Ref]Resource
	owners  map[claim]Ref
	flows   map[Ref]*flow.Flow // compiled when first needed
}

// find returns nil if there will be no such resource.
func (in installation) find(ref Ref) Resource { return cmp.Or(in.applied[ref], in.stored[ref]) }

func newInstallation(docs []Document, stored []Resource) installation {
	in := installation{stored: map[Ref]Resource{}, applied: map[Ref]Resource{}, owners: map[claim]Ref{}, flows: map[Ref]*flow.Flow{}}
	for _, d := range docs {
		in.applied[d.Resource.Ref()] = d.Resource
	}
	for _, r := range stored {
		in.stored[r.Ref()] = r
		// A resource that is being replaced gives up its claims, so that two
		// channels can swap numbers in one step.
		if in.applied[r.Ref()] == nil {
			for _, c := range r.claims() {
				in.owners[c] = r.Ref()
			}
		}
	}
	return in
}

// admit checks r against the others, and completes its secrets.
func (in installation) admit(r Resource) []problem {
	problems := slices.Concat(in.checkUses(r.Ref()), in.checkUsers(r.Ref()), in.checkCommentRule(r))
	for _, ref := range r.references() {
		if in.find(ref.to) == nil {
			problems = append(problems, missing(ref.path, ref.to))
		}
	}
	for _, c := range r.claims() {
		if owner, taken := in.owners[c]; taken && owner != r.Ref() {
			problems = append(problems, problemf(c.field, "%s already belongs to %s", c.value, owner))
		} else {
			in.owners[c] = r.Ref()
		}
	}
	previous := secretsOf(in.stored[r.Ref()])
	for _, field := range r.secrets() {
		kept := cmp.Or(field.value, previous[field.name()])
		if field.set(kept); kept.IsZero() && !field.optional {
			problems = append(problems, problem{field.path, fmt.Sprintf("is required, as %s has no stored value to keep", r.Ref())})
		}
	}
	return problems
}

func missing(path []string, ref Ref) problem {
	return problem{path, fmt.Sprintf("there is no %s, here or already applied", ref)}
}
