package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/tool"
)

// call runs the tool that the interpreter is suspended on. A failed call is the flow's to handle.
func (t *turn) call(ctx context.Context) (flow.ToolResult, error) {
	asked := t.progress.Tool
	definition, err := t.Catalog.Tool(ctx, asked.Name)
	if errors.Is(err, catalog.ErrUnknown) {
		t.progress.Recorder.Answered(tool.Result{Error: err.Error()})
		return flow.ToolResult{Error: err.Error()}, nil
	} else if err != nil {
		return flow.ToolResult{}, err
	}
	began := t.Now()
	result := t.Tools.Run(ctx, definition, tool.Call{
		Arguments: t.progress.Arguments, Sensitive: asked.Sensitive, SensitiveResult: asked.SensitiveResult,
		IdempotencyKey: ids.Derive(t.delivery.ID, fmt.Sprint("tool/", t.progress.Runs)), Name: asked.Name,
	})
	// A call that a shutdown cut off has not failed: whoever takes over makes it again.
	if err := ctx.Err(); err != nil {
		return flow.ToolResult{}, err
	}
	t.progress.Recorder.Answered(result)
	record := result.Record
	t.emit = append(t.emit, choreo.To(topology.ToolExecutions, t.delivery.Key, event.ToolExecution{
		ChatID: t.chat.ID, TurnID: t.delivery.ID, Tool: asked.Name, Method: record.Method, URL: record.URL, Request: record.Request,
		Status: result.Status, Response: record.Response, Error: result.Error,
		Attempts: record.Attempts, DurationMS: record.Duration.Milliseconds(), At: began.UTC(),
	}))
	return flow.ToolResult{Status: result.Status, Body: result.Body, Error: result.Error}, nil
}
