package templates

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/watemplate"
)

// MessageTemplate is one language of a template.
type MessageTemplate struct {
	ID           string          `json:"id" doc:"Meta's."`
	Name         string          `json:"name"`
	Language     string          `json:"language"`
	Status       string          `json:"status" doc:"Only APPROVED sends."`
	Reason       string          `json:"reason,omitempty" doc:"Why it was rejected, paused or disabled."`
	Category     string          `json:"category"`
	NextCategory string          `json:"nextCategory,omitempty" doc:"Where Meta has warned that it will move the template."`
	Quality      string          `json:"quality,omitempty"`
	Components   json.RawMessage `json:"components" doc:"As Meta has them. Empty while only a webhook has told of the template."`
	UpdatedAt    time.Time       `json:"updatedAt"`
}

func present(t store.Template) (MessageTemplate, store.TemplateKey) {
	return MessageTemplate{
		ID: t.ID, Name: t.Name, Language: t.Language, Status: t.Status, Reason: t.Reason, Category: t.Category, NextCategory: t.NextCategory,
		Quality: t.Quality, Components: json.RawMessage(cmp.Or(t.Components, "[]")), UpdatedAt: t.UpdatedAt.UTC(),
	}, t.Key()
}

type listTemplatesRequest struct {
	rest.WhatsAppPath
	rest.Paging
	Name     string `query:"template" doc:"Only the template of this name."`
	Language string `query:"language"`
	Status   string `query:"status"`
}

func (t Templates) list(ctx context.Context, r *listTemplatesRequest) (rest.Page[MessageTemplate], error) {
	channel, err := r.Find(ctx, t.Channels)
	if err != nil {
		return rest.Page[MessageTemplate]{}, err
	}
	return rest.List(r.Paging, func(after store.TemplateKey, limit int) ([]store.Template, error) {
		return t.Store.Templates(ctx, store.TemplateQuery{
			WabaID: channel.WabaID, Name: r.Name, Language: watemplate.Language(r.Language), Status: strings.ToUpper(r.Status), After: after, Limit: limit,
		})
	}, present)
}

type createTemplateRequest struct {
	rest.WhatsAppPath
	Body watemplate.TemplateDraft
}

func (t Templates) create(ctx context.Context, r *createTemplateRequest) (MessageTemplate, error) {
	channel, err := r.Find(ctx, t.Channels)
	if err != nil {
		return MessageTemplate{}, err
	}
	draft, faults := r.Body.Check()
	if len(faults) > 0 {
		return MessageTemplate{}, broken(faults)
	}
	var answer listed
	if err := t.Graph.Post(ctx, templatesPath(channel), channel.AccessToken.Reveal(), draft, &answer); err != nil {
		return MessageTemplate{}, rest.FromMeta(err)
	}
	answer.Name, answer.Language, answer.Components = draft.Name, draft.Language, draft.Components
	answer.Status, answer.Category = cmp.Or(answer.Status, "PENDING"), cmp.Or(answer.Category, draft.Category)
	created := answer.row(channel.WabaID, t.Now().Unix())
	err = t.change(ctx, channel, created.Name, func(stored shelf) {
		// The webhook of its review can come first.
		if old, known := stored[created.Key()]; known && old.ID == created.ID {
			created = complete(old, created)
		}
		stored[created.Key()] = created
	})
	if err != nil {
		return MessageTemplate{}, huma.Error503ServiceUnavailable("Meta has the template, but the database did not take it: sync, and do not create it again")
	}
	created.UpdatedAt = t.Now()
	item, _ := present(created)
	return item, nil
}

func broken(faults []watemplate.Fault) error {
	texts, details := make([]string, len(faults)), make([]error, len(faults))
	for i, f := range faults {
		texts[i], details[i] = f.Field+": "+f.Message, &huma.ErrorDetail{Location: "body." + f.Field, Message: f.Message}
	}
	return huma.Error422UnprocessableEntity("the template breaks Meta's rules: "+strings.Join(texts, "; "), details...)
}

type deleteTemplateRequest struct {
	rest.WhatsAppPath
	Name     string `path:"template"`
	Language string `query:"language" doc:"Without it, every language is deleted."`
}

// TemplateDeletion is the result of a deletion.
type TemplateDeletion struct {
	Deleted int `json:"deleted" doc:"How many languages."`
}

func (t Templates) remove(ctx context.Context, r *deleteTemplateRequest) (TemplateDeletion, error) {
	channel, err := r.Find(ctx, t.Channels)
	if err != nil {
		return TemplateDeletion{}, err
	}
	language := watemplate.Language(r.Language)
	found, err := t.Store.Templates(ctx, store.TemplateQuery{WabaID: channel.WabaID, Name: r.Name, Language: language})
	if err != nil {
		return TemplateDeletion{}, err
	}
	// Without its id, Meta would delete every language.
	if r.Name == "" || len(found) == 0 || language != "" && found[0].ID == "" {
		return TemplateDeletion{}, huma.Error404NotFound(fmt.Sprintf("channel %q has no such template; if Meta has it, sync first", channel.Name))
	}
	query := url.Values{"name": {r.Name}}
	if language != "" {
		query.Set("hsm_id", found[0].ID)
	}
	request := meta.Request{Method: http.MethodDelete, Path: templatesPath(channel) + "?" + query.Encode(), Token: channel.AccessToken.Reveal()}
	if err := t.Graph.Do(ctx, request, new(struct{})); err != nil {
		return TemplateDeletion{}, rest.FromMeta(err)
	}
	return TemplateDeletion{Deleted: len(found)}, t.change(ctx, channel, r.Name, func(stored shelf) {
		maps.DeleteFunc(stored, func(key store.TemplateKey, old store.Template) bool {
			return !isDeleted(old) && (language == "" || key.Language == language)
		})
	})
}
