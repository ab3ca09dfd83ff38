// Package templates keeps a copy of each WhatsApp business account's message
// templates, and creates and deletes them at Meta.
package templates

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

// shelf is templates of one account.
type shelf = map[store.TemplateKey]store.Template

// Store holds the copy.
type Store interface {
	Templates(ctx context.Context, q store.TemplateQuery) ([]store.Template, error)
	ChangeTemplates(ctx context.Context, wabaID, name string, change func(shelf)) error
}

// Channels finds the configured channels.
type Channels interface {
	rest.ChannelFinder
	Channels() []*resource.Channel
}

// Templates is the feature.
type Templates struct {
	Store    Store
	Channels Channels
	Graph    *meta.Graph
	Publish  func(ctx context.Context, outputs ...choreo.Output) error
	Log      *zap.Logger
	Now      func() time.Time
}

// Register adds the routes.
func (t Templates) Register(api rest.API) {
	const all, role = "/channels/{name}/templates", store.RoleSupervisor
	rest.Handle(api, rest.Route{ID: "listTemplates", Method: http.MethodGet, Path: all, Summary: "List the templates of a channel's business account", Role: store.RoleAttendant}, t.list)
	rest.Handle(api, rest.Route{ID: "syncTemplates", Method: http.MethodPost, Path: all + "/sync", Summary: "Read the templates from Meta again", Role: role}, t.sync)
	rest.Handle(api, rest.Route{ID: "createTemplate", Method: http.MethodPost, Path: all, Summary: "Submit a template for Meta's review", Role: role, Status: http.StatusCreated}, t.create)
	rest.Handle(api, rest.Route{ID: "checkTemplate", Method: http.MethodPost, Path: all + "/check", Summary: "List the rules of Meta's that a draft breaks", Role: role, Unaudited: true}, t.check)
	rest.Stream(api, rest.Route{ID: "uploadTemplateExample", Method: http.MethodPost, Path: all + "/examples", Summary: "Give Meta the example file of a media header", Role: role, Unaudited: true},
		rest.Bodies{TakesBytes: true, Answer: TemplateExample{}}, t.uploadExample)
	rest.Handle(api, rest.Route{ID: "deleteTemplate", Method: http.MethodDelete, Path: all + "/{template}", Summary: "Delete a template at Meta", Role: role}, t.remove)
}

// Workers returns the consumer of Meta's webhooks about templates.
func (t Templates) Workers() []choreo.Worker {
	return []choreo.Worker{choreo.Consumer[event.Template]{Stream: topology.Templates, Group: "core-templates", Each: t.hear, Slots: 16, Timeout: 30 * time.Second}}
}

func isStopped(template store.Template) bool {
	return template.Status == "PAUSED" || template.Status == "DISABLED"
}

// alert raises the template's alert if Meta has stopped it, and ends it if not.
func (t Templates) alert(channel string, template store.Template) choreo.Output {
	alert := event.Alert{
		Key: fmt.Sprintf("template/%s/%s/%s", template.WabaID, template.Name, template.Language), Channel: channel, Resolved: !isStopped(template),
	}
	if !alert.Resolved {
		alert.Message = fmt.Sprintf("Template %s (%s) is %s: Meta refuses messages that use it.", template.Name, template.Language, template.Status)
		if template.Reason != "" {
			alert.Message += " " + template.Reason
		}
	}
	return choreo.To(topology.Notifications, alert.Key, event.Notification{Alert: &alert, At: t.Now().UTC()})
}

// change changes the copy, and raises and ends alerts to match.
func (t Templates) change(ctx context.Context, channel *resource.Channel, name string, change func(shelf)) error {
	var alerts []choreo.Output
	err := t.Store.ChangeTemplates(ctx, channel.WabaID, name, func(templates shelf) {
		var stopped []store.Template
		for _, template := range templates {
			if isStopped(template) {
				stopped = append(stopped, template)
			}
		}
		change(templates)
		for _, template := range stopped {
			if !isStopped(templates[template.Key()]) {
				template.Status = ""
				alerts = append(alerts, t.alert(channel.Name, template))
			}
		}
		for _, template := range templates {
			if isStopped(template) {
				alerts = append(alerts, t.alert(channel.Name, template))
			}
		}
	})
	if err != nil {
		return err
	}
	if err := t.Publish(ctx, alerts...); err != nil {
		t.Log.Warn("templates were stored, but their alerts are out of date", telemetry.IDs(ctx), zap.String("channel", channel.Name), zap.Error(err))
	}
	return nil
}
