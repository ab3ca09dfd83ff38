// Package topology is the one table of flowai's streams and consumer groups.
// Set-up, routing and the documentation all derive from it.
package topology

import "github.com/flowai/flowai/internal/choreo/event"

// Stream is the name of a Redis stream whose payloads are of type T.
type Stream[T any] string

// The streams.
const (
	Incoming             Stream[event.Incoming]            = "stream:incoming"
	Flow                 Stream[event.Flow]                = "stream:flow"
	Helpdesk             Stream[event.Helpdesk]            = "stream:helpdesk"
	OutgoingMeta         Stream[event.Outgoing]            = "stream:outgoing-meta"
	OutgoingChat         Stream[event.Outgoing]            = "stream:outgoing-chat"
	OutgoingIG           Stream[event.Outgoing]            = "stream:outgoing-ig"
	Status               Stream[event.Status]              = "stream:status"
	WAFlowLogs           Stream[event.WAFlowLog]           = "stream:wa-flow-logs"
	Templates            Stream[event.Template]            = "stream:templates"
	Analytics            Stream[event.Analytics]           = "stream:analytics"
	ToolExecutions       Stream[event.ToolExecution]       = "stream:tool-executions"
	Agent                Stream[event.Agent]               = "stream:agent"
	LLMUsage             Stream[event.LLMUsage]            = "stream:llm-usage"
	AgentTurns           Stream[event.AgentTurn]           = "stream:agent-turns"
	Summary              Stream[event.Summary]             = "stream:summary"
	IGComments           Stream[event.IGComment]           = "stream:ig-comments"
	IGCommentActivations Stream[event.IGCommentActivation] = "stream:ig-comment-activations"
	FlowTurns            Stream[event.FlowTurn]            = "stream:flow-turns"
	Media                Stream[event.Media]               = "stream:media"
	Notifications        Stream[event.Notification]        = "stream:notifications"
	Dead                 Stream[event.Dead]                = "stream:dead"
)

// The roles.
const (
	RoleMetaAPI      = "meta-api"
	RoleIGAPI        = "ig-api"
	RoleWebchat      = "webchat-gateway"
	RoleOrchestrator = "orchestrator"
	RoleEngine       = "engine"
	RoleAgent        = "agent"
	RoleCore         = "core"
)

// Order says how a group's entries are handed out.
type Order string

const (
	// Ordered hands out entries of one key one at a time, oldest first.
	Ordered Order = "ordered"
	// Bulk hands out entries in any order.
	Bulk Order = "bulk"
)

// Group is a consumer group.
type Group struct {
	Stream string
	Name   string
	Role   string
	Order  Order
}

// Groups is the table.
func Groups() []Group {
	return []Group{
		group(Incoming, "orchestrator", RoleOrchestrator, Ordered),
		group(Flow, "engine", RoleEngine, Ordered),
		group(Helpdesk, "core", RoleCore, Ordered),
		group(OutgoingMeta, "send", RoleMetaAPI, Ordered),
		group(OutgoingMeta, "persist", RoleOrchestrator, Bulk),
		group(OutgoingChat, "webchat", RoleWebchat, Ordered),
		group(OutgoingChat, "persist", RoleOrchestrator, Bulk),
		group(OutgoingIG, "send", RoleIGAPI, Ordered),
		group(OutgoingIG, "persist", RoleOrchestrator, Bulk),
		group(Status, "status", RoleOrchestrator, Bulk),
		group(Status, "core-status", RoleCore, Bulk),
		group(Status, "core-campaigns-status", RoleCore, Bulk),
		group(WAFlowLogs, "core-wa-flow-logs", RoleCore, Bulk),
		group(WAFlowLogs, "core-wa-flow-deferred", RoleCore, Ordered),
		group(Templates, "core-templates", RoleCore, Ordered),
		group(Analytics, "core-analytics", RoleCore, Bulk),
		group(ToolExecutions, "core-tool-executions", RoleCore, Bulk),
		group(Agent, "agent", RoleAgent, Ordered),
		group(LLMUsage, "core-llm-usage", RoleCore, Bulk),
		group(AgentTurns, "core-agent-turns", RoleCore, Bulk),
		group(Summary, "core-summary", RoleCore, Ordered),
		group(IGComments, "ig-comments", RoleIGAPI, Ordered),
		group(IGCommentActivations, "core-ig-comment-activations", RoleCore, Bulk),
		group(FlowTurns, "core-flow-turns", RoleCore, Bulk),
		group(Media, "media", RoleMetaAPI+" or "+RoleIGAPI, Bulk),
		group(Notifications, "core-notifications", RoleCore, Ordered),
		group(Dead, "core-dead", RoleCore, Bulk),
	}
}

func group[T any](stream Stream[T], name, role string, order Order) Group {
	return Group{Stream: string(stream), Name: name, Role: role, Order: order}
}
