package store

import (
	"context"
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
)

// The statuses of a ticket. All but TicketClosed are open.
const (
	TicketWaiting  = "waiting"
	TicketAssigned = "assigned"
	TicketHeld     = "held"
	TicketClosed   = "closed"
	// TicketActive is an open AI ticket's only status.
	TicketActive = "active"
)

// The kinds of ticket.
const (
	TicketHuman = "human"
	TicketAI    = "ai"
)

// Ticket is one spell of a chat in the hands of people, or of agents. A zero time has not come, or does not apply.
type Ticket struct {
	ID string
	// Number counts all tickets in the order of their opening, and so is also the place in line.
	Number     int64
	ChatID     string
	Kind       string
	OpenReason string
	// Cause is the fault that opened it, if any.
	Cause  string
	Status string
	// Queue is empty for a ticket that is everybody's to take.
	Queue      string
	Priority   int
	AssigneeID string
	// PassedOverID is a user who let it lie, and does not get it again while another could.
	PassedOverID string

	OpenedAt, AssignedAt, FirstResponseAt, LastReplyAt time.Time
	// AwaitingSince is since when the customer has been waiting for a person's word.
	AwaitingSince time.Time
	HeldUntil     time.Time

	FirstResponseDue, ResolutionDue           time.Time
	FirstResponseBreached, ResolutionBreached bool

	Unread int
	// LastInputID is the customer's latest message, and LastMessageID that of either side.
	LastMessageID, LastInputID string
	ToldPosition               int
	ToldAt                     time.Time

	ClosedAt    time.Time
	CloseReason string
	Tags        []string `gorm:"serializer:json"`
	// SurveyUntil is set while a closed ticket keeps its conversation, for the customer's Rating.
	SurveyUntil time.Time
	Rating      int

	// AgentChain and ExpiresAt are an AI ticket's.
	AgentChain []string `gorm:"serializer:json"`
	ExpiresAt  time.Time
	// Summary is written apart from the rest, and holds what was said in SummaryQueue.
	Summary, SummaryQueue string

	DueAt time.Time
	// Snapshot is encrypted. See [Store.StateOf].
	Snapshot  []byte
	UpdatedAt time.Time
}

// Open reports whether the ticket is not closed.
func (t Ticket) Open() bool { return t.Status != TicketClosed }

// WithPeople reports whether a ticket, which may be nil, is open and not an agent's.
func (t *Ticket) WithPeople() bool { return t != nil && t.Open() && t.Kind != TicketAI }

// Mode is that of a session which the ticket owns.
func (t Ticket) Mode() topology.Mode {
	if t.Kind == TicketAI {
		return topology.ModeAgent
	}
	return topology.ModeHuman
}

func (t Ticket) columns() map[string]any {
	tags, _ := json.Marshal(append([]string{}, t.Tags...)) // only text
	chain, _ := json.Marshal(append([]string{}, t.AgentChain...))
	return map[string]any{
		"id": t.ID, "tags": string(tags), "agent_chain": string(chain), "expires_at": timeOrNull(t.ExpiresAt),
		"number": t.Number, "chat_id": t.ChatID, "kind": t.Kind,
		"open_reason": t.OpenReason, "cause": orNull(t.Cause), "status": t.Status,
		"queue": t.Queue, "priority": t.Priority, "assignee_id": orNull(t.AssigneeID),
		"passed_over_id": orNull(t.PassedOverID), "opened_at": timeOrNull(t.OpenedAt), "assigned_at": timeOrNull(t.AssignedAt),
		"first_response_at": timeOrNull(t.FirstResponseAt), "last_reply_at": timeOrNull(t.LastReplyAt), "awaiting_since": timeOrNull(t.AwaitingSince),
		"held_until": timeOrNull(t.HeldUntil), "first_response_due": timeOrNull(t.FirstResponseDue), "resolution_due": timeOrNull(t.ResolutionDue),
		"first_response_breached": t.FirstResponseBreached, "resolution_breached": t.ResolutionBreached, "unread": t.Unread,
		"last_message_id": orNull(t.LastMessageID), "last_input_id": orNull(t.LastInputID), "told_position": t.ToldPosition,
		"told_at": timeOrNull(t.ToldAt), "closed_at": timeOrNull(t.ClosedAt), "close_reason": orNull(t.CloseReason),
		"survey_until": timeOrNull(t.SurveyUntil), "rating": orNull(t.Rating), "due_at": timeOrNull(t.DueAt),
		"snapshot": t.Snapshot, "updated_at": timeOrNull(t.UpdatedAt),
	}
}

func timeOrNull(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UTC().Truncate(time.Millisecond)
}

const snapshotField = "state"

// StateOf is the state that a ticket's session had when it was handed over.
func (s *Store) StateOf(ticketID string, snapshot []byte) ([]byte, error) {
	fields, err := s.vault.open("ticket/"+ticketID, snapshot)
	return []byte(fields[snapshotField]), err
}

// Ticket returns one ticket, whoever asks.
func (s *Store) Ticket(ctx context.Context, id string) (t Ticket, err error) {
	err = s.reads.WithContext(ctx).Take(&t, "id = ?", message.Clean(id)).Error
	return t, classify(err)
}

// OpenTicket returns a chat's, or nil.
func (s *Store) OpenTicket(ctx context.Context, chatID string) (*Ticket, error) {
	var open []Ticket
	if err := s.reads.WithContext(ctx).Find(&open, "chat_id = ? AND status <> 'closed'", chatID).Error; err != nil || len(open) == 0 {
		return nil, classify(err)
	}
	return &open[0], nil
}

// TicketView is a ticket with what a list shows beside it.
type TicketView struct {
	Ticket
	Channel, ChannelType                 string
	ContactID, ContactName, ContactPhone string
	LastInboundAt                        time.Time
	AssigneeName                         string
	// These are of its last message, if that is stored.
	PreviewType, PreviewText, PreviewDirection, PreviewQueue string
}

func ticketViews(db *gorm.DB) *gorm.DB {
	return db.Table("tickets").Select(`tickets.*, chats.channel, chats.channel_type, chats.contact_id, chats.last_inbound_at,
			contacts.name AS contact_name, contacts.phone AS contact_phone, users.name AS assignee_name,
			messages.type AS preview_type, messages.text AS preview_text, messages.direction AS preview_direction, messages.queue AS preview_queue`).
		Joins("JOIN chats ON chats.id = tickets.chat_id JOIN contacts ON contacts.id = chats.contact_id").
		Joins("LEFT JOIN users ON users.id = tickets.assignee_id LEFT JOIN messages ON messages.id = tickets.last_message_id")
}

// VisibleTicket returns a ticket, or ErrNotFound if it may not be read.
func (s *Store) VisibleTicket(ctx context.Context, v Sight, id string) (t TicketView, err error) {
	err = v.tickets(ticketViews(s.reads.WithContext(ctx))).Where("tickets.id = ?", message.Clean(id)).Take(&t).Error
	return t, classify(err)
}

// TicketQuery selects a page of tickets. A filter that is empty is not applied.
type TicketQuery struct {
	Sight                                      Sight
	Statuses                                   []string
	Kind, Queue, AssigneeID, ChatID, ContactID string
	// InLine orders them as they would be given out. Otherwise the newest come first.
	InLine bool
	// AfterNumber and AfterPriority are those of the previous page's last ticket.
	AfterNumber   int64
	AfterPriority int
	Limit         int
}

// Tickets lists tickets.
func (s *Store) Tickets(ctx context.Context, q TicketQuery) (tickets []TicketView, err error) {
	db := q.Sight.tickets(ticketViews(s.reads.WithContext(ctx))).Limit(q.Limit)
	if len(q.Statuses) > 0 {
		db = db.Where("tickets.status IN ?", q.Statuses)
	}
	for column, value := range map[string]string{
		"tickets.kind": q.Kind, "tickets.queue": q.Queue, "tickets.assignee_id": q.AssigneeID, "tickets.chat_id": q.ChatID, "chats.contact_id": q.ContactID,
	} {
		if value != "" {
			db = db.Where(column+" = ?", message.Clean(value))
		}
	}
	order, after := "tickets.number DESC", gorm.Expr("tickets.number < ?", q.AfterNumber)
	if q.InLine {
		order, after = "tickets.priority DESC, tickets.number", gorm.Expr("(-tickets.priority, tickets.number) > (?, ?)", -q.AfterPriority, q.AfterNumber)
	}
	if q.AfterNumber > 0 {
		db = db.Where(after)
	}
	err = db.Order(order).Find(&tickets).Error
	return tickets, classify(err)
}
