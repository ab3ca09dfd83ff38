package resource

import (
	"fmt"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/flow"
)

// Agent is a model with instructions and tools, to which a flow can hand a conversation.
type Agent struct {
	Name string `json:"name"`
	agentloop.Definition
}

// Ref implements [Resource].
func (a *Agent) Ref() Ref { return Ref{Kind: KindAgent, Name: a.Name} }

// Compile returns the agent ready to run.
func (a *Agent) Compile() (*agentloop.Agent, error) {
	compiled, found := agentloop.Compile(a.Name, a.Definition)
	if len(found) > 0 {
		return nil, fmt.Errorf("%s: %s", a.Ref(), problem{found[0].Path, found[0].Message})
	}
	return compiled, nil
}

func (a *Agent) validate() []problem {
	problems := checkName("name", a.Name)
	_, found := agentloop.Compile(a.Name, a.Definition)
	for _, p := range found {
		problems = append(problems, problem{path: p.Path, message: p.Message})
	}
	return problems
}

// uses is empty for an agent that does not compile.
func (a *Agent) uses() []flow.Use {
	if compiled, _ := a.Compile(); compiled != nil {
		return compiled.Uses()
	}
	return nil
}

func (a *Agent) references() []reference { return nil }
func (a *Agent) claims() []claim         { return nil }
func (a *Agent) secrets() []secretField  { return nil }
func (a *Agent) clone() Resource         { return new(*a) }
