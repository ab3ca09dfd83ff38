package core

import "github.com/flowai/flowai/internal/roles/core/alerts"

// alerts has only the routes. The keeper runs with the webhooks, whose stream it shares.
func (c Core) alerts() feature {
	return feature{routes: alerts.Alerts{Store: c.Store, Now: c.Now}.Register}
}
