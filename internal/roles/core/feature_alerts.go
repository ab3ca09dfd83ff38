package core

import (
	"time"

	"github.com/flowai/flowai/internal/pager"
	"github.com/flowai/flowai/internal/roles/core/alerts"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

// Alerts say how trouble is looked for, and who hears of it.
type Alerts struct {
	pager.Settings
	HeartbeatURL  string
	Interval, Lag time.Duration
}

// alerts has no worker. The keeper runs with the webhooks, whose stream it shares.
func (c Core) alerts() feature {
	watch := alerts.Watch{
		Store: c.Store, Bus: c.Bus, Catalog: c.Catalog, Read: c.ReadAsChannel, Destinations: c.Alerts.Destinations(),
		HeartbeatURL: c.Alerts.HeartbeatURL, PublicURL: c.PublicURL, Interval: c.Alerts.Interval, Lag: c.Alerts.Lag, Log: c.Log, Now: c.Now,
	}
	return feature{background: watch.Run, routes: func(api rest.API) {
		alerts.Alerts{Store: c.Store, Now: c.Now}.Register(api)
		watch.Register(api)
	}}
}
