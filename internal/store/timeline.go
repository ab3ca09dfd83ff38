package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

// What a message's timeline looks up. No index is kept for it, since every
// message would pay for one. All but the rare dead letters are found within a chat, or a span of time.

// maxKin bounds the rows of one kind that a timeline takes.
const maxKin = 200

// inLine keeps the rows whose column holds an id of the same [ids.Line].
func inLine(db *gorm.DB, column, id string) *gorm.DB {
	line := message.Clean(ids.Line(id))
	return db.Where(column+" >= ? AND "+column+" < ?", line, line+"~")
}

// TurnsInLine lists a chat's turns whose ids are of the same line as the given one, oldest first.
func (s *Store) TurnsInLine(ctx context.Context, chatID, id string) (turns []FlowTurn, err error) {
	err = inLine(s.reads.WithContext(ctx), "id", id).Where("chat_id = ?", chatID).Order("created_at, id").Limit(maxKin).Find(&turns).Error
	return turns, classify(err)
}

// HasRepliesOfNoOrigin reports whether a chat has replies in an id's line from before origins were kept.
func (s *Store) HasRepliesOfNoOrigin(ctx context.Context, chatID, id string) (bool, error) {
	var found int64
	err := inLine(s.reads.WithContext(ctx).Table("messages"), "id", id).
		Where("chat_id = ? AND direction = 'out' AND origin IS NULL AND COALESCE(author, '') <> ?", chatID, message.AuthorHuman).Count(&found).Error
	return found > 0, classify(err)
}

// AgentBurst is an agent's turn, and the customer's messages that it was about.
type AgentBurst struct {
	ID, TicketID, Outcome string
	// MessageIDs is empty in a turn from before they were kept.
	MessageIDs []string `gorm:"serializer:json;column:message_ids"`
	CreatedAt  time.Time
}

// AgentBursts lists the first of a chat's agent turns from a time on.
func (s *Store) AgentBursts(ctx context.Context, chatID string, since time.Time) (bursts []AgentBurst, err error) {
	err = s.reads.WithContext(ctx).Table("agent_turns").Select("id, ticket_id, outcome, message_ids, created_at").
		Where("chat_id = ? AND created_at >= ?", chatID, since.UTC()).Order("created_at, id").Limit(maxKin).Find(&bursts).Error
	return bursts, classify(err)
}

// ToolRun is a row of the log of tools.
type ToolRun struct {
	Tool, Method, URL        string
	Request, Response, Error string
	Status, Attempts         int
	DurationMS               int64 `gorm:"column:duration_ms"`
	CreatedAt                time.Time
}

// ToolRuns lists the calls of a turn, in order.
func (s *Store) ToolRuns(ctx context.Context, chatID, turnID string) (runs []ToolRun, err error) {
	err = s.reads.WithContext(ctx).Table("tool_execution_log").Where("chat_id = ? AND turn_id = ?", chatID, turnID).
		Order("created_at, duration_ms, id").Limit(maxKin).Find(&runs).Error
	return runs, classify(err)
}

// HandoffInLine is the opening of the ticket with people that a turn brought about. The ticket's id derives from the turn's.
func (s *Store) HandoffInLine(ctx context.Context, chatID, turnID string) (opened TicketEvent, err error) {
	err = inLine(s.reads.WithContext(ctx), "ticket_id", turnID).
		Where("chat_id = ? AND kind = 'opened' AND subject IN ('human_handoff', 'error')", chatID).Order("seq").Take(&opened).Error
	return opened, classify(err)
}

// NoticeAnsweredBy is the notice that a customer's message answered.
func (s *Store) NoticeAnsweredBy(ctx context.Context, chatID, messageID string) (Notice, error) {
	var found struct{ ID string }
	err := s.reads.WithContext(ctx).Table("notices").Select("id").Take(&found, "chat_id = ? AND answer_id = ?", chatID, messageID).Error
	if err != nil {
		return Notice{}, classify(err)
	}
	return s.Notice(ctx, found.ID)
}

// ActivationBehind is what a comment rule recorded when it made a private reply.
func (s *Store) ActivationBehind(ctx context.Context, reply Message) (a CommentActivation, err error) {
	// Both come within the week that a comment can be answered in.
	const week = 7 * 24 * time.Hour
	at := reply.CreatedAt.UTC()
	err = s.reads.WithContext(ctx).Table("instagram_comment_activations").
		Take(&a, "created_at BETWEEN ? AND ? AND message_id = ?", at.Add(-week), at.Add(week), reply.ID).Error
	return a, classify(err)
}

// DeadLettersInLine lists the letters of the events whose ids are of the same line as the given one, oldest first.
func (s *Store) DeadLettersInLine(ctx context.Context, id string) (letters []DeadLetter, err error) {
	mention := `%"id":"` + message.Clean(ids.Line(id)) + "%"
	err = s.reads.WithContext(ctx).Where("fields LIKE ?", mention).Order("id").Limit(maxKin).Find(&letters).Error
	return letters, classify(err)
}
