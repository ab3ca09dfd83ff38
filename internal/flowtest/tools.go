package flowtest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/flowai/flowai/internal/flow"
)

func (c *conversation) addStubs(stubs map[string]stub) error {
	for _, name := range slices.Sorted(maps.Keys(stubs)) {
		if c.Tools[name] == nil && !c.isServerTool(name) {
			return misfit{"tools", fmt.Errorf("there is no tool %q", name)}
		}
		c.stubs[name] = stubs[name]
	}
	return nil
}

// answer stands in for a call. It refuses the arguments that the real tool would.
func (c *conversation) answer(ctx context.Context, caller string, request flow.ToolCall) (flow.ToolResult, error) {
	t := c.Tools[request.Name]
	if t != nil {
		if refusal := t.Check(request.Arguments); refusal != nil {
			c.last.tell("~ tool %s refuses its arguments: %v", request.Name, refusal)
			c.note(Moment{Call: &ToolUse{Tool: request.Name, Arguments: request.Arguments, Error: refusal.Error()}})
			return flow.ToolResult{Error: refusal.Error()}, nil
		}
	} else if caller == "flow" {
		return flow.ToolResult{}, fmt.Errorf("there is no tool %q", request.Name)
	}
	if c.live != nil {
		answer, err := c.live.answer(ctx, t, request)
		if err != nil {
			return flow.ToolResult{}, err
		}
		c.stubs[request.Name] = answer
	}
	s, stubbed := c.stubs[request.Name]
	if t == nil && !stubbed {
		return flow.ToolResult{}, unanswered{request.Name, fmt.Errorf("the %s calls %s, a tool of an MCP server: stub it under tools", caller, request.Name)}
	}
	if len(s.Then) > 0 {
		c.stubs[request.Name] = chain(s.Then)
	}
	c.last.calls = append(c.last.calls, call{request.Name, request.Arguments})
	body, err := decode(s.Body)
	if err != nil {
		return flow.ToolResult{}, err
	}
	result := flow.ToolResult{Status: s.Status, Body: body, Error: s.Error}
	if s.Error == "" {
		result.Status = cmp.Or(s.Status, http.StatusOK)
		if result.Status/100 != 2 {
			result.Error = fmt.Sprintf("the tool answered with status %d", s.Status)
		}
	}
	if result.Error == "" && s.Body == nil && !s.Empty && t != nil {
		var sampled bool
		if result.Body, sampled = t.Sample(); !sampled && !stubbed {
			return result, unanswered{request.Name, fmt.Errorf("the %s calls the tool %s, which has no sample: give it one, or stub it under tools", caller, request.Name)}
		}
	}
	c.last.tell("~ tool %s %s: %s", request.Name, asJSON(request.Arguments), cmp.Or(result.Error, "ok"))
	c.note(Moment{Call: &ToolUse{request.Name, request.Arguments, result.Status, result.Body, result.Error, s.From}})
	return result, nil
}

// unanswered is a call for which nothing gives an answer.
type unanswered struct {
	tool string
	error
}

// chain makes one stub of the answers to several calls.
func chain(answers []stub) stub {
	first := answers[0]
	if first.Then = nil; len(answers) > 1 {
		first.Then = answers[1:]
	}
	return first
}
