package flow

import (
	"fmt"
	"maps"
	"slices"
)

// Transfer goes on in another flow. Its short form is that flow's name.
type Transfer struct {
	Flow  string `json:"flow" jsonschema_description:"The flow, at its latest version."`
	Block string `json:"block,omitempty" jsonschema_description:"The block to enter. By default, the flow's start."`
	With  Values `json:"with,omitempty" jsonschema_description:"Values for its variables. Text is an expression."`
}

type transferFields Transfer

// MarshalJSON writes the shortest form.
func (t Transfer) MarshalJSON() ([]byte, error) {
	return marshalTextOr(t.Flow, transferFields{Flow: t.Flow}, transferFields(t))
}

// UnmarshalJSON reads a name or an object.
func (t *Transfer) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &t.Flow, (*transferFields)(t))
}

// Subflow runs another flow and comes back. Its short form is that flow's name.
type Subflow struct {
	Flow  string            `json:"flow" jsonschema_description:"The flow, at its latest version."`
	Block string            `json:"block,omitempty" jsonschema_description:"The block to enter. By default, the flow's start."`
	With  Values            `json:"with,omitempty" jsonschema_description:"Values for its variables. Text is an expression."`
	Save  map[string]string `json:"save,omitempty" jsonschema_description:"For each variable of this flow, the subflow's variable to copy when it ends."`
}

type subflowFields Subflow

// MarshalJSON writes the shortest form.
func (s Subflow) MarshalJSON() ([]byte, error) {
	return marshalTextOr(s.Flow, subflowFields{Flow: s.Flow}, subflowFields(s))
}

// UnmarshalJSON reads a name or an object.
func (s *Subflow) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &s.Flow, (*subflowFields)(s))
}

type transfer struct {
	flow, block string
	with        assignments
}

func (c *compiler) transfer(at path, t Transfer, taken []string) transfer {
	names := slices.Concat(slices.Collect(maps.Keys(t.With)), taken)
	slices.Sort(names)
	c.use(Use{Path: at, Kind: "Flow", Name: t.Flow, Block: t.Block, Arguments: slices.Compact(names)})
	return transfer{flow: t.Flow, block: t.Block, with: c.assignments(at.field("with"), t.With)}
}

// prepare changes nothing in the session, so that a failure is the caller's to handle.
func (t transfer) prepare(r *runner) (*frame, []binding, error) {
	given, err := t.with.evaluate(r)
	if err != nil {
		return nil, nil, fmt.Errorf("with %w", err)
	}
	next, err := r.openFrame(t.flow, t.block)
	if err != nil {
		return nil, nil, err
	}
	return next, given, next.assign(given)
}

func (t transfer) follow(r *runner, _ string) error {
	next, given, err := t.prepare(r)
	if err != nil {
		return fmt.Errorf("jump: %w", err)
	}
	r.stack = append(r.stack[:0], next)
	r.noteChanges(given)
	r.goTo(next.block, "jump")
	return nil
}

type subflow struct {
	transfer
	save map[string]string
}

func (c *compiler) subflow(at path, s Subflow) *subflow {
	for _, mine := range slices.Sorted(maps.Keys(s.Save)) {
		c.variable(at.field("save", mine), mine)
	}
	t := c.transfer(at, Transfer{Flow: s.Flow, Block: s.Block, With: s.With}, slices.Collect(maps.Values(s.Save)))
	return &subflow{transfer: t, save: maps.Clone(s.Save)}
}

func (s *subflow) begin(r *runner) error {
	if len(r.stack) > MaxSubflowDepth {
		return fmt.Errorf("subflow: more than %d inside one another", MaxSubflowDepth)
	}
	next, given, err := s.prepare(r)
	if err != nil {
		return fmt.Errorf("subflow: %w", err)
	}
	for mine, its := range s.save {
		if r.top().isSensitive(mine) {
			next.Sensitive = append(next.Sensitive, its)
		}
	}
	slices.Sort(next.Sensitive)
	r.stack = append(r.stack, next)
	r.noteChanges(given)
	r.goTo(next.block, "subflow")
	return nil
}

// finishFlow returns to the flow that called this one, or ends the session.
func (r *runner) finishFlow() error {
	if len(r.stack) == 1 {
		r.end("end")
		return nil
	}
	ended := r.top()
	r.noteExit("return")
	r.stack = r.stack[:len(r.stack)-1]
	r.noteStep(true)
	r.leave()
	call, ok := r.top().block.stop.(*subflow)
	if !ok {
		return errStateMismatch
	}
	var results []binding
	for _, mine := range slices.Sorted(maps.Keys(call.save)) {
		its := call.save[mine]
		if !ended.flow.HasVariable(its) {
			return fmt.Errorf("subflow: flow %q has no variable %q", ended.Flow, its)
		}
		results = append(results, binding{mine, ended.value(its), ended.isSecret(its)})
	}
	return r.assign(results...)
}
