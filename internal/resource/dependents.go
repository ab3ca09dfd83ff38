package resource

import (
	"slices"

	"github.com/flowai/flowai/internal/flow"
)

// Dependents lists the stored resources that would break without one.
func Dependents(ref Ref, stored []Resource) (dependents []Ref) {
	in := newInstallation(nil, stored)
	for _, r := range sorted(stored) {
		refers := slices.ContainsFunc(r.references(), func(to reference) bool { return to.to == ref }) ||
			slices.ContainsFunc(in.uses(r.Ref()), func(use flow.Use) bool { return Ref{use.Kind, use.Name} == ref })
		if refers && r.Ref() != ref {
			dependents = append(dependents, r.Ref())
		}
	}
	return dependents
}
