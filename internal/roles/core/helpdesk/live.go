package helpdesk

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

// What consoles are told. An event only names what has changed: the console
// reads that through the API, where the one permission model applies.
const (
	liveWaiting  = "helpdesk:waiting"
	liveAssigned = "helpdesk:assigned"
	liveMessage  = "helpdesk:message"
	liveBreach   = "helpdesk:breach"
	liveClosed   = "helpdesk:closed"
	liveTicket   = "helpdesk:ticket"
	livePresence = "helpdesk:presence"
)

const announceTimeout = 2 * time.Second

// RoomEverybody holds every console.
const RoomEverybody = "everybody"

const (
	roomAdmins      = "admins"
	roomSupervisors = "supervisors"
)

// RoomOfUser holds one user's consoles.
func RoomOfUser(id string) string { return "user:" + id }

func roomOfQueue(name string) string { return "queue:" + name }

// RoomsOf lists the rooms in which a caller hears of the tickets in their sight.
func RoomsOf(caller rest.Caller) []string {
	rooms := []string{RoomEverybody}
	if caller.UserID != "" {
		rooms = append(rooms, RoomOfUser(caller.UserID))
	}
	switch {
	case caller.AtLeast(store.RoleAdmin):
		return append(rooms, roomAdmins)
	case !caller.Sight.Limited:
		rooms = append(rooms, roomSupervisors)
	}
	for _, queue := range caller.Sight.Queues {
		rooms = append(rooms, roomOfQueue(queue))
	}
	return rooms
}

// Audience lists the rooms that may hear of a ticket.
func (h *Helpdesk) Audience(t *store.Ticket) []string {
	if t.Kind == store.TicketAI && t.Queue == "" {
		return []string{roomAdmins, roomSupervisors}
	}
	rooms := []string{roomAdmins, roomOfQueue(t.Queue)}
	if h.queue(t.Queue).Restricted {
		return rooms
	}
	return append(rooms, roomSupervisors, RoomOfUser(t.AssigneeID))
}

// Summarized tells the consoles that a ticket has a new summary.
func (h *Helpdesk) Summarized(ctx context.Context, t *store.Ticket) {
	s := &shift{Helpdesk: h}
	s.tell(t, liveTicket)
	h.announce(ctx, s.news)
}

// Erased tells the consoles that open tickets have gone with their contact.
func (h *Helpdesk) Erased(ctx context.Context, tickets []store.Ticket) {
	s := &shift{Helpdesk: h}
	for _, t := range tickets {
		t.Status = store.TicketClosed
		s.tell(&t, liveClosed)
	}
	h.announce(ctx, s.news)
}

type news struct {
	rooms   []string
	event   string
	payload any
}

type ticketNews struct {
	TicketID   string `json:"ticketId"`
	ChatID     string `json:"chatId"`
	Kind       string `json:"kind"`
	Queue      string `json:"queue"`
	Status     string `json:"status"`
	AssigneeID string `json:"assigneeId,omitempty"`
}

type presenceNews struct {
	UserID string `json:"userId"`
}

func liveEventOf(kind string, t *store.Ticket) string {
	switch kind {
	case eventAssigned:
		return liveAssigned
	case eventBreached:
		return liveBreach
	case eventClosed:
		return liveClosed
	case eventOpened, eventRequeued, eventTransferred, eventResumed:
		if t.Status == store.TicketWaiting {
			return liveWaiting
		}
	}
	return liveTicket
}

// tell notes a ticket as it stands, for its present audience, once the shift has been committed.
func (s *shift) tell(t *store.Ticket, event string) {
	s.news = append(s.news, news{s.Audience(t), event, ticketNews{t.ID, t.ChatID, t.Kind, t.Queue, t.Status, t.AssigneeID}})
}

// announce may fail harmlessly: a console that loses touch reads everything again.
func (h *Helpdesk) announce(ctx context.Context, all []news) {
	ctx, cancel := context.WithTimeout(ctx, announceTimeout)
	defer cancel()
	for _, n := range all {
		if err := h.Consoles.Emit(ctx, n.rooms, n.event, n.payload); err != nil {
			h.Log.Info("the consoles were not told of a change", telemetry.IDs(ctx), zap.Error(err))
			return
		}
	}
}
