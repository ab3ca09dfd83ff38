package helpdesk

import (
	"time"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// Ticket is one spell of a chat in the hands of people, or of agents.
type Ticket struct {
	ID          string        `json:"id"`
	Number      int64         `json:"number"`
	Kind        string        `json:"kind" enum:"human,ai"`
	OpenReason  string        `json:"openReason" enum:"human_handoff,error,takeover,outbound,app_reply,agent_block"`
	Cause       string        `json:"cause,omitempty" doc:"The fault that brought it here, such as a flow's error."`
	Status      string        `json:"status" enum:"waiting,assigned,held,active,closed" doc:"An open AI ticket is active."`
	Queue       string        `json:"queue" doc:"Empty for a ticket that is everybody's to take."`
	Priority    int           `json:"priority"`
	Assignee    *Person       `json:"assignee,omitempty"`
	ChatID      string        `json:"chatId"`
	SessionID   string        `json:"sessionId"`
	Channel     string        `json:"channel"`
	ChannelType string        `json:"channelType" enum:"whatsapp,instagram,webchat"`
	Contact     TicketContact `json:"contact"`
	Unread      int           `json:"unread"`
	Preview     *Preview      `json:"preview,omitempty" doc:"Its last message."`
	AgentChain  []string      `json:"agentChain,omitempty" nullable:"false" doc:"The agents that an AI ticket has had, the latest last."`
	Summary     string        `json:"summary,omitempty" doc:"Written by a model."`

	WindowOpen     bool      `json:"windowOpen" doc:"Whether a person may write without a template."`
	WindowClosesAt time.Time `json:"windowClosesAt,omitzero" required:"false"`

	OpenedAt             time.Time `json:"openedAt"`
	AssignedAt           time.Time `json:"assignedAt,omitzero" required:"false"`
	AwaitingSince        time.Time `json:"awaitingSince,omitzero" required:"false" doc:"Since when the customer has been waiting for a person's word."`
	HeldUntil            time.Time `json:"heldUntil,omitzero" required:"false"`
	FirstResponseAt      time.Time `json:"firstResponseAt,omitzero" required:"false"`
	FirstResponseSeconds *float64  `json:"firstResponseSeconds,omitempty" doc:"Counted from the ticket's opening."`
	FirstResponseDue     time.Time `json:"firstResponseDue,omitzero" required:"false"`
	ResolutionDue        time.Time `json:"resolutionDue,omitzero" required:"false"`
	Breached             []string  `json:"breached,omitempty" enum:"firstResponse,resolution" nullable:"false"`

	ClosedAt    time.Time `json:"closedAt,omitzero" required:"false"`
	CloseReason string    `json:"closeReason,omitempty"`
	Tags        []string  `json:"tags" nullable:"false"`
	Rating      int       `json:"rating,omitempty" doc:"The customer's mark, from 1 to 5."`
	UpdatedAt   time.Time `json:"updatedAt"`
}

// Person is a user, as others see them.
type Person struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// TicketContact is a ticket's customer.
type TicketContact struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Phone string `json:"phone,omitempty"`
}

// Preview is the start of a message.
type Preview struct {
	Direction string `json:"direction" enum:"in,out"`
	Type      string `json:"type"`
	Text      string `json:"text"`
}

const previewLength = 140

func (h *Helpdesk) present(v store.TicketView, sight store.Sight) Ticket {
	t := Ticket{
		ID: v.ID, Number: v.Number, Kind: v.Kind, OpenReason: v.OpenReason, Cause: v.Cause, Status: v.Status, Queue: v.Queue, Priority: v.Priority,
		ChatID: v.ChatID, SessionID: topology.SessionID(v.ChannelType, v.ChatID), Channel: v.Channel, ChannelType: v.ChannelType,
		Contact: TicketContact{v.ContactID, v.ContactName, v.ContactPhone}, Unread: v.Unread, AgentChain: v.AgentChain,
		WindowOpen: windowOpen(store.Chat{ChannelType: v.ChannelType, LastInboundAt: v.LastInboundAt}, message.AuthorHuman, h.Now()),
		OpenedAt:   v.OpenedAt.UTC(), AssignedAt: v.AssignedAt.UTC(), AwaitingSince: v.AwaitingSince.UTC(), HeldUntil: v.HeldUntil.UTC(),
		FirstResponseAt: v.FirstResponseAt.UTC(), FirstResponseDue: v.FirstResponseDue.UTC(), ResolutionDue: v.ResolutionDue.UTC(),
		ClosedAt: v.ClosedAt.UTC(), CloseReason: v.CloseReason, Tags: append([]string{}, v.Tags...), Rating: v.Rating, UpdatedAt: v.UpdatedAt.UTC(),
	}
	if sight.Hears(v.SummaryQueue) {
		t.Summary = v.Summary
	}
	if v.AssigneeID != "" {
		t.Assignee = &Person{v.AssigneeID, v.AssigneeName}
	}
	if v.PreviewType != "" && sight.Hears(v.PreviewQueue) {
		text := []rune(v.PreviewText)
		t.Preview = &Preview{v.PreviewDirection, v.PreviewType, string(text[:min(len(text), previewLength)])}
	}
	if window := message.WindowFor(v.ChannelType, message.AuthorHuman); window > 0 && !v.LastInboundAt.IsZero() {
		t.WindowClosesAt = v.LastInboundAt.Add(window).UTC()
	}
	if !v.FirstResponseAt.IsZero() {
		t.FirstResponseSeconds = new(v.FirstResponseAt.Sub(v.OpenedAt).Seconds())
	}
	if v.FirstResponseBreached {
		t.Breached = append(t.Breached, targetFirstResponse)
	}
	if v.ResolutionBreached {
		t.Breached = append(t.Breached, targetResolution)
	}
	return t
}

// TicketEvent is something that happened to a ticket.
type TicketEvent struct {
	ID        string    `json:"id"`
	TicketID  string    `json:"ticketId"`
	Kind      string    `json:"kind" enum:"opened,assigned,requeued,transferred,held,resumed,note,breached,closed,rated"`
	Actor     string    `json:"actor,omitempty" doc:"Who did it. Absent if the desk did by itself."`
	Subject   string    `json:"subject,omitempty" doc:"By kind: the open reason, the assignee, why it was requeued, the queue, the end of the hold, the target, the close reason, or the mark."`
	Text      string    `json:"text,omitempty" doc:"A private note."`
	CreatedAt time.Time `json:"createdAt"`
}

func presentEvent(e store.TicketEvent, at time.Time) TicketEvent {
	return TicketEvent{ID: e.ID, TicketID: e.TicketID, Kind: e.Kind, Actor: e.Actor, Subject: e.Subject, Text: e.Text, CreatedAt: at.UTC()}
}
