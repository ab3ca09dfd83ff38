package form

import (
	"context"
	"encoding/json"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/tool"
)

// Caller makes an endpoint's calls, deferred or not.
type Caller struct {
	Find func(ctx context.Context, name string) (*tool.Tool, error)
	Run  func(ctx context.Context, t *tool.Tool, call tool.Call) tool.Result
	Now  func() time.Time
}

// Call returns the call's result and its record, whose TurnID is left to the
// caller. An error means that no call was made.
func (c Caller) Call(ctx context.Context, call event.FormCall, idempotencyKey string) (flow.ToolResult, event.ToolExecution, error) {
	var arguments flow.Values
	if err := json.Unmarshal(call.Arguments, &arguments); err != nil {
		return flow.ToolResult{}, event.ToolExecution{}, err
	}
	definition, err := c.Find(ctx, call.Name)
	if err != nil {
		return flow.ToolResult{}, event.ToolExecution{}, err
	}
	began := c.Now()
	result := c.Run(ctx, definition, tool.Call{
		Arguments: arguments, Sensitive: call.Sensitive, SensitiveResult: call.SensitiveResult, IdempotencyKey: idempotencyKey, Name: call.Name,
	})
	record := result.Record
	return flow.ToolResult{Status: result.Status, Body: result.Body, Error: result.Error}, event.ToolExecution{
		Tool: call.Name, Method: record.Method, URL: record.URL, Request: record.Request, Status: result.Status, Response: record.Response,
		Error: result.Error, Attempts: record.Attempts, DurationMS: record.Duration.Milliseconds(), At: began.UTC(),
	}, nil
}
