package flow

import (
	"fmt"

	"github.com/flowai/flowai/internal/flow/script"
)

// Script runs JavaScript.
type Script struct {
	Source  string `json:"source" jsonschema_description:"The body of a function: return gives the result."`
	With    Values `json:"with,omitempty" jsonschema_description:"The names that it can read. Text is an expression."`
	Save    string `json:"save,omitempty" jsonschema_description:"The variable that gets the result."`
	OnError string `json:"onError,omitempty" jsonschema_description:"The block to enter if it fails."`
}

type scriptAction struct {
	program *script.Program
	with    assignments
	save    string
	onError *block
}

func (c *compiler) script(at path, s Script) scriptAction {
	program, err := script.Compile(s.Source)
	if isBlank(s.Source) {
		c.reportf(at.field("source"), "a script is required")
	} else if err != nil {
		c.reportf(at.field("source"), "%v", err)
	}
	return scriptAction{
		program: program,
		with:    c.assignments(at.field("with"), s.With),
		save:    c.save(at, s.Save),
		onError: c.branch(at.field("onError"), s.OnError),
	}
}

func (a scriptAction) run(r *runner) error {
	if r.Spent.Scripts++; r.Spent.Scripts > MaxScripts {
		return overrun{MaxScripts, "scripts"}
	}
	given, err := a.with.evaluate(r)
	var result any
	if err == nil {
		result, err = a.program.Run(collect(given, false), r.now(), r.random().Uint64())
	}
	if err == nil {
		err = r.save(a.save, result, anySecret(given))
	}
	if err != nil {
		return actionError{error: fmt.Errorf("script: %w", err), branch: a.onError}
	}
	return nil
}
