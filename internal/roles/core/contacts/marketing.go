package contacts

import (
	"cmp"
	"context"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
)

// Consent is a contact's agreement to marketing.
type Consent struct {
	Source string    `json:"source" maxLength:"200" pattern:"\\S" patternDescription:"not blank" doc:"Where it was given, such as a site's form."`
	At     time.Time `json:"at,omitzero" required:"false" doc:"By default, now."`
}

// OptOut is a contact's refusal of marketing. It stands whatever consent is on record.
type OptOut struct {
	Source string    `json:"source" enum:"whatsapp,keyword,button,manual"`
	At     time.Time `json:"at"`
}

func consentOf(source string, at time.Time) *Consent {
	if at.IsZero() {
		return nil
	}
	return &Consent{source, at.UTC()}
}

// consentTime allows for a caller's clock being a little ahead.
func (h handlers) consentTime(c Consent, path ...string) (time.Time, error) {
	if c.At.After(h.now().Add(time.Hour)) {
		return c.At, rest.Invalid("the consent was not recorded", rest.Fault(append(path, "at"), "must not be in the future"))
	}
	return cmp.Or(c.At, h.now()), nil
}

type consentRequest struct {
	Identified
	Body Consent
}

func (h handlers) recordConsent(ctx context.Context, r *consentRequest) (ContactProfile, error) {
	return h.edit(ctx, r.Identified, func(before ContactProfile) error {
		at, err := h.consentTime(r.Body)
		if err != nil {
			return err
		}
		return h.store.SetConsent(ctx, before.ID, r.Body.Source, at)
	})
}

func (h handlers) withdrawConsent(ctx context.Context, path *Identified) (ContactProfile, error) {
	return h.edit(ctx, *path, func(before ContactProfile) error { return h.store.SetConsent(ctx, before.ID, "", time.Time{}) })
}

func (h handlers) choose(stopped bool) func(context.Context, *Identified) (ContactProfile, error) {
	return func(ctx context.Context, path *Identified) (ContactProfile, error) {
		return h.edit(ctx, *path, func(before ContactProfile) error {
			if stopped == (before.OptOut != nil) {
				return nil // the first word keeps its source and time
			}
			return h.store.ChooseForContact(ctx, before.ID, stopped)
		})
	}
}
