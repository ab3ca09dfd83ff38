// Package contacts serves what is kept about a customer beyond any one conversation.
package contacts

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

type handlers struct {
	store *store.Store
	now   func() time.Time
}

// Register adds the routes. An attendant reaches only one contact at a time, and only through a chat in their sight.
func Register(api rest.API, s *store.Store, now func() time.Time) {
	h := handlers{s, now}
	const one = "/contacts/{id}"
	rest.Handle(api, rest.Route{ID: "getContact", Method: http.MethodGet, Path: one, Summary: "Read a contact", Role: store.RoleAttendant}, h.get)
	rest.Handle(api, rest.Route{ID: "changeContact", Method: http.MethodPatch, Path: one, Summary: "Change a contact's name, fields or tags", Role: store.RoleAttendant}, h.change)

	route := func(id, method, path, summary string) rest.Route {
		return rest.Route{ID: id, Method: method, Path: path, Summary: summary, Role: store.RoleSupervisor}
	}
	adding := func(id, path, summary string) rest.Route {
		r := route(id, http.MethodPost, path, summary)
		r.Status = http.StatusCreated
		return r
	}
	rest.Handle(api, route("listContacts", http.MethodGet, "/contacts", "List contacts, newest first"), h.list)
	rest.Handle(api, route("countContacts", http.MethodGet, "/contacts/count", "Count the contacts of a filter or a segment"), h.count)
	rest.Handle(api, route("getContactVocabulary", http.MethodGet, "/contacts/vocabulary", "List the tags and the names of fields in use"), h.vocabulary)
	rest.Handle(api, adding("createContact", "/contacts", "Add a contact"), h.create)
	rest.Handle(api, route("mergeContacts", http.MethodPost, one+"/merge", "Merge another contact into this one"), h.merge)
	rest.Handle(api, route("recordConsent", http.MethodPut, one+"/consent", "Record a contact's consent to marketing"), h.recordConsent)
	rest.Handle(api, route("withdrawConsent", http.MethodDelete, one+"/consent", "Withdraw a contact's consent"), h.withdrawConsent)
	rest.Handle(api, route("optOut", http.MethodPut, one+"/opt-out", "Stop marketing to a contact"), h.choose(true))
	rest.Handle(api, route("optIn", http.MethodDelete, one+"/opt-out", "End a contact's opt-out, at their request"), h.choose(false))

	rest.Handle(api, route("listSegments", http.MethodGet, "/segments", "List segments by name"), h.listSegments)
	rest.Handle(api, adding("createSegment", "/segments", "Save a filter of contacts as a segment"), h.createSegment)
	rest.Handle(api, route("replaceSegment", http.MethodPut, "/segments/{id}", "Change a segment"), h.replaceSegment)
	rest.Do(api, route("deleteSegment", http.MethodDelete, "/segments/{id}", "Delete a segment, and none of its contacts"), h.deleteSegment)
}

// ContactProfile is a customer, with what flows and people have noted.
type ContactProfile struct {
	ID        string         `json:"id"`
	Name      string         `json:"name"`
	Phone     string         `json:"phone,omitempty" doc:"In E.164. Absent if the provider has not told it."`
	Fields    map[string]any `json:"fields"`
	Tags      []string       `json:"tags" nullable:"false"`
	Summary   string         `json:"summary,omitempty" doc:"A model's, of its latest tickets on all channels."`
	Chats     []ContactChat  `json:"chats" nullable:"false" doc:"Those that the caller may open, the latest to be active first."`
	Consent   *Consent       `json:"consent,omitempty"`
	OptOut    *OptOut        `json:"optOut,omitempty"`
	CreatedAt time.Time      `json:"createdAt"`
}

// ContactChat is a contact's chat on one channel.
type ContactChat struct {
	ID            string    `json:"id"`
	Channel       string    `json:"channel"`
	ChannelType   string    `json:"channelType" enum:"whatsapp,instagram,webchat"`
	Phone         string    `json:"phone,omitempty" doc:"In digits, as WhatsApp spells it. After a merge it can be another than the contact's."`
	LastMessageAt time.Time `json:"lastMessageAt"`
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
	choice, err := h.store.ContactChoice(ctx, row.ID)
	if err != nil {
		return ContactProfile{}, err
	}
	profile, err := h.store.Profile(ctx, row.ID)
	contact := ContactProfile{ID: row.ID, Name: row.Name, Phone: row.Phone, Fields: profile.Fields, Tags: append([]string{}, profile.Tags...)}
	contact.Summary, contact.Consent, contact.CreatedAt, contact.Chats = row.Summary, consentOf(row.ConsentSource, row.ConsentAt), row.CreatedAt.UTC(), []ContactChat{}
	if choice.Stopped {
		contact.OptOut = &OptOut{choice.Source, choice.ChosenAt.UTC()}
	}
	if sight := rest.CallerOf(ctx).Sight; sight.Limited {
		contact.Summary = chats[0].Summary // they may not open its other chats
	}
	for _, chat := range chats {
		contact.Chats = append(contact.Chats, ContactChat{chat.ID, chat.Channel, chat.ChannelType, chat.Phone, chat.LastMessageAt.UTC()})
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
	change := flow.ProfileChange{Fields: r.Body.Fields, AddTags: r.Body.AddTags, RemoveTags: r.Body.RemoveTags}
	if r.Body.Name != nil {
		change.Name = cmp.Or(*r.Body.Name, " ") // refused as blank, where an empty one would mean no change
	}
	return h.edit(ctx, r.Identified, func(before ContactProfile) error {
		change, err := admit(flow.Profile{Fields: before.Fields, Tags: before.Tags}, change, "the contact was not changed")
		if err != nil {
			return err
		}
		return h.store.ChangeProfile(ctx, before.ID, change)
	})
}

// edit changes a contact that is in the caller's sight, and reads it again.
func (h handlers) edit(ctx context.Context, path Identified, change func(before ContactProfile) error) (ContactProfile, error) {
	before, err := h.get(ctx, &path)
	if err == nil {
		err = change(before)
	}
	if err != nil {
		return ContactProfile{}, err
	}
	return h.get(ctx, &path)
}

func admit(profile flow.Profile, change flow.ProfileChange, refusal string) (flow.ProfileChange, error) {
	change, problems := profile.Admit(change)
	if len(problems) == 0 {
		return change, nil
	}
	faults := make([]error, len(problems))
	for i, p := range problems {
		faults[i] = rest.Fault(p.Path, p.Message)
	}
	return change, rest.Invalid(refusal, faults...)
}
