package store

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/report"
)

// Record is an event from a side stream, with its id. Storing one twice changes nothing.
type Record[T any] struct {
	ID    string
	Event T
}

// SaveTurns stores records of flows' turns.
func (s *Store) SaveTurns(ctx context.Context, records []Record[event.FlowTurn]) error {
	rows := newBatch("chat_id text", "created_at timestamptz", "id text", "kind text", "message_id text", "trace text", "error text",
		"conversation_id text", "number integer", "tape text")
	visits := newBatch("chat_id text", "conversation_id text", "flow text", "created_at timestamptz")
	for _, r := range records {
		e := r.Event
		rows.add(e.ChatID, e.At, e.ID, e.Kind, orNull(e.MessageID), string(e.Trace), orNull(e.Error), orNull(e.ConversationID), orNull(e.Number), orNull(string(e.Tape)))
		for _, flow := range e.Entered {
			visits.add(e.ChatID, e.ConversationID, flow, e.At)
		}
	}
	if err := visits.insert(s.writes.WithContext(ctx), "flow_visits"); err != nil {
		return classify(err)
	}
	return classify(rows.insert(s.writes.WithContext(ctx), "flow_turns"))
}

// SaveOccurrences stores the events that flows recorded.
func (s *Store) SaveOccurrences(ctx context.Context, records []Record[event.Analytics]) error {
	rows := newBatch("id text", "chat_id text", "name text", "properties text", "created_at timestamptz")
	for _, r := range records {
		rows.add(r.ID, r.Event.ChatID, report.Clip(r.Event.Name), cmp.Or(string(r.Event.Properties), "{}"), r.Event.At)
	}
	return classify(rows.insert(s.writes.WithContext(ctx), "event_occurrences"))
}

// SaveToolRuns stores runs of tools.
func (s *Store) SaveToolRuns(ctx context.Context, records []Record[event.ToolExecution]) error {
	rows := newBatch("id text", "chat_id text", "turn_id text", "tool text", "method text", "url text", "request text", "status integer",
		"response text", "error text", "attempts integer", "duration_ms bigint", "created_at timestamptz")
	for _, r := range records {
		e := r.Event
		rows.add(r.ID, e.ChatID, e.TurnID, e.Tool, e.Method, e.URL, e.Request, orNull(e.Status), e.Response, orNull(e.Error), e.Attempts, e.DurationMS, e.At)
	}
	return classify(rows.insert(s.writes.WithContext(ctx), "tool_execution_log"))
}

// FlowTurn is the stored record of a turn.
type FlowTurn struct {
	ID, Kind, MessageID string
	// Trace is a flow.Trace in JSON.
	Trace     string
	Error     string
	CreatedAt time.Time
}

// Turns lists a chat's turns, oldest first, after the one with the given time and id if that is not empty.
func (s *Store) Turns(ctx context.Context, chatID string, afterAt time.Time, afterID string, limit int) (turns []FlowTurn, err error) {
	db := s.reads.WithContext(ctx).Where("chat_id = ?", message.Clean(chatID)).Order("created_at, id").Limit(limit)
	if afterID != "" {
		db = db.Where("(created_at, id) > (?, ?)", afterAt.UTC(), message.Clean(afterID))
	}
	err = db.Find(&turns).Error
	return turns, classify(err)
}

// pruneChunk keeps each delete short, so that it holds up no conversation.
const pruneChunk = 2000

// PruneRecords deletes the records of turns and tool runs from before a time.
func (s *Store) PruneRecords(ctx context.Context, before time.Time) error {
	// Reports outlast the turns, if they have seen them.
	if _, err := s.CountBacklog(ctx, nil); err != nil {
		return err
	}
	for table, key := range map[string]string{"flow_turns": "chat_id, created_at, id", "flow_visits": visitKey, "tool_execution_log": "id", "agent_turns": "id"} {
		statement := fmt.Sprintf("DELETE FROM %[1]s WHERE (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE created_at < ? LIMIT %[3]d)", table, key, pruneChunk)
		for deleted := int64(pruneChunk); deleted == pruneChunk; {
			result := s.writes.WithContext(ctx).Exec(statement, before.UTC())
			if result.Error != nil {
				return classify(result.Error)
			}
			deleted = result.RowsAffected
		}
	}
	return nil
}
