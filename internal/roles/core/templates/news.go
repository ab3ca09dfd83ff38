package templates

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
	"github.com/flowai/flowai/internal/watemplate"
)

const lookUpTimeout = 5 * time.Second

// news is the value of a webhook about a template.
type news struct {
	ID       json.Number `json:"message_template_id"`
	Name     string      `json:"message_template_name"`
	Language string      `json:"message_template_language"`

	Event, Reason string
	Category      string                                  `json:"message_template_category"`
	Rejection     struct{ Reason, Recommendation string } `json:"rejection_info"`
	Other         struct{ Description string }            `json:"other_info"`

	Quality string `json:"new_quality_score"`

	NewCategory     string `json:"new_category"`
	CorrectCategory string `json:"correct_category"`
}

func (t Templates) hear(ctx context.Context, d choreo.Delivery[event.Template]) (choreo.Outcome, error) {
	e := d.Event
	var n news
	if err := json.Unmarshal(e.Value, &n); err != nil {
		return choreo.Outcome{}, choreo.Permanent(fmt.Errorf("unreadable %s: %w", e.Field, err))
	}
	if n.Name == "" || n.Language == "" {
		return choreo.Outcome{}, choreo.Permanent(errors.New(e.Field + " names no template and language"))
	}
	key := store.TemplateKey{Name: message.Clean(n.Name), Language: watemplate.Language(message.Clean(n.Language))}
	var template store.Template
	err := t.Store.ChangeTemplates(ctx, e.WabaID, key.Name, func(stored shelf) {
		template = n.apply(stored[key], e.Field, e.At.Unix())
		template.WabaID, template.Name, template.Language = e.WabaID, key.Name, key.Language
		stored[key] = template
	})
	if err != nil {
		return choreo.Outcome{}, err
	}

	channelName, channels := "", t.Channels.Channels()
	if i := slices.IndexFunc(channels, func(c *resource.Channel) bool { return c.WabaID == e.WabaID }); i >= 0 {
		// An approval may be of a text that was edited elsewhere.
		if channelName = channels[i].Name; !isDeleted(template) && (template.Components == "" || n.Event == "APPROVED") {
			t.lookUp(ctx, channels[i], key)
		}
	}
	if e.Field != event.TemplateStatus {
		return choreo.Outcome{}, nil
	}
	return choreo.Outcome{Emit: []choreo.Output{t.alert(channelName, template)}}, nil
}

// apply gives the same template in whatever order a set of webhooks comes. at is the webhook's time.
func (n news) apply(t store.Template, field string, at int64) store.Template {
	status := statusOf(n.Event)
	// A name that was deleted can be used again, by a template with another id.
	if id := n.ID.String(); id != "" && id != t.ID {
		if t.ID != "" && (at < t.SeenAt || status == store.TemplateDeleted) {
			return t
		}
		t = store.Template{ID: id}
	}
	t.SeenAt = max(t.SeenAt, at)
	switch {
	case isDeleted(t):
	case field == event.TemplateStatus:
		if status == store.TemplateDeleted || status != "" && at >= t.StatusAt {
			t.Status, t.StatusAt, t.Reason = status, at, n.reason()
		}
		t.Category = cmp.Or(t.Category, n.Category)
	case field == event.TemplateQuality && at >= t.QualityAt:
		t.Quality, t.QualityAt = n.Quality, at
	case field == event.TemplateCategory && at >= t.CategoryAt:
		// In a warning, new_category is the one that the template still has.
		t.Category, t.NextCategory, t.CategoryAt = cmp.Or(n.NewCategory, t.Category), n.CorrectCategory, at
	}
	return t
}

func (n news) reason() string {
	return cmp.Or(strings.TrimSpace(n.Rejection.Reason+" "+n.Rejection.Recommendation), n.Other.Description, reasonOf(n.Reason))
}

func isDeleted(t store.Template) bool { return t.Status == store.TemplateDeleted }

// lookUp asks Meta for what a webhook does not bring. If it fails, the next sync makes up for it.
func (t Templates) lookUp(ctx context.Context, channel *resource.Channel, key store.TemplateKey) {
	bounded, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	fetched, err := t.fetch(bounded, channel, key.Name)
	if fresh, exists := fetched[key]; exists {
		err = t.Store.ChangeTemplates(ctx, channel.WabaID, key.Name, func(stored shelf) {
			if old, kept := stored[key]; kept {
				stored[key] = complete(old, fresh)
			}
		})
	}
	if err != nil {
		t.Log.Warn("cannot read a template's text; a sync will", telemetry.IDs(ctx), zap.String("template", key.Name), zap.Error(err))
	}
}

// complete takes the text of a fetched template, and of the rest only what no webhook has told.
func complete(t, fetched store.Template) store.Template {
	if t.ID == fetched.ID {
		t.Components = cmp.Or(fetched.Components, t.Components)
		t.Status, t.Category, t.Quality = cmp.Or(t.Status, fetched.Status), cmp.Or(t.Category, fetched.Category), cmp.Or(t.Quality, fetched.Quality)
	}
	return t
}
