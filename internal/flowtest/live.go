package flowtest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/tool"
)

// Where an answer in a trial comes from.
const (
	fromSample = "sample"
	fromTyped  = "typed"
	fromReal   = "real"
)

// ToolChoice is how a tool answers in a trial. Without one, it gives its sample.
type ToolChoice struct {
	Real   bool   `json:"real,omitempty" doc:"Makes the call, whatever that changes."`
	Status int    `json:"status,omitempty" minimum:"100" maximum:"599" doc:"Of a typed answer. By default, 200."`
	Body   string `json:"body,omitempty" doc:"Of a typed answer: JSON, or else text."`
}

// Live is all that the new step of a trial may reach.
type Live struct {
	Choices map[string]ToolChoice
	// NewKey gives each real call an idempotency key of its own.
	NewKey func() string
	// Toolbox finds tools. Model answers for agents, unless it is nil.
	Toolbox agentloop.Toolbox
	Model   agentloop.Model
}

// improviser plays a step whose answers are not all written yet, and writes them
// into it. The step can then be played any number of times with nothing real.
type improviser struct {
	Live
	step *step
	// calls counts those of this step, by tool.
	calls map[string]int
	// functions are the real ones that an agent was offered.
	functions map[string]agentloop.Function
}

func (i *improviser) asksModel() bool { return i != nil && i.Model != nil }

// answer first uses up what an earlier try of the step wrote down, so that no call is made twice.
func (i *improviser) answer(ctx context.Context, t *tool.Tool, request flow.ToolCall) (stub, error) {
	var answers []stub
	if first, written := i.step.Tools[request.Name]; written {
		answers = append([]stub{chain([]stub{first})}, first.Then...)
	}
	n := i.calls[request.Name]
	if i.calls[request.Name]++; n < len(answers) {
		return answers[n], nil
	}
	answer, err := i.obtain(ctx, t, request)
	if err != nil {
		return stub{}, err
	}
	if i.step.Tools == nil {
		i.step.Tools = map[string]stub{}
	}
	i.step.Tools[request.Name] = chain(append(answers, answer))
	return answer, nil
}

func (i *improviser) obtain(ctx context.Context, t *tool.Tool, request flow.ToolCall) (stub, error) {
	choice, chosen := i.Choices[request.Name]
	switch {
	case choice.Real:
		return i.callReally(ctx, request)
	case chosen && json.Valid([]byte(choice.Body)):
		return stubOf(fromTyped, tool.Result{Status: choice.Status, Body: json.RawMessage(choice.Body)})
	case chosen && choice.Body == "":
		return stubOf(fromTyped, tool.Result{Status: choice.Status})
	case chosen:
		return stubOf(fromTyped, tool.Result{Status: choice.Status, Body: choice.Body})
	case t != nil:
		if sample, has := t.Sample(); has {
			return stubOf(fromSample, tool.Result{Body: sample})
		}
	}
	return stub{}, unanswered{request.Name, fmt.Errorf("the tool %s has no sample: type an answer, or let it be called", request.Name)}
}

func (i *improviser) callReally(ctx context.Context, request flow.ToolCall) (stub, error) {
	function, known := i.functions[request.Name]
	if !known {
		found, err := i.Toolbox.Functions(ctx, agentloop.ToolUse{Tool: request.Name})
		if err != nil {
			return stub{}, err
		}
		function = found[0]
	}
	return stubOf(fromReal, function.Run(ctx, tool.Call{Arguments: request.Arguments, IdempotencyKey: i.NewKey()}))
}

func stubOf(from string, result tool.Result) (stub, error) {
	s := stub{From: from, Status: result.Status, Error: result.Error}
	body, err := json.Marshal(result.Body)
	if s.Empty = string(body) == "null"; !s.Empty {
		s.Body = body
	}
	// What cannot be read back would stop every later step.
	if err == nil {
		_, err = readStep(asJSON(step{Say: new(""), Tools: map[string]stub{"answer": {Then: []stub{s}}}}))
	}
	if err != nil {
		return stub{}, errors.Join(errors.New("a test cannot hold this answer"), err)
	}
	return s, nil
}

// scriptOf writes down what a real model answered.
func scriptOf(answer llm.Answer, err error) modelAnswer {
	switch {
	case err != nil:
		return modelAnswer{Error: err.Error()}
	case answer.Refusal != "":
		return modelAnswer{Refusal: answer.Refusal}
	case answer.Incomplete != "":
		return modelAnswer{Error: "the model's answer was cut off (" + answer.Incomplete + ")"}
	}
	scripted := modelAnswer{Text: answer.Text()}
	for _, item := range answer.Items {
		if item.Kind != llm.Call {
			continue
		}
		asked := call{Name: item.Name}
		if json.Unmarshal([]byte(item.Arguments), &asked.With) != nil {
			// The agent refuses this, as it does what the model wrote.
			asked = call{Name: item.Name + " (with unreadable arguments)"}
		}
		scripted.Calls = append(scripted.Calls, asked)
	}
	scripted.Silent = scripted.Text == "" && scripted.Calls == nil
	return scripted
}
