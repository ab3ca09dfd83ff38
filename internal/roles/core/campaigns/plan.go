package campaigns

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/watemplate"
)

// A plan is a campaign with all that it refers to, as that stands now.
type plan struct {
	store.Campaign
	spec    CampaignSpec
	channel *resource.Channel
	form    form
}

// An obstacle keeps a campaign from sending until a person acts. It refuses a request, and pauses a campaign that runs.
type obstacle struct {
	cause, reason string
	// problems, if any, are the reason in parts.
	problems []flow.Problem
}

func (o obstacle) Error() string { return o.reason }

// answer is how the API tells of an error.
func answer(err error) error {
	o, isObstacle := errors.AsType[obstacle](err)
	switch {
	case isObstacle && len(o.problems) > 0:
		faults := make([]error, len(o.problems))
		for i, p := range o.problems {
			faults[i] = rest.Fault(p.Path, p.Message)
		}
		return rest.Invalid(o.reason, faults...)
	case isObstacle:
		return rest.Refuse(http.StatusUnprocessableEntity, o.cause, o.reason)
	case errors.Is(err, store.ErrImporting):
		return rest.Refuse(http.StatusConflict, "campaign-importing", store.ErrImporting.Error())
	case errors.Is(err, store.ErrNotDraft):
		return rest.Refuse(http.StatusConflict, "campaign-status", store.ErrNotDraft.Error())
	}
	return err
}

func (cs *Campaigns) plan(ctx context.Context, c store.Campaign) (p plan, err error) {
	p = plan{Campaign: c, spec: specOf(c)}
	p.channel, err = cs.Catalog.Channel(ctx, c.Channel)
	if errors.Is(err, catalog.ErrUnknown) || err == nil && p.channel.Type != resource.ChannelWhatsApp {
		return p, obstacle{cause: "unknown-channel", reason: fmt.Sprintf("there is no WhatsApp channel %q", c.Channel)}
	}
	if err == nil && p.spec.Flow != "" {
		if _, err = cs.Catalog.LatestVersion(ctx, p.spec.Flow); errors.Is(err, catalog.ErrUnknown) {
			return p, obstacle{cause: "unknown-flow", reason: fmt.Sprintf("there is no published flow %q", p.spec.Flow)}
		}
	}
	if err != nil {
		return p, err
	}
	found, err := cs.Store.Templates(ctx, store.TemplateQuery{WabaID: p.channel.WabaID, Name: p.spec.Template, Language: watemplate.Language(p.spec.Language)})
	if err != nil {
		return p, err
	}
	if len(found) == 0 || found[0].Components == "" {
		return p, obstacle{cause: "unknown-template", reason: fmt.Sprintf(
			"channel %q has no template %q in %s; if Meta has it, sync the templates", c.Channel, p.spec.Template, p.spec.Language)}
	}
	var problems []flow.Problem
	if p.form, problems = compile(p.spec, found[0]); len(problems) == 0 {
		return p, nil
	}
	texts := make([]string, len(problems))
	for i, problem := range problems {
		texts[i] = strings.Join(problem.Path, ".") + ": " + problem.Message
	}
	return p, obstacle{"campaign-parameters", strings.Join(texts, "; "), problems}
}

// sendable is plan for a campaign that is about to send. A draft may wait for Meta's review, or lack a parameter.
func (cs *Campaigns) sendable(ctx context.Context, c store.Campaign) (plan, error) {
	p, err := cs.plan(ctx, c)
	if err != nil {
		return p, err
	}
	if t := p.form.template; t.Status != "APPROVED" {
		return p, obstacle{cause: "template-not-approved", reason: strings.TrimSpace(fmt.Sprintf(
			"Template %s (%s) is %s at Meta, and only an approved one can be sent. %s", t.Name, t.Language, t.Status, t.Reason))}
	}
	if missing := p.form.missing(); missing != "" {
		return p, obstacle{cause: "campaign-parameters", reason: "the template needs a value in parameters." + missing}
	}
	return p, nil
}

// missing names the first parameter that the template needs and the form lacks.
func (f form) missing() string {
	for part, formulas := range map[string][]*flow.Formula{"header": f.header, "body": f.body, "buttons": f.buttons} {
		for i, formula := range formulas {
			if formula == nil && (part != "buttons" || f.blanks.Links[i]) {
				return fmt.Sprintf("%s[%d]", part, i)
			}
		}
	}
	if f.blanks.MediaKind != "" && f.media == nil {
		return "headerMedia"
	}
	return ""
}

// env is the world as a plan's expressions see it for one contact.
func (cs *Campaigns) env(ctx context.Context, p plan, contact store.Contact, profile func() (flow.Profile, error)) flow.Env {
	return flow.Env{
		Now: cs.Now(), Seed: p.ID + contact.ID, Library: cs.Catalog.Library(ctx, profile),
		Contact: flow.Contact{ID: contact.ID, Name: contact.Name, Phone: contact.Phone},
		Channel: flow.Channel{Name: p.channel.Name, Type: p.channel.Type},
	}
}
