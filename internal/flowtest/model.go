package flowtest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/tool"
)

// modelAnswer is what the model gives when it is asked once.
type modelAnswer struct {
	Text string `json:"text,omitzero"`
	// Call and With are short for Calls of one.
	Call  string      `json:"call,omitzero"`
	With  flow.Values `json:"with,omitzero"`
	Calls []call      `json:"calls,omitzero"`
	// Error is the provider's, after its retries and the fallback model.
	Error   string `json:"error,omitzero"`
	Refusal string `json:"refusal,omitzero"`
	// Silent is an answer that holds nothing, as after a call that sent the reply.
	Silent bool `json:"silent,omitzero"`
}

// UnmarshalJSON reads the short form, which is the text alone.
func (a *modelAnswer) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &a.Text)
	}
	type fields modelAnswer
	return json.Unmarshal(data, (*fields)(a))
}

func (a modelAnswer) mistake() string {
	answers := a.Text != "" || a.Call != "" || len(a.Calls) > 0 || a.Silent
	switch {
	case a.With != nil && a.Call == "":
		return "with goes with call"
	case a.Call != "" && a.Calls != nil:
		return "an answer has call or calls, not both"
	case answers == (a.Error != "" || a.Refusal != ""), a.Error != "" && a.Refusal != "":
		return "an answer has either text and calls, or an error, or a refusal"
	}
	return ""
}

// stage stands in, for one turn, for all that an agent reaches outside itself.
type stage struct {
	*conversation
	answers []modelAnswer
	// abort ends the turn on a fault of the test, which the agent must not take for its own failure.
	abort context.CancelCauseFunc
}

// Agent implements [agentloop.Agents].
func (b *Bot) Agent(_ context.Context, name string) (*agentloop.Agent, error) {
	if a, ok := b.Agents[name]; ok {
		return a, nil
	}
	return nil, fmt.Errorf("agent %q: %w", name, flow.ErrMissing)
}

// Ask implements [agentloop.Model].
func (s *stage) Ask(ctx context.Context, q llm.Question) (answer llm.Answer, err error) {
	s.last.told = append(s.last.told, q.Instructions)
	for _, item := range q.Items {
		if item.Kind == llm.User || item.Kind == llm.Output {
			s.last.told = append(s.last.told, item.Text)
		}
	}
	if len(s.answers) == 0 && s.live.asksModel() {
		answer, err = s.live.Model.Ask(ctx, q)
		scripted := scriptOf(answer, err)
		if s.live.step.Model = append(s.live.step.Model, scripted); scripted.Error == "" {
			return answer, nil
		}
		return llm.Answer{}, errors.New(scripted.Error)
	}
	if len(s.answers) == 0 {
		s.abort(misfit{"model", fmt.Errorf("model: the agent %s asks the model again, and no answer is left", q.Bill.Agent)})
		return answer, ctx.Err()
	}
	next := s.answers[0]
	if s.answers = s.answers[1:]; next.Error != "" {
		return answer, errors.New(next.Error)
	}
	if answer.Refusal = next.Refusal; next.Text != "" {
		answer.Items = []llm.Item{{Kind: llm.Assistant, Text: next.Text}}
	}
	if next.Call != "" {
		next.Calls = []call{{next.Call, next.With}}
	}
	for _, c := range next.Calls {
		arguments := "{}"
		if c.With != nil {
			arguments = asJSON(c.With)
		}
		answer.Items = append(answer.Items, llm.Item{Kind: llm.Call, Name: c.Name, Arguments: arguments})
	}
	return answer, nil
}

// Functions implements [agentloop.Toolbox].
func (s *stage) Functions(ctx context.Context, use agentloop.ToolUse) (functions []agentloop.Function, err error) {
	if s.live.asksModel() {
		found, err := s.live.Toolbox.Functions(ctx, use)
		for _, f := range found {
			name := cmp.Or(use.Tool, f.Name)
			s.live.functions[name], f.Run = f, s.runner(name)
			functions = append(functions, f)
		}
		return functions, err
	}
	if t := s.Tools[use.Tool]; t != nil {
		return []agentloop.Function{{Tool: llm.Tool{Name: use.Tool, Parameters: t.Schema()}, ReadOnly: t.ReadOnly(), Run: s.runner(use.Tool)}}, nil
	}
	// Only the server knows its tools' parameters. Here each takes any, and has all that are bound.
	bound := map[string]any{}
	for name := range use.Bind {
		bound[name] = true
	}
	schema := json.RawMessage(asJSON(map[string]any{"type": "object", "properties": bound}))
	for _, name := range serverTools(use) {
		functions = append(functions, agentloop.Function{Tool: llm.Tool{Name: name, Parameters: schema}, Run: s.runner(name)})
	}
	return functions, nil
}

func (s *stage) runner(name string) func(context.Context, tool.Call) tool.Result {
	return func(ctx context.Context, c tool.Call) tool.Result {
		result, err := s.answer(ctx, "agent", flow.ToolCall{Name: name, Arguments: c.Arguments})
		if err != nil {
			s.abort(err)
		}
		return tool.Result{Status: result.Status, Body: result.Body, Error: result.Error}
	}
}

// Search implements [agentloop.Toolbox]. Documents are in the database, which a test does not have.
func (s *stage) Search(ctx context.Context, knowledge []string, query string) ([]agentloop.Passage, error) {
	if s.live.asksModel() {
		return s.live.Toolbox.Search(ctx, knowledge, query)
	}
	return nil, nil
}

// serverTools names the allowed tools of an MCP server as a model knows them.
func serverTools(use agentloop.ToolUse) (names []string) {
	for _, name := range use.Allow {
		names = append(names, use.Server+"__"+name)
	}
	return names
}

// isServerTool reports whether some agent may call a tool of that name at an MCP server.
func (b *Bot) isServerTool(name string) bool {
	for _, agent := range b.Agents {
		if slices.ContainsFunc(agent.Tools, func(use agentloop.ToolUse) bool { return slices.Contains(serverTools(use), name) }) {
			return true
		}
	}
	return false
}

// narrate tells of the calls that reached no other system: those have told of themselves.
func (s *stage) narrate(steps []agentloop.Step) {
	for _, step := range steps {
		if step.Kind == agentloop.StepTool && step.Execution == nil {
			s.last.tell("~ agent %s calls %s %s: %s", step.Agent, step.Name, step.Arguments, cmp.Or(step.Error, "ok"))
		}
	}
}
