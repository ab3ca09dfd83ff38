package helpdesk

import (
	"context"
	"net/http"
	"slices"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Register adds the routes.
func (h *Helpdesk) Register(api rest.API) {
	get := func(id, path, summary string) rest.Route {
		return rest.Route{ID: id, Method: http.MethodGet, Path: path, Summary: summary, Role: store.RoleAttendant}
	}
	post := func(id, path, summary string) rest.Route {
		return rest.Route{ID: id, Method: http.MethodPost, Path: path, Summary: summary, Role: store.RoleAttendant}
	}
	// These leave a trail of their own, or need none.
	quiet := func(route rest.Route) rest.Route {
		route.Unaudited = true
		return route
	}
	const one = "/tickets/{id}"
	rest.Handle(api, get("listTickets", "/tickets", "List tickets: the waiting in line order, any others newest first"), h.list)
	rest.Handle(api, get("countTickets", "/tickets/counts", "Count the open tickets"), h.count)
	rest.Handle(api, get("getTicket", one, "Read a ticket"), h.get)
	rest.Handle(api, get("listTicketEvents", "/chats/{id}/ticket-events", "List the notes and changes of a chat's tickets, newest first"), h.events)
	rest.Handle(api, post("takeOverChat", "/chats/{id}/takeover", "Take a conversation from the bot"), h.takeOver)
	rest.Handle(api, post("startTicket", "/tickets", "Start a WhatsApp conversation with a template"), h.start)
	rest.Handle(api, post("takeTicket", one+"/take", "Take a ticket"), h.take)
	rest.Handle(api, quiet(post("replyToTicket", one+"/messages", "Write to the customer")), h.reply)
	rest.Handle(api, quiet(post("addTicketNote", one+"/notes", "Add a private note")), h.note)
	rest.Handle(api, quiet(post("readTicket", one+"/read", "Mark a ticket as read")), h.read)
	rest.Handle(api, post("transferTicket", one+"/transfer", "Pass a ticket to a queue or a user"), h.transferOne)
	rest.Handle(api, post("holdTicket", one+"/hold", "Put a ticket aside until a time, or until the customer writes"), h.holdOne)
	rest.Handle(api, post("resumeTicket", one+"/resume", "End a hold"), h.resumeOne)
	rest.Handle(api, post("closeTicket", one+"/close", "Close a ticket, and give the conversation back to its flow"), h.closeOne)
	rest.Handle(api, post("transferTickets", "/tickets/transfer", "Pass several tickets on"), h.transferMany)
	rest.Handle(api, post("closeTickets", "/tickets/close", "Close several tickets"), h.closeMany)

	rest.Handle(api, get("getDesk", "/desk", "Read the queues, attendants and breaks, as they stand"), h.team)
	rest.Handle(api, quiet(post("keepPresence", "/desk/heartbeat", "Say that the caller's console is still open")), h.heartbeat)
	presence := post("setPresence", "/desk/attendants/{id}/presence", "Go online, on a break or offline; a supervisor may set anybody's")
	presence.Method = http.MethodPut
	rest.Handle(api, presence, h.presence)
	figures := get("getDeskFigures", "/desk/figures", "Read each queue's line, and its results since a time")
	figures.Role = store.RoleSupervisor
	rest.Handle(api, figures, h.figures)
}

// Identified is the path of a route about one thing.
type Identified struct {
	ID string `path:"id"`
}

type listQuery struct {
	rest.Paging
	Status    []string `query:"status" enum:"waiting,assigned,held,active,closed" doc:"One, or several separated by commas."`
	Kind      string   `query:"kind" enum:"human,ai"`
	Queue     string   `query:"queue"`
	Assignee  string   `query:"assignee" doc:"A user's id, or me."`
	ChatID    string   `query:"chatId"`
	ContactID string   `query:"contactId"`
}

type linePosition struct {
	Priority int
	Number   int64
}

func (h *Helpdesk) list(ctx context.Context, q *listQuery) (rest.Page[Ticket], error) {
	caller := rest.CallerOf(ctx)
	if q.Assignee == "me" && caller.UserID != "" {
		q.Assignee = caller.UserID
	}
	return rest.List(q.Paging, func(after linePosition, limit int) ([]store.TicketView, error) {
		return h.Store.Tickets(ctx, store.TicketQuery{
			Sight: caller.Sight, Statuses: q.Status, Kind: q.Kind, Queue: q.Queue, AssigneeID: q.Assignee, ChatID: q.ChatID, ContactID: q.ContactID,
			InLine: slices.Equal(q.Status, []string{store.TicketWaiting}), AfterNumber: after.Number, AfterPriority: after.Priority, Limit: limit,
		})
	}, func(row store.TicketView) (Ticket, linePosition) {
		return h.present(row, caller.Sight), linePosition{row.Priority, row.Number}
	})
}

// TicketCounts are the sizes of the caller's lists.
type TicketCounts struct {
	Mine    int `json:"mine"`
	Unread  int `json:"unread" doc:"Messages, in the caller's own tickets."`
	Waiting int `json:"waiting"`
	Open    int `json:"open" doc:"With people."`
	AI      int `json:"ai" doc:"With agents."`
}

func (h *Helpdesk) count(ctx context.Context, _ *struct{}) (TicketCounts, error) {
	counts, err := h.Store.TicketCounts(ctx, rest.CallerOf(ctx).Sight)
	return TicketCounts(counts), err
}

func (h *Helpdesk) get(ctx context.Context, path *Identified) (Ticket, error) {
	sight := rest.CallerOf(ctx).Sight
	row, err := h.Store.VisibleTicket(ctx, sight, path.ID)
	return h.present(row, sight), err
}

type eventsQuery struct {
	Identified
	rest.Paging
}

func (h *Helpdesk) events(ctx context.Context, q *eventsQuery) (rest.Page[TicketEvent], error) {
	sight := rest.CallerOf(ctx).Sight
	if _, err := h.Store.VisibleChat(ctx, sight, q.ID); err != nil {
		return rest.Page[TicketEvent]{}, err
	}
	return rest.List(q.Paging, func(before int64, limit int) ([]store.TicketEvent, error) {
		return h.Store.TicketEvents(ctx, sight, q.ID, before, limit)
	}, func(row store.TicketEvent) (TicketEvent, int64) { return presentEvent(row, row.CreatedAt), row.Seq })
}
