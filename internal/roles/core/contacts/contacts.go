// Package contacts serves what is kept about a customer beyond any one conversation.
package contacts

import (
	"cmp"
	"context"
	"net/http"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store holds contacts.
type Store interface {
	VisibleContact(ctx context.Context, v store.Sight, id string) (store.Contact, []store.Chat, error)
	Profile(ctx context.Context, contactID string) (flow.Profile, error)
	ChangeProfile(ctx context.Context, contactID string, change flow.ProfileChange) error
}

type handlers struct{ store Store }

// Register adds the routes.
func Register(api rest.API, s Store) {
	h := handlers{s}
	const one = "/contacts/{id}"
	rest.Handle(api, rest.Route{ID: "getContact", Method: http.MethodGet, Path: one, Summary: "Read a contact", Role: store.RoleAttendant}, h.get)
	rest.Handle(api, rest.Route{ID: "changeContact", Method: http.MethodPatch, Path: one, Summary: "Change a contact's name, fields or tags", Role: store.RoleAttendant}, h.change)
}

// ContactProfile is a customer, with what flows and people have noted.
type ContactProfile struct {
	ID      string         `json:"id"`
	Name    string         `json:"name"`
	Phone   string         `json:"phone,omitempty" doc:"In E.164. Absent if the provider has not told it."`
	Fields  map[string]any `json:"fields"`
	Tags    []string       `json:"tags" nullable:"false"`
	Summary string         `json:"summary,omitempty" doc:"A model's, of its latest tickets on all channels."`
	Chats   []ContactChat  `json:"chats" nullable:"false" doc:"Those that the caller may open, the latest to be active first."`
}

// ContactChat is a contact's chat on one channel.
type ContactChat struct {
	ID          string `json:"id"`
	Channel     string `json:"channel"`
	ChannelType string `json:"channelType" enum:"whatsapp,instagram,webchat"`
}

// Identified is the path of a route about one contact.
type Identified struct {
	ID string `path:"id"`
}

func (h handlers) get(ctx context.Context, path *Identified) (ContactProfile, error) {
	row, chats, err := h.store.VisibleContact(ctx, rest.CallerOf(ctx).Sight, path.ID)
	if err != nil {
		return ContactProfile{}, err
	}
	profile, err := h.store.Profile(ctx, row.ID)
	contact := ContactProfile{ID: row.ID, Name: row.Name, Phone: row.Phone, Fields: profile.Fields, Tags: append([]string{}, profile.Tags...)}
	contact.Summary = row.Summary
	if sight := rest.CallerOf(ctx).Sight; sight.Limited {
		contact.Summary = chats[0].Summary // they may not open its other chats
	}
	for _, chat := range chats {
		contact.Chats = append(contact.Chats, ContactChat{chat.ID, chat.Channel, chat.ChannelType})
	}
	return contact, err
}

// ContactChange changes only what it names.
type ContactChange struct {
	Name       *string     `json:"name,omitempty" doc:"From then on, the customer's own profile no longer changes it."`
	Fields     flow.Values `json:"fields,omitempty" doc:"Null removes a field."`
	AddTags    []string    `json:"addTags,omitempty"`
	RemoveTags []string    `json:"removeTags,omitempty"`
}

type changeRequest struct {
	Identified
	Body ContactChange
}

func (h handlers) change(ctx context.Context, r *changeRequest) (ContactProfile, error) {
	before, err := h.get(ctx, &r.Identified)
	if err != nil {
		return ContactProfile{}, err
	}
	change := flow.ProfileChange{Fields: r.Body.Fields, AddTags: r.Body.AddTags, RemoveTags: r.Body.RemoveTags}
	if r.Body.Name != nil {
		change.Name = cmp.Or(*r.Body.Name, " ") // refused as blank, where an empty one would mean no change
	}
	change, problems := flow.Profile{Fields: before.Fields, Tags: before.Tags}.Admit(change)
	if len(problems) > 0 {
		faults := make([]error, len(problems))
		for i, p := range problems {
			faults[i] = rest.Fault(p.Path, p.Message)
		}
		return ContactProfile{}, rest.Invalid("the contact was not changed", faults...)
	}
	if err := h.store.ChangeProfile(ctx, before.ID, change); err != nil {
		return ContactProfile{}, err
	}
	return h.get(ctx, &r.Identified)
}
