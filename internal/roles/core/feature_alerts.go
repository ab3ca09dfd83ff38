package core

import (
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/roles/core/alerts"
)

func (c Core) alerts() feature {
	a := alerts.Alerts{Store: c.Store, Now: c.Now}
	return feature{routes: a.Register, workers: []choreo.Worker{a.Keeper()}}
}
