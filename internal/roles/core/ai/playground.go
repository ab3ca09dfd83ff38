package ai

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/markdown"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/tool"
)

// Trial is one message to an agent, from a made-up customer.
type Trial struct {
	Agent string          `json:"agent" doc:"The agent that the conversation begins with."`
	Spec  json.RawMessage `json:"spec,omitempty" doc:"A draft that stands in for that agent, as in PUT /resources."`
	Text  string          `json:"text" minLength:"1" maxLength:"16000"`
	State string          `json:"state,omitempty" doc:"From the answer before. Without it, a conversation begins."`

	ChannelType string      `json:"channelType,omitempty" enum:"whatsapp,instagram,webchat" doc:"By default, whatsapp."`
	ContactName string      `json:"contactName,omitempty"`
	Phone       string      `json:"phone,omitempty"`
	Fields      flow.Values `json:"fields,omitempty" doc:"The contact's."`
	Variables   flow.Values `json:"variables,omitempty" doc:"The flow's."`
	RunWrites   bool        `json:"runWrites,omitempty" doc:"Lets tools that change something really run. Those that only read always do."`
}

// TrialResult is a turn. Its replies are in the channel's formatting.
type TrialResult struct {
	agentloop.Result
	AgentChain []string         `json:"agentChain"`
	Values     flow.Values      `json:"values,omitempty"`
	Detail     agentloop.Detail `json:"detail"`
	State      string           `json:"state"`
}

func (a AI) play(ctx context.Context, r *struct{ Body Trial }) (TrialResult, error) {
	trial := r.Body
	stage := stage{AI: a, runWrites: trial.RunWrites}
	if err := stage.cast(trial.Agent, trial.Spec); err != nil {
		return TrialResult{}, err
	}
	episode := agentloop.Episode{Chain: []string{trial.Agent}}
	if trial.State != "" && (json.Unmarshal([]byte(trial.State), &episode) != nil || len(episode.Chain) == 0) {
		return TrialResult{}, rest.Refuse(http.StatusUnprocessableEntity, "bad-state", "state is not one that the playground gave")
	}
	scene := agentloop.Scene{
		ID: ids.New(a.Now()), Bill: llm.Bill{Purpose: llm.ForPlayground}, Lent: flow.Lent{Variables: trial.Variables, Shown: trial.Variables},
		Env: flow.Env{
			Contact: flow.Contact{ID: "playground", Name: trial.ContactName, Phone: trial.Phone},
			Channel: flow.Channel{Name: "playground", Type: cmp.Or(trial.ChannelType, topology.WhatsApp)},
			Library: a.Catalog.Library(ctx, func() (flow.Profile, error) { return flow.Profile{Fields: trial.Fields}, nil }),
		},
	}
	turn := episode.Begin([]llm.Item{{Kind: llm.User, Text: trial.Text}})
	result, err := agentloop.Loop{Agents: stage, Model: a.Models, Toolbox: stage, Now: a.Now}.Run(ctx, scene, turn)
	if err != nil {
		return TrialResult{}, err
	}
	episode = turn.After(result)
	state, err := json.Marshal(episode)
	for i := range result.Replies {
		result.Replies[i].Text = markdown.For(scene.Env.Channel.Type, result.Replies[i].Text)
	}
	return TrialResult{Result: result, AgentChain: episode.Chain, Values: episode.Values, Detail: turn.Detail(nil), State: string(state)}, err
}

// A stage is the installation with a draft in place of one agent, and with tools that change nothing.
type stage struct {
	AI
	draft     *agentloop.Agent
	runWrites bool
}

func (s *stage) cast(name string, spec json.RawMessage) error {
	if len(spec) == 0 {
		return nil
	}
	document, err := resource.ParseSpec(resource.Ref{Kind: resource.KindAgent, Name: name}, spec)
	if err != nil {
		var faults []error
		for _, fault := range resource.Faults(err) {
			faults = append(faults, rest.Fault(append([]string{"spec"}, fault.Field...), cmp.Or(fault.Message, fault.Cause)))
		}
		return rest.Invalid("the agent has faults", faults...)
	}
	s.draft, err = document.Resource.(*resource.Agent).Compile()
	return err
}

func (s stage) Agent(ctx context.Context, name string) (*agentloop.Agent, error) {
	if s.draft != nil && s.draft.Name == name {
		return s.draft, nil
	}
	return s.Catalog.Agent(ctx, name)
}

func (s stage) Search(ctx context.Context, knowledge []string, query string) ([]agentloop.Passage, error) {
	return s.Toolbox.Search(ctx, knowledge, query)
}

func (s stage) Functions(ctx context.Context, use agentloop.ToolUse) ([]agentloop.Function, error) {
	found, err := s.Toolbox.Functions(ctx, use)
	var functions []agentloop.Function
	for _, function := range found {
		if !function.ReadOnly && !s.runWrites {
			function.Run = func(ctx context.Context, _ tool.Call) tool.Result { return s.pretend(ctx, use.Tool) }
		}
		functions = append(functions, function)
	}
	return functions, err
}

// pretend answers with a Tool's sample, if it has one.
func (s stage) pretend(ctx context.Context, name string) tool.Result {
	result := tool.Result{Status: http.StatusOK, Body: "Done (simulated).", Record: tool.Record{Response: "(simulated; no call was made)"}}
	if name != "" {
		if compiled, err := s.Catalog.Tool(ctx, name); err == nil {
			if sample, has := compiled.Sample(); has {
				result.Body = sample
			}
		}
	}
	return result
}
