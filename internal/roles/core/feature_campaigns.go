package core

import (
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/roles/core/campaigns"
)

func (c Core) campaigns() feature {
	all := campaigns.New(campaigns.Options{Store: c.Store, Bus: c.Bus, Catalog: c.Catalog, Graph: c.Graph, Log: c.Log, Now: c.Now})
	return feature{routes: all.Register, workers: []choreo.Worker{all.Worker()}, background: all.Run}
}
