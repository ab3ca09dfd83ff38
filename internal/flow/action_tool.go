package flow

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// CallTool calls a Tool resource.
type CallTool struct {
	Name       string `json:"name" jsonschema_description:"The tool."`
	With       Values `json:"with,omitempty" jsonschema_description:"Its parameters. Text is an expression."`
	Save       string `json:"save,omitempty" jsonschema_description:"The variable that gets its answer."`
	Pick       string `json:"pick,omitempty" jsonschema_description:"An expression over result that gives the part of the answer to save."`
	SaveStatus string `json:"saveStatus,omitempty" jsonschema_description:"The variable that gets the HTTP status, or 0 if no answer came. With it, a call that fails is no error."`
	OnError    string `json:"onError,omitempty" jsonschema_description:"The block to enter if the call fails."`
}

// maxPickedFromBytes bounds an answer of which only a part is kept.
const maxPickedFromBytes = 16 << 20

// minEchoBytes is the length from which a sensitive value found in an answer is
// an echo, and no coincidence.
const minEchoBytes = 4

type toolAction struct {
	name, save string
	saveStatus string
	with       assignments
	pick       *expression
	onError    *block
}

func (c *compiler) tool(at path, t CallTool) *toolAction {
	c.use(Use{Path: at, Kind: "Tool", Name: t.Name, Arguments: slices.Sorted(maps.Keys(t.With))})
	a := &toolAction{
		name:    t.Name,
		with:    c.assignments(at.field("with"), t.With),
		save:    c.save(at, t.Save),
		onError: c.branch(at.field("onError"), t.OnError),
	}
	if t.SaveStatus != "" {
		a.saveStatus = c.variable(at.field("saveStatus"), t.SaveStatus)
	}
	if t.Pick != "" {
		a.pick = c.expressionOver(resultName, at.field("pick"), t.Pick)
		if t.Save == "" {
			c.reportf(at.field("pick"), "pick needs save")
		}
	}
	return a
}

func (a *toolAction) run(r *runner) error {
	if r.Spent.Tools++; r.Spent.Tools > MaxToolCalls {
		return overrun{MaxToolCalls, "tool calls"}
	}
	given, err := a.with.evaluate(r)
	if err != nil {
		return a.failure(err)
	}
	r.turn.Tool = &ToolCall{
		Name: a.name, Arguments: collect(given, false),
		Sensitive: r.secretTexts(given), SensitiveResult: r.top().isSensitive(a.save),
	}
	r.state.Calling = new(r.progress)
	r.Phase = phaseResting
	return nil
}

func (a *toolAction) failure(err error) actionError {
	return actionError{error: fmt.Errorf("tool %s: %w", a.name, err), branch: a.onError}
}

// secretTexts includes the variables that were not given: the answer may hold them too.
func (r *runner) secretTexts(given []binding) []string {
	var texts []string
	for _, b := range given {
		if b.secret {
			texts = appendTexts(texts, b.value)
		}
	}
	for _, f := range r.stack {
		for name := range f.flow.sensitive {
			texts = appendTexts(texts, f.Variables[name])
		}
		for _, name := range f.Sensitive {
			texts = appendTexts(texts, f.Variables[name])
		}
		for _, name := range f.Derived {
			// Of a derived list or map, most parts are usually no secret.
			if text, ok := f.Variables[name].(string); ok && !tooShortToEcho(text) {
				texts = append(texts, text)
			}
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func tooShortToEcho(text string) bool { return len(text) < minEchoBytes }

// echoes reports whether a value from a tool repeats a sensitive one.
func (r *runner) echoes(given []binding, value any) bool {
	secrets := slices.DeleteFunc(r.secretTexts(given), tooShortToEcho)
	if len(secrets) == 0 {
		return false
	}
	value, _ = canonical(value) // one too large is not kept
	answer := strings.Join(appendTexts(nil, value), "\x00")
	return slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(answer, secret) })
}

func appendTexts(texts []string, value any) []string {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			texts = appendTexts(texts, item)
		}
	case map[string]any:
		for _, item := range v {
			texts = appendTexts(texts, item)
		}
	case string, int, float64:
		if text, _ := format(v); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func (r *runner) onToolResult(result ToolResult) error {
	a, ok := r.stoppedAt(r.state.Calling).(*toolAction)
	if !ok {
		return errStateMismatch
	}
	r.progress, r.state.Calling = *r.state.Calling, nil
	r.noteStep(true)
	return r.inAction(a.finish(r, result))
}

func (a *toolAction) finish(r *runner, result ToolResult) error {
	given, _ := a.with.evaluate(r) // it succeeded before the call
	if result.Error != "" && a.saveStatus == "" {
		failure := a.failure(errors.New(result.Error))
		failure.status = result.Status
		failure.body, _ = canonical(result.Body) // one too large is left out
		failure.secret = r.top().isSensitive(a.save) || anySecret(given) || r.echoes(given, failure.body)
		return failure
	}
	value, err := result.Body, r.save(a.saveStatus, result.Status, false)
	r.sawSecret = result.Error != "" && anySecret(given) // a refusal may quote any part of what it refuses
	if err == nil && a.pick != nil {
		if value, err = canonicalWithin(maxPickedFromBytes, value); err == nil {
			r.local = binding{value: value}
			value, err = a.pick.value(r)
		}
	}
	if err == nil && a.save != "" {
		err = r.save(a.save, value, r.sawSecret || r.echoes(given, value))
	}
	if err != nil {
		return a.failure(err)
	}
	return nil
}
