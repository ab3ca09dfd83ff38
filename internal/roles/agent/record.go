package agent

import (
	"encoding/json"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
)

// endingOf is the outcome of a turn whose replies have gone, and its reason.
func endingOf(result agentloop.Result) (outcome, reason string) {
	switch {
	case result.Failure != "":
		return event.TurnFellBack, result.Failure
	case result.Queue != "":
		return event.TurnHandedOver, result.Queue
	case result.Outcome != "":
		return event.TurnEnded, result.Outcome
	}
	return event.TurnAnswered, ""
}

func (t *turn) recordID(outcome string) string { return ids.Derive(t.d.ID, outcome) }

// record gives the turn to the debugger, and its calls to the log of tools.
func (t *turn) record(outcome, reason string, result agentloop.Result) (outputs []choreo.Output) {
	done, chatID := t.progress.Turn, t.d.Session.Chat.ID
	id := t.recordID(outcome)
	for _, step := range done.Steps {
		if e := step.Execution; e != nil {
			outputs = append(outputs, choreo.To(topology.ToolExecutions, t.d.Key, event.ToolExecution{
				ChatID: chatID, TurnID: id, Tool: e.Tool, Method: e.Method, URL: e.URL, Request: e.Request, Status: e.Status, Response: e.Response,
				Attempts: e.Attempts, Error: e.Error, DurationMS: step.DurationMS, At: e.At,
			}))
		}
	}
	usage, cost, took := done.Totals()
	detail, _ := json.Marshal(done.Detail(result.Replies)) // it has been saved as JSON
	return append(outputs, choreo.To(topology.AgentTurns, t.d.Key, event.AgentTurn{
		ID: id, ChatID: chatID, TicketID: t.episode.TicketID, Agent: done.Agent(), AgentChain: done.Chain, Outcome: outcome, Reason: reason, Detail: detail,
		InputTokens: usage.Input, OutputTokens: usage.Output, CostMicros: int64(cost), DurationMS: took.Milliseconds(), At: t.progress.Began, MessageIDs: t.burst,
	}))
}
