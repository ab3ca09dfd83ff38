package main

import (
	"context"
	"net/http"

	"github.com/flowai/flowai/internal/roles/engine"
	"github.com/flowai/flowai/internal/tool"
)

// sampledTools answers with a tool's sample, where it has one, so that a bot can be tried before the systems that it calls exist.
type sampledTools struct{ real engine.Tools }

func (s sampledTools) Run(ctx context.Context, t *tool.Tool, call tool.Call) tool.Result {
	body, ok := t.Sample()
	if !ok {
		return s.real.Run(ctx, t, call)
	}
	if err := t.Check(call.Arguments); err != nil {
		return tool.Result{Error: err.Error()}
	}
	return tool.Result{Status: http.StatusOK, Body: body, Record: tool.Record{Response: "(the tool's sample; no call was made)"}}
}
