package flows

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/resource"
)

// FlowFinding is one thing that `flow check` says.
type FlowFinding struct {
	Level   string   `json:"level" enum:"error,warning"`
	Path    []string `json:"path" doc:"The names and list positions that lead to it in the definition."`
	Line    int      `json:"line,omitempty" doc:"In the YAML, if that was given."`
	Message string   `json:"message"`
}

// FlowCheck is what became of a definition.
type FlowCheck struct {
	Definition json.RawMessage `json:"definition,omitempty" doc:"As it would be stored. Absent if it cannot be read as a flow."`
	Findings   []FlowFinding   `json:"findings"`
}

func (c *FlowCheck) add(serious bool, path []string, line int, message string) {
	level := "warning"
	if serious {
		level = "error"
	}
	c.Findings = append(c.Findings, FlowFinding{level, append([]string{}, path...), line, message})
}

type checkRequest struct {
	Named
	Body struct {
		Definition json.RawMessage `json:"definition,omitempty" doc:"A Flow resource without its kind and name."`
		YAML       *string         `json:"yaml,omitempty" doc:"The same as text, in place of definition. Its comments become notes."`
	}
}

func (h handlers) check(ctx context.Context, r *checkRequest) (FlowCheck, error) {
	if (r.Body.YAML == nil) == (r.Body.Definition == nil) {
		return FlowCheck{}, huma.Error422UnprocessableEntity("give either definition or yaml")
	}
	result := FlowCheck{Findings: []FlowFinding{}}
	document := r.read(&result)
	if document.Resource == nil {
		return result, nil
	}
	stored, err := h.store.Resources(ctx)
	if err != nil {
		return FlowCheck{}, err
	}
	others := make([]resource.Resource, len(stored))
	for i, s := range stored {
		others[i] = s.Resource
	}
	for _, f := range resource.Review(document, others) {
		result.add(f.Serious, f.Problem.Path, f.Line, f.Problem.Message)
	}
	result.Definition, err = json.Marshal(document.Resource.(*resource.Flow).Definition)
	return result, err
}

// read gives a document with no resource if it has added why.
func (r *checkRequest) read(result *FlowCheck) resource.Document {
	if r.Body.YAML != nil {
		document, err := resource.ReadFlowYAML(r.Name, *r.Body.YAML)
		for _, fault := range resource.Faults(err) {
			result.add(true, fault.Field, fault.Line, cmp.Or(fault.Message, fault.Cause))
		}
		return document
	}
	parsed, problems := resource.ParseFlow(r.Name, r.Body.Definition)
	if parsed != nil {
		return resource.Document{Resource: parsed}
	}
	for _, p := range problems {
		result.add(true, p.Path, 0, p.Message)
	}
	return resource.Document{}
}

// FlowYAML is a flow as a file.
type FlowYAML struct {
	YAML string `json:"yaml"`
}

type yamlRequest struct {
	Named
	Body struct {
		Definition json.RawMessage `json:"definition" doc:"A Flow resource without its kind and name, valid or not."`
	}
}

func writeYAML(_ context.Context, r *yamlRequest) (FlowYAML, error) {
	text, err := resource.WriteFlowYAML(r.Name, r.Body.Definition)
	if err != nil {
		return FlowYAML{}, huma.Error422UnprocessableEntity(err.Error())
	}
	return FlowYAML{text}, nil
}
