package forms

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/form"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/resource"
)

// exchange is one signed request.
type exchange struct {
	*Endpoints
	name     string
	endpoint *form.Endpoint
	channel  *resource.Channel
	// id is the same for a request that is repeated byte for byte.
	id    string
	began time.Time

	calls int
	// log and runs are yet to be published.
	log  *event.WAFlowLog
	runs []event.ToolExecution
}

// answer returns the status and the body of the response.
func (x *exchange) answer(ctx context.Context, body []byte) (int, []byte) {
	steps, cancel := context.WithTimeout(ctx, cmp.Or(x.StepsTime, defaultStepsTime))
	defer cancel()
	sealed, err := parseEnvelope(body)
	if err != nil {
		return x.reject(statusUndecryptable, err), nil
	}
	opened, err := x.keyring.open(steps, x.Keys, x.channel.PhoneNumberID, sealed)
	if errors.Is(err, errUndecryptable) {
		return x.reject(statusUndecryptable, err), nil
	} else if err != nil {
		return x.reject(http.StatusServiceUnavailable, err), nil
	}
	var request form.Request
	if json.Unmarshal(opened.plaintext, &request) != nil {
		return x.reject(http.StatusBadRequest, errors.New("the decrypted request is not an object with action, screen, flow_token and data, or its data is too large")), nil
	}

	env := flow.Env{Now: x.began, Channel: flow.Channel{Name: x.channel.Name, Type: x.channel.Type}, Library: x.Catalog.Library(steps, nil)}
	answer := x.endpoint.Answer(request, env, func(call event.FormCall) flow.ToolResult { return x.call(steps, call) })
	x.note(answer.Log)
	// The customer is told that it went well only once the rest is sure to be done.
	if len(answer.Deferred) > 0 {
		actions, _ := json.Marshal(answer.Deferred) // only text and JSON
		x.log.Sealed = x.Seal(x.log.ID, actions)
		if err := x.publish(ctx, publishTime); err != nil {
			answer = x.endpoint.Fail(request, fmt.Errorf("the deferred actions could not be queued: %w", err))
			x.note(answer.Log)
		}
	}
	if answer.Body == nil {
		return answer.Status, nil
	}
	return answer.Status, opened.seal(answer.Body)
}

func (x *exchange) reject(status int, cause error) int {
	x.note(event.WAFlowLog{Kind: event.FormExchange, Status: status, Error: cause.Error()})
	return status
}

func (x *exchange) call(ctx context.Context, call event.FormCall) flow.ToolResult {
	x.calls++
	result, run, err := x.Caller.Call(ctx, call, ids.Derive(x.id, fmt.Sprint("tool/", x.calls)))
	if err != nil {
		return flow.ToolResult{Error: err.Error()}
	}
	if result.Error != "" && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		result.Error = "no answer in the time that WhatsApp waits for a screen"
		run.Error = result.Error
	}
	if x.endpoint.HoldsSensitive(result.Body) {
		run.Response = flow.Mask
	}
	x.runs = append(x.runs, run)
	return result
}

func (x *exchange) note(log event.WAFlowLog) {
	// A repetition that ends otherwise has a record of its own.
	log.ID, log.Channel, log.Endpoint = ids.Derive(x.id, log.Error), x.channel.Name, x.name
	log.At, log.DurationMS = x.began.UTC(), x.Now().Sub(x.began).Milliseconds()
	x.log = &log
}

// publish does nothing the second time. It goes on if the caller has left, for the tools have run.
func (x *exchange) publish(ctx context.Context, timeout time.Duration) error {
	if x.log == nil {
		return nil
	}
	// Not keyed by token: many customers may share one, and would then wait for each other's tools.
	outputs := []choreo.Output{choreo.To(topology.WAFlowLogs, x.log.ID, *x.log)}
	for _, run := range x.runs {
		run.TurnID = x.log.ID
		outputs = append(outputs, choreo.To(topology.ToolExecutions, x.log.ID, run))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	err := x.Publish(ctx, outputs...)
	if err == nil {
		x.log = nil
	}
	return err
}
