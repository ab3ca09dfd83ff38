package store

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
)

// SaveUsage stores what calls to models took.
func (s *Store) SaveUsage(ctx context.Context, records []Record[event.LLMUsage]) error {
	rows := newBatch("id text", "chat_id text", "ticket_id text", "agent text", "purpose text", "provider text", "model text", "input_tokens integer",
		"cached_tokens integer", "output_tokens integer", "reasoning_tokens integer", "cost_micros bigint", "estimated boolean", "duration_ms bigint",
		"day text", "created_at timestamptz")
	for _, r := range records {
		e := r.Event
		rows.add(r.ID, orNull(e.ChatID), orNull(e.TicketID), e.Agent, e.Purpose, e.Provider, e.Model, e.InputTokens,
			e.CachedTokens, e.OutputTokens, e.ReasoningTokens, e.CostMicros, e.Estimated, e.DurationMS, e.At.UTC().Format(time.DateOnly), e.At)
	}
	return classify(rows.insert(s.writes.WithContext(ctx), "llm_usage"))
}

// Spending adds up the calls of one day that have the other four in common.
type Spending struct {
	Day, Agent, Purpose, Provider, Model    string
	Calls, EstimatedCalls                   int64
	InputTokens, CachedTokens, OutputTokens int64
	CostMicros                              int64
}

// Spending reports on the days from first to last, in UTC.
func (s *Store) Spending(ctx context.Context, first, last time.Time) (rows []Spending, err error) {
	err = s.reads.WithContext(ctx).Raw(`
		SELECT day, agent, purpose, provider, model, count(*) AS calls, count(*) FILTER (WHERE estimated) AS estimated_calls,
			sum(input_tokens) AS input_tokens, sum(cached_tokens) AS cached_tokens, sum(output_tokens) AS output_tokens, CAST(sum(cost_micros) AS bigint) AS cost_micros
		FROM llm_usage WHERE day BETWEEN ? AND ? GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5`,
		first.UTC().Format(time.DateOnly), last.UTC().Format(time.DateOnly)).Scan(&rows).Error
	return rows, classify(err)
}
