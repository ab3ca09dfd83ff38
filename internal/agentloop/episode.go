package agentloop

import (
	"slices"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/tool"
)

// maxChain is how many of an episode's latest agents are remembered.
const maxChain = 50

// Episode is what agents keep between turns. Its JSON form is stored.
type Episode struct {
	// Chain lists the agents that have had the conversation, the present one last.
	Chain   []string    `json:"agentChain"`
	History []llm.Item  `json:"history,omitempty"`
	Values  flow.Values `json:"values,omitempty"`
	// Answers counts the turns whose replies were sent.
	Answers int `json:"answers,omitempty"`
	// Done has the calls made since the last of them, by name and arguments. None is made again.
	Done map[string]Done `json:"done,omitempty"`
}

// Done is a call that has been made.
type Done struct {
	Output   string `json:"output"`
	Failed   bool   `json:"failed,omitempty"`
	ReadOnly bool   `json:"readOnly,omitempty"`
}

// Agent is the one that has the conversation.
func (e Episode) Agent() string { return e.Chain[len(e.Chain)-1] }

// Turn is an episode in the middle of answering. Its JSON form is stored.
type Turn struct {
	Episode
	// Opener is the agent that began it, whose limits on steps and time hold throughout.
	Opener string `json:"opener"`
	// Given counts the items of History that came before the turn's own.
	Given int    `json:"given"`
	Steps []Step `json:"steps,omitempty"`
	Asked int    `json:"asked,omitempty"`
	// Doing is the step that was about to be taken when the turn was saved.
	Doing       doing `json:"doing,omitempty"`
	Interrupted int   `json:"interrupted,omitempty"`
	// Drafts are to be sent with the answer. Promised has the calls that count on that.
	Drafts   []message.Content `json:"drafts,omitempty"`
	Promised []string          `json:"promised,omitempty"`
}

type doing string

const (
	doingSafely doing = "repeatable"
	doingOnce   doing = "once"
)

// Begin starts a turn on what the customer has said.
func (e Episode) Begin(said []llm.Item) *Turn {
	// A model needs its reasoning only until the customer speaks again.
	e.History = append(withoutReasoning(e.History), said...)
	return &Turn{Episode: e, Opener: e.Agent(), Given: len(e.History)}
}

// Forget erases what came from messages that their sender has taken back.
func (e Episode) Forget(messageIDs []string) {
	for i, item := range e.History {
		if item.MessageID != "" && slices.Contains(messageIDs, item.MessageID) {
			e.History[i] = llm.Item{Kind: llm.User, Text: "[The customer deleted this message.]"}
		}
	}
}

// After gives the episode once the result's replies have been sent.
func (t *Turn) After(result Result) Episode {
	if result.Failure == "" {
		e := t.Episode
		e.Answers, e.Done = e.Answers+1, nil
		return e
	}
	e := t.Withdrawn()
	for _, reply := range result.Replies {
		e.History = append(e.History, llm.Item{Kind: llm.Assistant, Text: reply.Text})
	}
	return e
}

// Withdrawn gives the episode if they were not, so that the model does not believe that it has answered.
func (t *Turn) Withdrawn() Episode {
	const undone = "Not done: the customer saw nothing of this answer. Read what they have written since, and decide again."
	e := t.Episode
	e.History = slices.Concat(e.History[:t.Given], slices.DeleteFunc(slices.Clone(e.History[t.Given:]), func(item llm.Item) bool {
		return item.Kind == llm.Assistant || item.Kind == llm.Reasoning
	}))
	for i := t.Given; i < len(e.History); i++ {
		if item := &e.History[i]; item.Kind == llm.Output && slices.Contains(t.Promised, item.CallID) {
			item.Text = undone
		}
	}
	for _, call := range unanswered(e.History) {
		e.History = append(e.History, llm.Item{Kind: llm.Output, CallID: call.CallID, Text: undone})
	}
	return e
}

// The kinds of [Step].
const (
	StepModel = "model"
	StepTool  = "tool"
	StepNote  = "note"
)

// Step is one thing that happened in a turn, as the debugger shows it.
type Step struct {
	Kind       string `json:"kind" enum:"model,tool,note"`
	Agent      string `json:"agent"`
	DurationMS int64  `json:"durationMs"`
	// At is when it began.
	At time.Time `json:"at,omitzero" required:"false"`
	// Error is why the step failed, or what a note says.
	Error string `json:"error,omitempty"`

	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	// Instructions and Tools are given when they differ from the step before.
	Instructions string     `json:"instructions,omitempty"`
	Tools        []llm.Tool `json:"tools,omitempty"`
	Output       []llm.Item `json:"output,omitempty"`
	Usage        llm.Usage  `json:"usage,omitzero" required:"false"`
	CostMicros   llm.Micros `json:"costMicros,omitempty"`
	// Failures are those of earlier attempts.
	Failures []string `json:"failures,omitempty"`

	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	// Bound names the parameters that the author gave.
	Bound  []string `json:"bound,omitempty"`
	Result string   `json:"result,omitempty"`
	// Repeated means that the call had been made before, and was not made again.
	Repeated bool      `json:"repeated,omitempty"`
	Passages []Passage `json:"passages,omitempty"`
	// Execution is set if another system was called.
	Execution *Execution `json:"execution,omitempty"`
}

// Execution is a call to another system, with secrets and sensitive values masked.
type Execution struct {
	Tool     string    `json:"tool"`
	Method   string    `json:"method,omitempty"`
	URL      string    `json:"url,omitempty"`
	Request  string    `json:"request,omitempty"`
	Status   int       `json:"status,omitempty"`
	Response string    `json:"response,omitempty"`
	Attempts int       `json:"attempts,omitempty"`
	Error    string    `json:"error,omitempty"`
	At       time.Time `json:"at"`
}

func executionOf(name string, result tool.Result, at time.Time) *Execution {
	r := result.Record
	return &Execution{name, r.Method, r.URL, r.Request, result.Status, r.Response, r.Attempts, result.Error, at.UTC()}
}

// Detail is the whole record of a turn.
type Detail struct {
	// Prompt is the history as it stood before the turn's own steps.
	Prompt []llm.Item `json:"prompt" nullable:"false"`
	Steps  []Step     `json:"steps" nullable:"false"`
	// Replies are in Markdown. They were not sent if the turn was outdated or overruled.
	Replies []message.Content `json:"replies,omitempty"`
}

// Detail records the turn.
func (t *Turn) Detail(replies []message.Content) Detail {
	return Detail{Prompt: readable(t.History[:t.Given]), Steps: append([]Step{}, t.Steps...), Replies: replies}
}

// Totals adds up the turn's steps.
func (t *Turn) Totals() (usage llm.Usage, cost llm.Micros, took time.Duration) {
	for _, s := range t.Steps {
		usage.Input, usage.Output = usage.Input+s.Usage.Input, usage.Output+s.Usage.Output
		cost, took = cost+s.CostMicros, took+time.Duration(s.DurationMS)*time.Millisecond
	}
	return usage, cost, took
}

// readable leaves out what only a provider can read.
func readable(items []llm.Item) []llm.Item {
	copied := append([]llm.Item{}, items...)
	for i := range copied {
		copied[i].Raw, copied[i].Origin = nil, ""
	}
	return copied
}
