package resource

import "slices"

// Review gives all that `flow check` would say of one flow, if it were applied over what is stored.
func Review(d Document, stored []Resource) []Finding {
	var findings []Finding
	_, err := Resolve([]Document{d}, stored)
	for _, fault := range Faults(err) {
		finding := Finding{Line: fault.Line, Message: fault.Cause, Serious: true}
		finding.Problem.Path, finding.Problem.Message = fault.Field, fault.Message
		findings = append(findings, finding)
	}
	documents := []Document{d}
	for _, r := range stored {
		if r.Ref().Kind == KindChannel {
			documents = append(documents, Document{Resource: r})
		}
	}
	return slices.Concat(findings, Lint(documents))
}
