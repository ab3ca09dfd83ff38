// Package agentloop runs an AI agent's turn: it asks a model, makes the calls
// that the model wants, and asks again, until there is something to say.
//
// It knows no Redis, SQL or HTTP. Models and tools come through interfaces, and
// all that must outlast a crash is in a [Turn], which the host is asked to save
// before each step. So the agent role, the playground and flow tests share it.
package agentloop

import (
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
)

// Definition is an agent as its author wrote it.
type Definition struct {
	Description  string `json:"description,omitempty" jsonschema_description:"What it is for, as other agents are told."`
	Instructions string `json:"instructions" jsonschema_description:"{{ }} holds an expression over contact, variables, channel and now."`
	Locale       string `json:"locale,omitempty" jsonschema_description:"How expressions write dates and money. By default, pt-BR."`
	Timezone     string `json:"timezone,omitempty" jsonschema_description:"An IANA time zone. By default, America/Sao_Paulo."`

	llm.Target
	FallbackModel *llm.Target `json:"fallbackModel,omitempty" jsonschema_description:"Asked when the model fails."`
	Reasoning     string      `json:"reasoning,omitempty" jsonschema_description:"The effort of a reasoning model, such as low."`
	Temperature   *float64    `json:"temperature,omitempty" jsonschema:"minimum=0,maximum=2"`

	Tools     []ToolUse        `json:"tools,omitempty"`
	Knowledge []string         `json:"knowledge,omitempty" jsonschema_description:"The Knowledge that it may search."`
	Outcomes  []string         `json:"outcomes,omitempty" jsonschema_description:"How it may end, as the flow reads in input.outcome. By default, done."`
	Collect   map[string]Field `json:"collect,omitempty" jsonschema_description:"The values that it may set."`
	Queues    []string         `json:"queues,omitempty" jsonschema_description:"The queues to which it may hand the conversation."`
	Agents    []string         `json:"agents,omitempty" jsonschema_description:"The agents to which it may hand the conversation."`
	Buttons   bool             `json:"buttons,omitempty" jsonschema_description:"Lets it offer options to tap."`
	Media     map[string]Media `json:"media,omitempty" jsonschema_description:"The files that it may send."`

	Quiet       string `json:"quiet,omitempty" jsonschema_description:"How long the customer must pause before it answers. By default, 1s."`
	MaxQuiet    string `json:"maxQuiet,omitempty" jsonschema_description:"The longest that it waits for such a pause. By default, 10s."`
	IdleTimeout string `json:"idleTimeout,omitempty" jsonschema_description:"The silence after which it ends. By default, 1h."`
	IdleOutcome string `json:"idleOutcome,omitempty" jsonschema_description:"The outcome with which the flow then goes on. Without one, the session ends quietly."`
	WatchedBy   string `json:"watchedBy,omitempty" jsonschema_description:"The queue whose members may watch it, as supervisors may."`

	Limits   Limits   `json:"limits,omitzero"`
	Fallback Fallback `json:"fallback,omitzero"`
}

// ToolUse gives an agent one Tool, or some of those of an MCPServer.
type ToolUse struct {
	Tool   string      `json:"tool,omitempty"`
	Server string      `json:"server,omitempty"`
	Allow  []string    `json:"allow,omitempty" jsonschema_description:"The server's tools that it may call."`
	Bind   flow.Values `json:"bind,omitempty" jsonschema_description:"Parameters that the model neither sees nor chooses. Text is an expression."`
}

// Field is a value that an agent collects.
type Field struct {
	Type        string   `json:"type,omitempty" jsonschema:"enum=string,enum=number,enum=integer,enum=boolean,default=string"`
	Description string   `json:"description,omitempty"`
	Enum        []string `json:"enum,omitempty" jsonschema_description:"The only texts that it may be."`
}

// Media is a file that an agent may send.
type Media struct {
	Description string `json:"description,omitempty"`
	Kind        string `json:"kind" jsonschema:"enum=image,enum=video,enum=audio,enum=document"`
	URL         string `json:"url"`
	Filename    string `json:"filename,omitempty"`
}

// Limits are hard. Zero means the default.
type Limits struct {
	Steps            int     `json:"steps,omitempty" jsonschema:"minimum=0,maximum=50" jsonschema_description:"Calls to a model in one turn. By default, 8."`
	Time             string  `json:"time,omitempty" jsonschema_description:"For one turn. By default, 1m."`
	ConversationCost float64 `json:"conversationCost,omitempty" jsonschema:"minimum=0" jsonschema_description:"US dollars for one chat in a day. By default, 1."`
	DailyCost        float64 `json:"dailyCost,omitempty" jsonschema:"minimum=0" jsonschema_description:"US dollars for this agent in a day. By default, only the installation's limit holds."`
	ContextTokens    int     `json:"contextTokens,omitempty" jsonschema:"minimum=0,maximum=200000" jsonschema_description:"The history is trimmed to fit. By default, 24000."`
	OutputTokens     int     `json:"outputTokens,omitempty" jsonschema:"minimum=0,maximum=100000" jsonschema_description:"For one call, reasoning included. By default, 4000."`
}

// Fallback is what happens when an agent cannot answer. With neither field, the flow takes its error branch.
type Fallback struct {
	Message string `json:"message,omitempty" jsonschema_description:"Said to the customer. If it stands alone, the agent tries again at their next message."`
	Queue   string `json:"queue,omitempty" jsonschema_description:"Gets the conversation."`
}
