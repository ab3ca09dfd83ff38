package contacts

import (
	"context"
	"errors"
	"net/http"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/sheet"
	"github.com/flowai/flowai/internal/store"
)

// NewContact is somebody who need not have written.
type NewContact struct {
	Phone         string      `json:"phone" doc:"In any spelling."`
	DefaultRegion string      `json:"defaultRegion,omitempty" doc:"The country of a phone without its code. By default, BR."`
	Name          string      `json:"name,omitempty"`
	Fields        flow.Values `json:"fields,omitempty"`
	Tags          []string    `json:"tags,omitempty"`
	Consent       *Consent    `json:"consent,omitempty"`
}

func (h handlers) create(ctx context.Context, r *struct{ Body NewContact }) (ContactProfile, error) {
	person, err := h.admitNew(r.Body)
	if err != nil {
		return ContactProfile{}, err
	}
	id, err := h.store.ContactWithPhone(ctx, person.Phone)
	if err == nil {
		return ContactProfile{}, rest.Refuse(http.StatusConflict, "contact-exists", "the contact "+id+" has this phone")
	} else if !errors.Is(err, store.ErrNotFound) {
		return ContactProfile{}, err
	}
	if _, err = h.store.UpsertContacts(ctx, []store.ContactUpsert{person}); err == nil {
		id, err = h.store.ContactWithPhone(ctx, person.Phone)
	}
	if err != nil {
		return ContactProfile{}, err
	}
	rest.ExchangeOf(ctx).Target = "/contacts/" + id
	return h.get(ctx, &Identified{id})
}

func (h handlers) admitNew(c NewContact) (person store.ContactUpsert, err error) {
	const refusal = "the contact was not added"
	if person.Phone, err = sheet.ReadPhone(c.Phone, c.DefaultRegion); err != nil {
		return person, rest.Invalid(refusal, rest.Fault([]string{"defaultRegion"}, err.Error()))
	} else if person.Phone == "" {
		return person, rest.Refuse(http.StatusUnprocessableEntity, "contact-phone", "phone is not a number that can exist; give its area code, and a + before a foreign country's code")
	}
	change, err := admit(flow.Profile{}, flow.ProfileChange{Name: c.Name, Fields: c.Fields, AddTags: c.Tags}, refusal)
	person.Name, person.Fields, person.Tags = change.Name, change.Fields, change.AddTags
	if err == nil && c.Consent != nil {
		person.ConsentSource = c.Consent.Source
		person.ConsentAt, err = h.consentTime(*c.Consent, "consent")
	}
	return person, err
}

// ContactMerge names the contact that ends.
type ContactMerge struct {
	ContactID string `json:"contactId" doc:"Its chats, phones, tags and fields go to the contact in the path, and its id leads there from then on."`
}

type mergeRequest struct {
	Identified
	Body ContactMerge
}

func (h handlers) merge(ctx context.Context, r *mergeRequest) (ContactProfile, error) {
	return h.edit(ctx, r.Identified, func(kept ContactProfile) error {
		other, err := h.get(ctx, &Identified{r.Body.ContactID})
		if err != nil {
			return err
		}
		rest.ExchangeOf(ctx).Detail = "with " + other.ID
		if other.ID == kept.ID {
			return nil // merged already
		}
		if _, err := admit(flow.Profile{Fields: other.Fields, Tags: other.Tags}, flow.ProfileChange{Fields: kept.Fields, AddTags: kept.Tags}, "the contacts were not merged"); err != nil {
			return err
		}
		return h.store.MergeContacts(ctx, kept.ID, other.ID)
	})
}
