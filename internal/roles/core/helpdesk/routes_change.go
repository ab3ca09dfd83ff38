package helpdesk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

const maxHold = 90 * 24 * time.Hour

// A change acts on a ticket that is in the caller's sight.
type change func(s *shift, caller rest.Caller, t *store.Ticket) error

// change makes one, and returns the ticket as that left it.
func (h *Helpdesk) change(ctx context.Context, id string, apply change) (Ticket, error) {
	caller := rest.CallerOf(ctx)
	err := h.transact(ctx, caller.Name, func(s *shift) error {
		t := s.tx.Ticket(id)
		if t == nil || !caller.Sight.SeesTicket(*t) {
			return store.ErrNotFound
		}
		return apply(s, caller, t)
	})
	if err != nil {
		return Ticket{}, err
	}
	// A transfer may have taken it out of their sight.
	row, err := h.Store.VisibleTicket(ctx, store.Sight{}, id)
	return h.present(row, caller.Sight), err
}

// mayWork refuses what mayEnd does, and an agent's ticket.
func (s *shift) mayWork(caller rest.Caller, t *store.Ticket) error {
	if t.Status == store.TicketActive {
		return rest.Refuse(http.StatusConflict, "ticket-ai", "an agent has this conversation; take it over first")
	}
	return s.mayEnd(caller, t)
}

// mayEnd refuses a closed ticket, and an attendant somebody else's.
func (s *shift) mayEnd(caller rest.Caller, t *store.Ticket) error {
	if !t.Open() {
		return rest.Refuse(http.StatusConflict, "ticket-closed", "this ticket is closed")
	}
	if t.AssigneeID != "" && t.AssigneeID != caller.UserID && !caller.AtLeast(store.RoleSupervisor) {
		return s.taken(t)
	}
	return nil
}

func (s *shift) taken(t *store.Ticket) error {
	return rest.Refuse(http.StatusConflict, "ticket-taken", cmp.Or(s.tx.User(t.AssigneeID), &store.User{}).Name+" has this ticket")
}

// take never takes a ticket from somebody: of two who ask at once, one is refused. A supervisor can transfer it.
func (h *Helpdesk) take(ctx context.Context, path *Identified) (Ticket, error) {
	return h.change(ctx, path.ID, func(s *shift, caller rest.Caller, t *store.Ticket) error {
		user := s.tx.User(caller.UserID)
		switch err := s.mayWork(caller, t); {
		case err != nil:
			return err
		case user == nil:
			return rest.Refuse(http.StatusUnprocessableEntity, "not-a-user", "a key cannot have tickets; transfer this one to a user")
		case t.AssigneeID != "" && t.AssigneeID != user.ID:
			return s.taken(t)
		case t.Status != store.TicketAssigned:
			s.assign(t, user)
		}
		return nil
	})
}

func (h *Helpdesk) read(ctx context.Context, path *Identified) (Ticket, error) {
	return h.change(ctx, path.ID, func(s *shift, caller rest.Caller, t *store.Ticket) error {
		// Somebody who only looks in must not hide new messages from whoever is to answer them.
		if t.Unread > 0 && t.AssigneeID == caller.UserID {
			t.Unread = 0
			s.save(t, liveTicket)
		}
		return nil
	})
}

type noteRequest struct {
	Identified
	Repeatable
	Body struct {
		Text string `json:"text" minLength:"1" maxLength:"8000"`
	}
}

func (h *Helpdesk) note(ctx context.Context, r *noteRequest) (Ticket, error) {
	return h.change(ctx, r.ID, func(s *shift, _ rest.Caller, t *store.Ticket) error {
		if id := r.id("note", t.ID, s.now); !s.tx.Recorded(id) {
			s.record(t, store.TicketEvent{ID: id, Kind: eventNote, Text: r.Body.Text})
		}
		return nil
	})
}

type holdRequest struct {
	Identified
	Body struct {
		Until time.Time `json:"until"`
		Note  string    `json:"note,omitempty" maxLength:"8000"`
	}
}

func (h *Helpdesk) holdOne(ctx context.Context, r *holdRequest) (Ticket, error) {
	return h.change(ctx, r.ID, func(s *shift, caller rest.Caller, t *store.Ticket) error {
		if err := s.mayWork(caller, t); err != nil {
			return err
		}
		if !r.Body.Until.After(s.now) || r.Body.Until.Sub(s.now) > maxHold {
			return rest.Refuse(http.StatusUnprocessableEntity, "bad-time", "until must be in the future, within 90 days")
		}
		s.hold(t, r.Body.Until, r.Body.Note)
		return nil
	})
}

func (h *Helpdesk) resumeOne(ctx context.Context, path *Identified) (Ticket, error) {
	return h.change(ctx, path.ID, func(s *shift, caller rest.Caller, t *store.Ticket) error {
		err := s.mayWork(caller, t)
		if err == nil && t.Status == store.TicketHeld {
			s.resume(t)
		}
		return err
	})
}

// Transfer says where a ticket goes.
type Transfer struct {
	Queue  string `json:"queue,omitempty" doc:"By default, the one it is in."`
	UserID string `json:"userId,omitempty" doc:"Who gets it. By default it joins the queue's line."`
	Note   string `json:"note,omitempty" maxLength:"8000" doc:"Private."`
}

// namedQueue is nil for an empty name.
func (h *Helpdesk) namedQueue(ctx context.Context, name string) (*resource.Queue, error) {
	if name == "" {
		return nil, nil
	}
	queue, err := h.Catalog.Queue(ctx, name)
	if errors.Is(err, catalog.ErrUnknown) {
		return nil, rest.Refuse(http.StatusUnprocessableEntity, "unknown-queue", fmt.Sprintf("there is no queue %q", name))
	}
	return queue, err
}

func (h *Helpdesk) transferring(ctx context.Context, to Transfer) (change, error) {
	named, err := h.namedQueue(ctx, to.Queue)
	return func(s *shift, caller rest.Caller, t *store.Ticket) error {
		if err := s.mayWork(caller, t); err != nil {
			return err
		}
		queue, user := cmp.Or(named, s.queue(t.Queue)), s.tx.User(to.UserID)
		switch {
		case to.UserID == "":
		case user == nil || user.Disabled:
			return rest.Refuse(http.StatusUnprocessableEntity, "unknown-user", "no active user has this userId")
		case !rest.UserCaller(*user, s.Catalog.Queues()).Sight.Hears(queue.Name):
			return rest.Refuse(http.StatusUnprocessableEntity, "not-a-member", fmt.Sprintf("%s is not in the restricted queue %q", user.Name, queue.Name))
		}
		s.transfer(t, queue, user, to.Note)
		return nil
	}, err
}

type transferRequest struct {
	Identified
	Body Transfer
}

func (h *Helpdesk) transferOne(ctx context.Context, r *transferRequest) (Ticket, error) {
	apply, err := h.transferring(ctx, r.Body)
	if err != nil {
		return Ticket{}, err
	}
	return h.change(ctx, r.ID, apply)
}

// Closing says how a ticket ends. The flow gets both, as input.outcome and input.tags.
type Closing struct {
	Reason string   `json:"reason,omitempty" maxLength:"64" doc:"By default, resolved."`
	Tags   []string `json:"tags,omitempty" maxItems:"20" nullable:"false"`
}

const maxTagLength = 64

func closing(how Closing) change {
	return func(s *shift, caller rest.Caller, t *store.Ticket) error {
		if !t.Open() {
			return nil // a repeated request
		}
		if err := s.mayEnd(caller, t); err != nil {
			return err
		}
		queue := s.queue(t.Queue)
		if queue.RequireTag && t.Kind == store.TicketHuman && len(how.Tags) == 0 {
			return rest.Refuse(http.StatusUnprocessableEntity, "tag-required", fmt.Sprintf("the queue %q requires a closing tag", queue.Name))
		}
		for _, tag := range how.Tags {
			if len(queue.Tags) > 0 && !slices.Contains(queue.Tags, tag) {
				return rest.Refuse(http.StatusUnprocessableEntity, "unknown-tag", fmt.Sprintf("the tags of the queue %q are %s", queue.Name, strings.Join(queue.Tags, ", ")))
			}
			if len(queue.Tags) == 0 && (strings.TrimSpace(tag) == "" || len([]rune(tag)) > maxTagLength) {
				return rest.Refuse(http.StatusUnprocessableEntity, "bad-tag", fmt.Sprintf("a tag has from 1 to %d characters", maxTagLength))
			}
		}
		if how.Reason == closedLeft {
			return rest.Refuse(http.StatusUnprocessableEntity, "reserved-reason", `the reason "left" is for a customer who leaves the line`)
		}
		s.resolve(t, cmp.Or(how.Reason, closedResolved), how.Tags)
		return nil
	}
}

type closeRequest struct {
	Identified
	Body Closing `required:"false"`
}

func (h *Helpdesk) closeOne(ctx context.Context, r *closeRequest) (Ticket, error) {
	return h.change(ctx, r.ID, closing(r.Body))
}
