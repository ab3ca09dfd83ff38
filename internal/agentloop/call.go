package agentloop

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/tool"
)

const (
	// maxOutputBytes is how much of a tool's answer the model is given.
	maxOutputBytes = 16 << 10
	// callsPerStep bounds a turn's calls, as a multiple of its steps.
	callsPerStep = 4

	interrupted = "Interrupted: this may or may not have been done. Do not do it again."
)

// Toolbox reaches a business's own systems.
type Toolbox interface {
	// Functions gives the one function of a Tool, or the allowed ones of a server. It may give some with an error.
	Functions(ctx context.Context, use ToolUse) ([]Function, error)
	// Search gives the best passages of some Knowledge.
	Search(ctx context.Context, knowledge []string, query string) ([]Passage, error)
}

// Function is a tool of another system. Its Name is one that models accept, and its Parameters include those that get bound.
type Function struct {
	llm.Tool
	// ReadOnly says that calling it changes nothing.
	ReadOnly bool
	Run      func(context.Context, tool.Call) tool.Result
}

// Passage is a piece of a document.
type Passage struct {
	Knowledge string `json:"knowledge"`
	Document  string `json:"document"`
	Heading   string `json:"heading,omitempty"`
	Text      string `json:"text"`
}

// invocation is a call whose arguments fit its schema.
type invocation struct {
	item      llm.Item
	arguments flow.Values
	step      *Step
}

// refusal is the failure of one call. The model is told, and may try something else.
type refusal struct{ error }

func refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// inOrder puts last the calls that end the turn or change its agent, so that the others of a response are made.
func inOrder(calls []llm.Item) []llm.Item {
	var first, last []llm.Item
	for _, call := range calls {
		if isFinal(call.Name) {
			last = append(last, call)
		} else {
			first = append(first, call)
		}
	}
	return append(first, last...)
}

func (r *run) answer(call llm.Item, output string) {
	r.History = append(r.History, llm.Item{Kind: llm.Output, CallID: call.CallID, Name: call.Name, Text: output})
}

func (r *run) call(ctx context.Context, call llm.Item) error {
	limit := r.opener.Limits.Steps * callsPerStep
	if len(slices.DeleteFunc(slices.Clone(r.Steps), func(s Step) bool { return s.Kind != StepTool })) >= limit {
		return fmt.Errorf("the turn reached its limit of %d calls to tools", limit)
	}
	began, agent, step := r.Now(), r.Agent(), Step{Kind: StepTool, Name: call.Name, Arguments: call.Arguments}
	err := r.invoke(ctx, &invocation{item: call, step: &step})
	if _, refused := errors.AsType[refusal](err); refused {
		step.Error, step.Result = err.Error(), "Error: "+err.Error()
	} else if err != nil {
		return err
	}
	r.answer(call, step.Result)
	r.record(step, began)
	if r.Steps[len(r.Steps)-1].Agent = agent; isFinal(call.Name) && err == nil {
		for _, other := range unanswered(r.History) {
			r.answer(other, "Not done: "+call.Name+" came first.")
		}
	}
	return nil
}

func (r *run) invoke(ctx context.Context, in *invocation) (err error) {
	a, known := r.stance.abilities[in.item.Name]
	if !known {
		return refuse("there is no tool %q", in.item.Name)
	}
	if in.arguments, err = a.read(in.item.Arguments); err != nil {
		return refusal{err}
	}
	if a.builtIn == nil {
		return r.callOut(ctx, a, in)
	}
	if isFinal(a.Name) && r.siblingFailed() {
		return refuse("not done, because another of these calls failed: read its result first")
	}
	return a.builtIn(ctx, in)
}

// siblingFailed reports whether a call of the model's latest response has failed.
func (r *run) siblingFailed() bool {
	for _, step := range slices.Backward(r.Steps) {
		if step.Kind == StepModel || step.Kind == StepTool && step.Error != "" {
			return step.Kind == StepTool
		}
	}
	return false
}

// callOut calls another system, unless this very call has been made since the customer was last answered.
func (r *run) callOut(ctx context.Context, a ability, in *invocation) error {
	in.step.Bound = slices.Sorted(maps.Keys(a.binds))
	for _, name := range in.step.Bound {
		value, err := r.evaluate(a.binds[name], r.Variables)
		// Left out, a customer's id might select everybody's records.
		if err != nil || value == nil || value == "" {
			return refuse("this tool cannot be used in this conversation, as its %s is not known", name)
		}
		in.arguments[name] = value
	}
	canonical, _ := json.Marshal(in.arguments) // it has been JSON, or a flow's value
	key := ids.Derive(a.Name, string(canonical))
	done, repeated := r.Done[key]
	if in.step.Repeated = repeated; !repeated {
		var err error
		if done, err = r.execute(ctx, a, in, key); err != nil {
			return err
		}
	}
	if done.Failed {
		return refusal{errors.New(done.Output)}
	}
	in.step.Result = done.Output
	return nil
}

func (r *run) execute(parent context.Context, a ability, in *invocation, key string) (Done, error) {
	done, what := Done{ReadOnly: a.function.ReadOnly}, doingOnce
	if done.ReadOnly {
		what = doingSafely
	}
	if r.Done == nil {
		r.Done = map[string]Done{}
	}
	if !done.ReadOnly {
		// Saved with the turn, this stands if the process dies.
		r.Done[key] = Done{Output: interrupted, Failed: true}
	}
	ctx, cancel, err := r.begin(parent, what)
	if err != nil {
		delete(r.Done, key)
		return done, err
	}
	defer cancel()
	began := r.Now()
	result := a.function.Run(ctx, tool.Call{
		Arguments: in.arguments, Sensitive: r.Sensitive, IdempotencyKey: ids.Derive(r.ID, fmt.Sprint(r.Answers, "/", key)),
	})
	if parent.Err() != nil {
		return done, parent.Err()
	}
	in.step.Execution = executionOf(a.Name, result, began)
	done.Output, done.Failed = r.output(result), result.Error != ""

	if !done.ReadOnly {
		// What was read before may have changed.
		maps.DeleteFunc(r.Done, func(_ string, earlier Done) bool { return earlier.ReadOnly })
	}
	r.Done[key] = done
	return done, nil
}

// output words a tool's result for the model.
func (r *run) output(result tool.Result) string {
	text, isText := result.Body.(string)
	if !isText && result.Body != nil {
		text = compactJSON(result.Body)
	}
	for _, secret := range r.Sensitive {
		escaped := compactJSON(secret)
		text = strings.NewReplacer(secret, flow.Mask, escaped[1:len(escaped)-1], flow.Mask).Replace(text)
	}
	if len(text) > maxOutputBytes {
		text = strings.ToValidUTF8(text[:maxOutputBytes], "") + "\n[The rest is cut off. Ask for less.]"
	}
	if result.Error != "" {
		return strings.TrimSpace(result.Error + "\n" + text)
	}
	return cmp.Or(text, "Done.")
}

func compactJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it has been JSON
	return strings.TrimSpace(text.String())
}
