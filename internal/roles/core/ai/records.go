package ai

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// AgentTurn is what agents did about a burst of messages.
type AgentTurn struct {
	ID           string            `json:"id"`
	ChatID       string            `json:"chatId"`
	TicketID     string            `json:"ticketId"`
	ContactName  string            `json:"contactName"`
	Agent        string            `json:"agent" doc:"The one that had the conversation at the turn's end."`
	AgentChain   []string          `json:"agentChain"`
	Outcome      string            `json:"outcome" enum:"answered,ended,handedOver,outdated,overruled,fellBack,takenOver"`
	Reason       string            `json:"reason,omitempty" doc:"By outcome: what the flow was told, the queue, why it fell back, or who took over."`
	InputTokens  int               `json:"inputTokens"`
	OutputTokens int               `json:"outputTokens"`
	CostMicros   int64             `json:"costMicros" doc:"Millionths of a US dollar."`
	DurationMS   int64             `json:"durationMs"`
	CreatedAt    time.Time         `json:"createdAt"`
	Detail       *agentloop.Detail `json:"detail,omitempty" doc:"Absent from a list, and once the customer has taken back a message that it held."`
}

func presentTurn(row store.AgentTurn) AgentTurn {
	turn := AgentTurn{
		ID: row.ID, ChatID: row.ChatID, TicketID: row.TicketID, ContactName: row.ContactName, Agent: row.Agent, AgentChain: row.AgentChain,
		Outcome: row.Outcome, Reason: row.Reason, InputTokens: row.InputTokens, OutputTokens: row.OutputTokens,
		CostMicros: row.CostMicros, DurationMS: row.DurationMS, CreatedAt: row.CreatedAt.UTC(),
	}
	if row.Detail != "" {
		_ = json.Unmarshal([]byte(row.Detail), &turn.Detail) // it was a Detail when it was stored
	}
	return turn
}

type turnsQuery struct {
	rest.Paging
	ChatID   string `query:"chatId"`
	TicketID string `query:"ticketId"`
	Agent    string `query:"agent"`
	Outcome  string `query:"outcome" enum:"answered,ended,handedOver,outdated,overruled,fellBack,takenOver"`
}

type turnPosition struct {
	At time.Time
	ID string
}

func (a AI) turns(ctx context.Context, q *turnsQuery) (rest.Page[AgentTurn], error) {
	return rest.List(q.Paging, func(before turnPosition, limit int) ([]store.AgentTurn, error) {
		return a.Store.AgentTurns(ctx, store.AgentTurnQuery{
			Sight: rest.CallerOf(ctx).Sight, ChatID: q.ChatID, TicketID: q.TicketID, Agent: q.Agent, Outcome: q.Outcome,
			BeforeAt: before.At, BeforeID: before.ID, Limit: limit,
		})
	}, func(row store.AgentTurn) (AgentTurn, turnPosition) {
		return presentTurn(row), turnPosition{row.CreatedAt, row.ID}
	})
}

func (a AI) turn(ctx context.Context, path *Identified) (AgentTurn, error) {
	row, err := a.Store.AgentTurn(ctx, rest.CallerOf(ctx).Sight, path.ID)
	return presentTurn(row), err
}

// Spending adds up the calls of one day that have the next four fields in common.
type Spending struct {
	Day            string `json:"day" format:"date" doc:"In UTC."`
	Agent          string `json:"agent" doc:"Empty for a summary or a suggestion."`
	Purpose        string `json:"purpose" enum:"turn,transcription,summary,suggestion,playground"`
	Provider       string `json:"provider" doc:"Empty for the default one."`
	Model          string `json:"model"`
	Calls          int64  `json:"calls"`
	EstimatedCalls int64  `json:"estimatedCalls" doc:"Those whose model had no price, or whose tokens were not told."`
	InputTokens    int64  `json:"inputTokens"`
	CachedTokens   int64  `json:"cachedTokens"`
	OutputTokens   int64  `json:"outputTokens"`
	CostMicros     int64  `json:"costMicros" doc:"Millionths of a US dollar."`
}

type usageQuery struct {
	From time.Time `query:"from" timeFormat:"2006-01-02" doc:"The first day, in UTC. By default, 29 days before the last."`
	To   time.Time `query:"to" timeFormat:"2006-01-02" doc:"The last day. By default, today."`
}

func (a AI) usage(ctx context.Context, q *usageQuery) (rest.Page[Spending], error) {
	to := cmp.Or(q.To, a.Now())
	from := cmp.Or(q.From, to.AddDate(0, 0, -29))
	if from.After(to) || from.AddDate(1, 0, 1).Before(to) {
		return rest.Page[Spending]{}, rest.Refuse(http.StatusUnprocessableEntity, "bad-time", "from must be before to, by at most a year")
	}
	rows, err := a.Store.Spending(ctx, from, to)
	page := rest.Page[Spending]{Items: make([]Spending, len(rows))}
	for i, row := range rows {
		page.Items[i] = Spending(row)
	}
	return page, err
}
