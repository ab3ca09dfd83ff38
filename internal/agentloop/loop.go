package agentloop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/telemetry"
)

// Agents finds agents.
type Agents interface {
	Agent(ctx context.Context, name string) (*Agent, error)
}

// Model answers questions, with its own retries, and within the bill's limits.
type Model interface {
	Ask(ctx context.Context, q llm.Question) (llm.Answer, error)
}

// Loop runs turns.
type Loop struct {
	Agents  Agents
	Model   Model
	Toolbox Toolbox
	Now     func() time.Time
}

// Scene is the conversation in which a turn takes place.
type Scene struct {
	// ID names the episode. The keys that make calls idempotent derive from it.
	ID   string
	Bill llm.Bill
	// Env gives expressions their contact, channel and library.
	Env flow.Env
	flow.Lent
	// Save, unless nil, is called before each step. Its error ends the run.
	Save func(*Turn) error
}

// Result is what a turn came to. At most one of Outcome, Queue and Failure is
// set by the agent; its fallback may add Replies and Queue to a Failure.
type Result struct {
	// Replies are in Markdown.
	Replies []message.Content `json:"replies,omitempty"`
	// Outcome gives the conversation back to the flow.
	Outcome string `json:"outcome,omitempty"`
	// Queue gives it to people, with a private Note.
	Queue string `json:"queue,omitempty"`
	Note  string `json:"note,omitempty"`
	// Failure is why the agent could not answer.
	Failure string `json:"failure,omitempty"`
	// DiscreetFailure is the same, fit for logs.
	DiscreetFailure string `json:"discreetFailure,omitempty"`
}

// GaveUp reports a failure that no fallback has met, which is the flow's to handle.
func (r Result) GaveUp() bool { return r.Failure != "" && r.Queue == "" && len(r.Replies) == 0 }

// halt is an error of the host's, which is no failure of the agent.
type halt struct{ error }

// run is one call of [Loop.Run].
type run struct {
	Loop
	Scene
	*Turn
	opener *Agent
	// stance is that of the agent which has the conversation.
	stance *stance
	// result is set by a call that ends the turn.
	result *Result
}

// Run takes a turn, new or saved, to its result. The error is that of Save, of
// ctx, or of an outage: whatever else goes wrong is a Failure.
func (l Loop) Run(ctx context.Context, scene Scene, turn *Turn) (Result, error) {
	r := &run{Loop: l, Scene: scene, Turn: turn}
	err := r.resume(ctx)
	for err == nil && r.result == nil {
		err = r.advance(ctx)
	}
	var outage interface{ Outage() bool }
	switch stop, halted := errors.AsType[halt](err); {
	case err == nil:
		return *r.result, nil
	case halted:
		return Result{}, stop.error
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case errors.As(err, &outage) && outage.Outage():
		return Result{}, err
	}
	return r.fallBack(ctx, err), nil
}

// resume judges what a dead process was doing. It is never done again blindly.
func (r *run) resume(ctx context.Context) (err error) {
	if r.opener, err = r.Agents.Agent(ctx, r.Opener); err != nil || r.Doing == "" {
		return err
	}
	if r.Interrupted++; r.Doing == doingOnce {
		r.answer(inOrder(unanswered(r.History))[0], interrupted)
		return errors.New("the turn was interrupted during a call to a tool, which may or may not have taken effect")
	}
	if r.Interrupted > 1 {
		return errors.New("the turn was interrupted twice")
	}
	r.note("the turn was interrupted, and went on from its last step")
	return nil
}

func (r *run) advance(ctx context.Context) (err error) {
	if r.stance == nil || r.stance.Name != r.Agent() {
		if r.stance, err = r.takeStance(ctx); err != nil {
			return err
		}
	}
	if calls := unanswered(r.History); len(calls) > 0 {
		return r.call(ctx, inOrder(calls)[0])
	}
	return r.ask(ctx)
}

// begin saves the turn, and bounds its next step by the time that is left. Only
// steps use up that time, so an outage that is waited out does not.
func (r *run) begin(ctx context.Context, what doing) (context.Context, context.CancelFunc, error) {
	_, _, took := r.Totals()
	if took >= r.opener.TurnTime {
		return nil, nil, r.tooSlow()
	}
	if r.Doing = what; r.Save != nil {
		if err := r.Save(r.Turn); err != nil {
			return nil, nil, halt{err}
		}
	}
	ctx, cancel := context.WithTimeout(ctx, r.opener.TurnTime-took)
	return ctx, cancel, nil
}

func (r *run) tooSlow() error {
	return fmt.Errorf("the turn reached its limit of %s", r.opener.TurnTime)
}

func (r *run) record(step Step, began time.Time) {
	step.Agent, step.At, step.DurationMS = r.Agent(), began.UTC(), r.Now().Sub(began).Milliseconds()
	r.Steps = append(r.Steps, step)
}

func (r *run) note(text string) { r.record(Step{Kind: StepNote, Error: text}, r.Now()) }

func (r *run) ask(ctx context.Context) error {
	if r.Asked >= r.opener.Limits.Steps {
		return fmt.Errorf("the turn reached its limit of %d steps", r.opener.Limits.Steps)
	}
	s := r.stance
	request := llm.Request{
		Instructions: s.prompt, Tools: s.tools, MaxOutputTokens: s.Limits.OutputTokens, Effort: s.Reasoning, Temperature: s.Temperature,
		CacheKey: s.Name, User: r.Env.Contact.ID,
	}
	r.trim(s.Limits.ContextTokens - request.Tokens())
	request.Items = r.History
	r.Asked++
	ctx, cancel, err := r.begin(ctx, doingSafely)
	if err != nil {
		return err
	}
	defer cancel()

	began := r.Now()
	answer, err := r.Model.Ask(ctx, llm.Question{Request: request, Targets: s.Targets(), Bill: s.Bill(r.Bill)})
	if errors.Is(ctx.Err(), context.DeadlineExceeded) && err != nil {
		err = r.tooSlow()
	}
	step := Step{
		Kind: StepModel, Provider: answer.Target.Provider, Model: cmp.Or(answer.Target.Model, s.Model),
		Output: readable(answer.Items), Usage: answer.Usage, CostMicros: answer.Cost, Failures: answer.Failures,
	}
	if !s.recorded {
		step.Instructions, step.Tools, s.recorded = s.prompt, s.tools, true
	}
	if err = cmp.Or(err, usable(answer.Response)); err != nil {
		step.Error = err.Error()
	}
	if answer.Refusal != "" {
		step.Error += ": " + answer.Refusal
	}
	r.record(step, began)

	switch {
	case llm.Is(err, llm.TooLong) && r.trim(llm.Request{Items: r.History}.Tokens()/2):
		return nil
	case err != nil:
		return err
	}
	r.History = append(r.History, r.distinct(answer.Items)...)
	if len(unanswered(r.History)) > 0 {
		return nil // what comes with a call is commentary
	}
	if answer.Text() == "" && len(r.Drafts) == 0 {
		return errors.New("the model answered nothing")
	}
	r.finish(Result{}, answer.Text())
	return nil
}

// usable keeps from the customer a refusal, and from the tools a call that was cut off.
func usable(response llm.Response) error {
	switch {
	case response.Refusal != "":
		return errors.New("the model refused to answer")
	case response.Incomplete != "":
		return fmt.Errorf("the model's answer was cut off (%s)", response.Incomplete)
	}
	return nil
}

// distinct gives each call an id of its own: some servers number them from zero in every response.
func (r *run) distinct(items []llm.Item) []llm.Item {
	items = slices.Clone(items)
	for i := range items {
		taken := func(other llm.Item) bool { return other.Kind == llm.Call && other.CallID == items[i].CallID }
		for n := 0; items[i].Kind == llm.Call && (items[i].CallID == "" || slices.ContainsFunc(r.History, taken) || slices.ContainsFunc(items[:i], taken)); n++ {
			items[i].CallID = fmt.Sprintf("call%05d", n)
		}
	}
	return items
}

// finish ends the turn with its drafts and a last text.
func (r *run) finish(result Result, text string) {
	if result.Replies = r.Drafts; text != "" {
		result.Replies = append(result.Replies, message.Content{Text: text})
	}
	r.result = &result
}

// fallBack uses the fallback of the agent that failed, or else of the latest before it that has one.
func (r *run) fallBack(ctx context.Context, cause error) Result {
	result := Result{Failure: cause.Error(), DiscreetFailure: telemetry.Discreet(cause)}
	for _, name := range slices.Backward(r.Chain) {
		if agent, err := r.Agents.Agent(ctx, name); err == nil && agent.Fallback != (Fallback{}) {
			if result.Queue = agent.Fallback.Queue; agent.Fallback.Message != "" {
				result.Replies = []message.Content{{Text: agent.Fallback.Message}}
			}
			break
		}
	}
	return result
}
