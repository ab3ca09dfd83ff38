package helpdesk

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Desk is what every user needs to know of it.
type Desk struct {
	Queues     []DeskQueue `json:"queues" nullable:"false"`
	Attendants []Attendant `json:"attendants" nullable:"false"`
	Breaks     []DeskBreak `json:"breaks" nullable:"false"`
}

// DeskQueue is a queue as the desk shows it.
type DeskQueue struct {
	Name       string   `json:"name"`
	Title      string   `json:"title"`
	Open       bool     `json:"open" doc:"Whether it is within its hours."`
	Restricted bool     `json:"restricted"`
	Visible    bool     `json:"visible" doc:"Whether the caller sees its tickets. Any queue can be transferred to."`
	Tags       []string `json:"tags" nullable:"false"`
	RequireTag bool     `json:"requireTag"`
}

// DeskBreak is a named break.
type DeskBreak struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// Attendant is a user at work.
type Attendant struct {
	Person
	Presence string    `json:"presence" enum:"online,break,offline"`
	Break    string    `json:"break,omitempty"`
	Since    time.Time `json:"since,omitzero" required:"false"`
	Load     int       `json:"load" doc:"Their tickets, less those on hold."`
	Capacity int       `json:"capacity"`
	Queues   []string  `json:"queues" nullable:"false"`
}

func (h *Helpdesk) team(ctx context.Context, _ *struct{}) (Desk, error) {
	users, err := h.Store.Attendants(ctx)
	desk, sight, queues := Desk{[]DeskQueue{}, []Attendant{}, []DeskBreak{}}, rest.CallerOf(ctx).Sight, h.Catalog.Queues()
	for _, q := range queues {
		desk.Queues = append(desk.Queues, DeskQueue{
			Name: q.Name, Title: cmp.Or(q.Title, q.Name), Open: h.isOpen(q, h.Now()), Restricted: q.Restricted, Visible: sight.SeesQueue(q.Name),
			Tags: append([]string{}, q.Tags...), RequireTag: q.RequireTag,
		})
	}
	for _, b := range h.Catalog.Breaks() {
		desk.Breaks = append(desk.Breaks, DeskBreak{b.Name, cmp.Or(b.Title, b.Name)})
	}
	for _, u := range users {
		a := Attendant{Person: Person{u.ID, u.Name}, Presence: u.Presence, Break: u.BreakName, Since: u.PresenceAt.UTC(), Load: u.Load, Capacity: u.Capacity, Queues: []string{}}
		for _, q := range queues {
			if q.Has(u.Email) {
				a.Queues = append(a.Queues, q.Name)
			}
		}
		desk.Attendants = append(desk.Attendants, a)
	}
	return desk, err
}

// Presence says whether a user is given tickets.
type Presence struct {
	Presence string `json:"presence" enum:"online,break,offline" doc:"On a break, a user keeps their tickets. Offline, those go back in line."`
	Break    string `json:"break,omitempty" doc:"The name of a Break."`
}

type presenceRequest struct {
	ID   string `path:"id" doc:"A user's id, or me."`
	Body Presence
}

func (h *Helpdesk) presence(ctx context.Context, r *presenceRequest) (Presence, error) {
	caller, p := rest.CallerOf(ctx), r.Body
	if r.ID == "me" {
		r.ID = caller.UserID
	}
	if r.ID != caller.UserID && !caller.AtLeast(store.RoleSupervisor) {
		return p, rest.Refuse(http.StatusForbidden, "forbidden", "only a supervisor may set somebody else's presence")
	}
	if p.Presence != store.OnBreak {
		p.Break = ""
	}
	if p.Break != "" && !slices.ContainsFunc(h.Catalog.Breaks(), func(b *resource.Break) bool { return b.Name == p.Break }) {
		return p, rest.Refuse(http.StatusUnprocessableEntity, "unknown-break", fmt.Sprintf("there is no break %q", p.Break))
	}
	return p, h.SetPresence(ctx, r.ID, p)
}

// SetPresence changes a user's, and gives tickets out or takes them back accordingly.
func (h *Helpdesk) SetPresence(ctx context.Context, userID string, p Presence) error {
	return h.transact(ctx, "", func(s *shift) error {
		if user := s.tx.User(userID); user == nil || user.Disabled && p.Presence != store.Offline {
			return store.ErrNotFound
		}
		s.setPresence(userID, p.Presence, p.Break)
		return nil
	})
}

// heartbeat tells the console its user's presence, which a supervisor or a long silence may have changed.
func (h *Helpdesk) heartbeat(ctx context.Context, _ *struct{}) (Presence, error) {
	id := rest.CallerOf(ctx).UserID
	if err := h.Store.SeeUser(ctx, id); err != nil {
		return Presence{}, err
	}
	user, err := h.Store.User(ctx, id)
	return Presence{user.Presence, user.BreakName}, err
}

// QueueFigures describe a queue's line now, and its tickets that are open or were closed since the time asked.
type QueueFigures struct {
	Queue                string    `json:"queue"`
	Waiting              int       `json:"waiting"`
	Assigned             int       `json:"assigned"`
	Held                 int       `json:"held"`
	Breached             int       `json:"breached" doc:"Open tickets that are past a target."`
	OldestWaiting        time.Time `json:"oldestWaiting,omitzero" required:"false"`
	Closed               int       `json:"closed"`
	Rated                int       `json:"rated"`
	FirstResponseSeconds float64   `json:"firstResponseSeconds,omitempty" doc:"The mean."`
	ResolutionSeconds    float64   `json:"resolutionSeconds,omitempty" doc:"The mean."`
	Rating               float64   `json:"rating,omitempty" doc:"The mean."`
}

type figuresQuery struct {
	Since time.Time `query:"since" doc:"By default, 24 hours ago."`
}

func (h *Helpdesk) figures(ctx context.Context, q *figuresQuery) (rest.Page[QueueFigures], error) {
	rows, err := h.Store.QueueFigures(ctx, cmp.Or(q.Since, h.Now().Add(-24*time.Hour)))
	page := rest.Page[QueueFigures]{Items: []QueueFigures{}}
	for _, row := range rows {
		if row.OldestWaiting = row.OldestWaiting.UTC(); rest.CallerOf(ctx).Sight.SeesQueue(row.Queue) {
			page.Items = append(page.Items, QueueFigures(row))
		}
	}
	return page, err
}
