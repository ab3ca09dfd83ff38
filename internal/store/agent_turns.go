package store

import (
	"context"
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
)

// SaveAgentTurns stores records of agents' turns.
func (s *Store) SaveAgentTurns(ctx context.Context, records []Record[event.AgentTurn]) error {
	rows := newBatch("id text", "chat_id text", "ticket_id text", "agent text", "agent_chain text", "outcome text", "reason text", "detail text",
		"input_tokens integer", "output_tokens integer", "cost_micros bigint", "duration_ms bigint", "created_at timestamptz", "message_ids text")
	for _, r := range records {
		e := r.Event
		chain, _ := json.Marshal(append([]string{}, e.AgentChain...)) // only text
		burst, _ := json.Marshal(append([]string{}, e.MessageIDs...))
		rows.add(e.ID, e.ChatID, e.TicketID, e.Agent, string(chain), e.Outcome, e.Reason, orNull(string(e.Detail)),
			e.InputTokens, e.OutputTokens, e.CostMicros, e.DurationMS, e.At, string(burst))
	}
	return classify(rows.insert(s.writes.WithContext(ctx), "agent_turns"))
}

// AgentTurn is the stored record of a turn, with its customer's name.
type AgentTurn struct {
	ID, ChatID, TicketID, ContactName string
	Agent                             string
	AgentChain                        []string `gorm:"serializer:json"`
	Outcome, Reason                   string
	InputTokens, OutputTokens         int
	CostMicros                        int64
	DurationMS                        int64 `gorm:"column:duration_ms"`
	CreatedAt                         time.Time
	// Detail is JSON. It is empty in a list, and once a message that it held has been taken back.
	Detail string
}

// AgentTurnQuery selects a page of turns, newest first. A filter that is empty is not applied.
type AgentTurnQuery struct {
	Sight                            Sight
	ChatID, TicketID, Agent, Outcome string
	BeforeAt                         time.Time
	BeforeID                         string
	Limit                            int
}

// agentTurns leaves out the chats that have been in a hidden queue, for a prompt may hold what was said there.
func (s *Store) agentTurns(ctx context.Context, v Sight, more string) *gorm.DB {
	db := v.chats(s.reads.WithContext(ctx).Table("agent_turns"), "agent_turns.chat_id").
		Select(`agent_turns.id, chat_id, ticket_id, agent, agent_chain, outcome, reason, input_tokens, output_tokens, cost_micros, duration_ms,
			agent_turns.created_at, contacts.name AS contact_name` + more).
		Joins("JOIN chats ON chats.id = chat_id JOIN contacts ON contacts.id = chats.contact_id")
	if len(v.Hidden) == 0 {
		return db
	}
	return db.Where("NOT EXISTS (SELECT 1 FROM ticket_events WHERE ticket_events.chat_id = agent_turns.chat_id AND queue IN ?)", v.Hidden)
}

// AgentTurns lists turns.
func (s *Store) AgentTurns(ctx context.Context, q AgentTurnQuery) (turns []AgentTurn, err error) {
	db := s.agentTurns(ctx, q.Sight, "").Order("agent_turns.created_at DESC, agent_turns.id DESC").Limit(q.Limit)
	for column, value := range map[string]string{"chat_id": q.ChatID, "ticket_id": q.TicketID, "agent": q.Agent, "outcome": q.Outcome} {
		if value != "" {
			db = db.Where(column+" = ?", message.Clean(value))
		}
	}
	if q.BeforeID != "" {
		db = db.Where("(agent_turns.created_at, agent_turns.id) < (?, ?)", q.BeforeAt.UTC(), message.Clean(q.BeforeID))
	}
	err = db.Find(&turns).Error
	return turns, classify(err)
}

// AgentTurn returns one turn, with its detail.
func (s *Store) AgentTurn(ctx context.Context, v Sight, id string) (turn AgentTurn, err error) {
	err = s.agentTurns(ctx, v, ", detail").Where("agent_turns.id = ?", message.Clean(id)).Take(&turn).Error
	return turn, classify(err)
}
