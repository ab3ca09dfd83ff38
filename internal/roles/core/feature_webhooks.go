package core

import (
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/roles/core/alerts"
	"github.com/flowai/flowai/internal/roles/core/helpdesk"
	"github.com/flowai/flowai/internal/roles/core/statuses"
	"github.com/flowai/flowai/internal/roles/core/webhooks"
)

// deskHub names the consoles' hub, and so the topic on which processes pass its events to each other.
const deskHub = "desk"

// webhooks has the two consumers that outgoing webhooks share: of statuses with the desk, and of notifications with the alerts.
func (c Core) webhooks(desk *helpdesk.Helpdesk) feature {
	hooks := webhooks.New(webhooks.Options{
		Catalog: c.Catalog, Store: c.Store, Sessions: c.Bus, Allow: c.OutboundAllow, Version: c.Version, Log: c.Log, Now: c.Now,
	})
	return feature{workers: []choreo.Worker{
		statuses.Follower{Store: c.Store, Desk: desk, Webhooks: hooks, Now: c.Now}.Worker(),
		alerts.Alerts{Store: c.Store, Now: c.Now}.Keeper(hooks.Deliver),
	}}
}
