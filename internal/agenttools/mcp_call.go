package agenttools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/telemetry"
	"github.com/flowai/flowai/internal/tool"
)

// maxAttempts bounds the sessions in which one call is tried. Only a call that has certainly not run goes again.
const maxAttempts = 3

func (all *servers) run(ctx context.Context, serverName, name string, call tool.Call) (result tool.Result) {
	began := all.now()
	ctx, observed := telemetry.StartCall(ctx, telemetry.MCP, serverName)
	defer func() { result.Report(observed) }()
	call.Traceparent = telemetry.Traceparent(ctx)
	for attempt := 1; ; attempt++ {
		// The resource may have changed since the turn listed its tools.
		s, err := all.get(ctx, serverName)
		if err != nil {
			return tool.Result{Error: err.Error()}
		}
		x := &exchange{limit: s.answerBytes, header: headerOf(call)}
		answer, err := s.breaker.Execute(func() (*mcp.CallToolResult, error) { return s.call(ctx, x, name, call) })
		if attempt < maxAttempts && errors.Is(err, errSessionLost) {
			continue
		}
		result = s.result(name, call, x, answer, err)
		result.Record.Attempts, result.Record.Duration = attempt, all.now().Sub(began)
		return result
	}
}

func headerOf(call tool.Call) http.Header {
	header := http.Header{"Traceparent": {call.Traceparent}}
	if call.IdempotencyKey != "" {
		// Spelt the usual way, it would let net/http send the call again when a reused connection breaks.
		header["idempotency-key"] = []string{call.IdempotencyKey}
	}
	return header
}

func (s *server) call(ctx context.Context, x *exchange, name string, call tool.Call) (answer *mcp.CallToolResult, err error) {
	ctx, cancel := withTimeout(ctx, s.timeout)
	defer cancel()
	params := &mcp.CallToolParams{Name: name, Meta: mcp.Meta{"traceparent": call.Traceparent}}
	if call.Arguments != nil {
		params.Arguments = call.Arguments
	}
	err = s.within(ctx, x, func(ctx context.Context, session *mcp.ClientSession) (err error) {
		answer, err = session.CallTool(ctx, params)
		return err
	})
	return answer, err
}

func (s *server) result(name string, call tool.Call, x *exchange, answer *mcp.CallToolResult, err error) tool.Result {
	var text, failure string
	switch {
	case errors.Is(err, errTooLarge):
		failure = "the tool ran, but " + describe(err)
	case err != nil && x.connected.Load() && !isAnswer(err):
		failure = describe(err) + "; the tool may have run all the same"
	case err != nil:
		failure = describe(err)
	case answer.NeedsInput():
		failure = "the tool asks for input in the middle of a call, which flowai does not give"
	case answer.IsError:
		text, failure = textOf(answer), "the tool reported an error"
	default:
		text = textOf(answer)
	}
	hidden := slices.Concat(s.secrets, call.Sensitive)
	request, _ := json.Marshal(map[string]any{"name": name, "arguments": call.Arguments}) // if it fails, so has the call
	result := tool.Result{Status: int(x.status.Load()), Error: tool.Excerpt(failure, hidden), Record: tool.Record{
		Method: "MCP", URL: tool.Excerpt(s.resource.URL, hidden),
		Request: tool.Excerpt(string(request), hidden), Response: tool.Excerpt(text, hidden),
	}}
	if text != "" {
		if result.Body = tool.WithoutEchoes(text, s.secrets); call.SensitiveResult {
			result.Record.Response = flow.Mask
		}
	}
	return result
}

// textOf gives what a model can read of an answer, and names the rest.
func textOf(answer *mcp.CallToolResult) string {
	var parts []string
	hasText := false
	for _, content := range answer.Content {
		part := "[content of an unknown kind, which is not shown]"
		switch c := content.(type) {
		case *mcp.TextContent:
			part, hasText = c.Text, hasText || c.Text != ""
		case *mcp.ImageContent:
			part = notShown(c.MIMEType, c.Data)
		case *mcp.AudioContent:
			part = notShown(c.MIMEType, c.Data)
		case *mcp.ResourceLink:
			part = fmt.Sprintf("[link: %s, %s]", cmp.Or(c.Title, c.Name), c.URI)
		case *mcp.EmbeddedResource:
			if r := c.Resource; r != nil {
				part = cmp.Or(r.Text, notShown(r.MIMEType, r.Blob))
			}
		}
		parts = append(parts, part)
	}
	// The protocol has a server repeat this as text, and not every one does.
	if answer.StructuredContent != nil && !hasText {
		structured, _ := json.Marshal(answer.StructuredContent) // it has been JSON
		parts = append(parts, string(structured))
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

func notShown(mimeType string, data []byte) string {
	return fmt.Sprintf("[%s of %d bytes, which is not shown]", cmp.Or(mimeType, "a file"), len(data))
}
