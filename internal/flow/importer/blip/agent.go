package blip

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/resource"
)

const (
	// agentStatus is how the block of an AI agent learns whether that could be reached.
	agentStatus = "agent_forwardToAgentState_status"
	// handoffName is how its outputs learn why the agent gave the conversation back.
	handoffName  = "input.content@content.value.name"
	defaultModel = "gpt-5-mini"
)

func (a action) forwardsToAgent() bool { return a.kind == "forwardtoagent" }

func (a action) servesAgent() bool { return a.forwardsToAgent() || a.kind == "leavingfromagent" }

func (st *state) isAgent() bool {
	return !st.isDesk() && slices.ContainsFunc(st.entering, action.forwardsToAgent)
}

// handoffs gives the outcomes of an agent for which the output is taken.
func (o output) handoffs() (outcomes []string) {
	for _, written := range o.conditions {
		if c := readCondition(written); c.variable == handoffName && c.comparison == "equals" {
			outcomes = append(outcomes, distinct(c.values, importer.Identifier)...)
		}
	}
	return outcomes
}

func isAgentError(written node) bool {
	c := readCondition(written)
	return c.variable == agentStatus && c.comparison == "equals" && c.holds("Error")
}

func (s *scope) handToAgent(block *flow.Block) {
	st := s.state
	settings := st.entering[slices.IndexFunc(st.entering, action.forwardsToAgent)].settings
	agent := &resource.Agent{Name: s.project.job.Name(resource.KindAgent, s.Name+" "+st.title)}
	agent.Description, agent.Model = st.title, defaultModel
	if model := settings.get("model", "model").word(); strings.HasPrefix(model, "gpt-") {
		agent.Model = model
	}
	var paragraphs []string
	for _, entry := range settings.get("prompt").items() {
		paragraphs = append(paragraphs, entry.get("content").word())
	}
	for _, handoff := range settings.get("handoffs").items() {
		paragraphs = append(paragraphs, "End with the outcome "+importer.Identifier(handoff.get("name").word())+": "+handoff.get("description").word())
	}
	for _, o := range st.outputs {
		agent.Outcomes = append(agent.Outcomes, o.handoffs()...)
	}
	agent.Outcomes = distinct(agent.Outcomes, strings.TrimSpace)
	agent.Instructions = cmp.Or(s.instructions(block, lines(paragraphs...)), importer.Literal(st.title))
	if _, err := agent.Compile(); err != nil {
		s.todo("Make an Agent, and have this block hand over to it.", "The AI agent does not fit an Agent, so the block hands over to a person.")
		block.Type = flow.HandoffHuman
		return
	}
	s.project.job.Add(agent)
	block.Type, block.Agent = flow.HandoffAgent, agent.Name
	for _, o := range st.outputs {
		if slices.ContainsFunc(o.conditions, isAgentError) && s.byID[o.to] != nil {
			block.OnError = s.destination(o.to)
		}
	}
	s.todo("Choose its model, give it its knowledge and tools, and try it.",
		"The AI agent became the Agent %s, with only its instructions and its ways out. It sets no variable.", agent.Name)
}

// instructions has the block keep in a variable each value that they name, as an agent sees no more than those.
func (s *scope) instructions(block *flow.Block, text string) string {
	parts, values := s.parts(text), flow.Values{}
	for i, part := range parts {
		if _, isVariable := s.Variables[part.Expression]; isVariable {
			parts[i].Expression = "variables." + part.Expression
		} else if part.Expression != "" && part.Expression != "contact.name" {
			name := s.NewVariable("for_agent")
			values[name], parts[i].Expression = bare(part.Expression), "variables."+name
		}
	}
	if len(values) > 0 {
		block.Actions = append(block.Actions, flow.Action{Set: values})
	}
	return importer.Template(parts...)
}
