package flowtest

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/flowai/flowai/internal/flow"
)

func (c *conversation) addStubs(stubs map[string]stub) error {
	for _, name := range slices.Sorted(maps.Keys(stubs)) {
		if c.tools[name] == nil && !c.isServerTool(name) {
			return misfit{"tools", fmt.Errorf("there is no tool %q", name)}
		}
		c.stubs[name] = stubs[name]
	}
	return nil
}

// answer stands in for a call. It refuses the arguments that the real tool would.
func (c *conversation) answer(caller string, request flow.ToolCall) (flow.ToolResult, error) {
	t := c.tools[request.Name]
	s, stubbed := c.stubs[request.Name]
	if t == nil && !stubbed {
		return flow.ToolResult{}, fmt.Errorf("the %s calls %s, a tool of an MCP server: stub it under tools", caller, request.Name)
	}
	if t != nil {
		if refusal := t.Check(request.Arguments); refusal != nil {
			c.last.tell("~ tool %s refuses its arguments: %v", request.Name, refusal)
			return flow.ToolResult{Error: refusal.Error()}, nil
		}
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
	if result.Error == "" && s.Body == nil && t != nil {
		var sampled bool
		if result.Body, sampled = t.Sample(); !sampled && !stubbed {
			return result, fmt.Errorf("the %s calls the tool %s, which has no sample: give it one, or stub it under tools", caller, request.Name)
		}
	}
	c.last.tell("~ tool %s %s: %s", request.Name, asJSON(request.Arguments), cmp.Or(result.Error, "ok"))
	return result, nil
}
