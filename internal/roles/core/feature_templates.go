package core

import "github.com/flowai/flowai/internal/roles/core/templates"

func (c Core) templates() feature {
	t := templates.Templates{Store: c.Store, Publish: c.Bus.Publish, Channels: c.Catalog, Graph: c.Graph, Log: c.Log, Now: c.Now}
	return feature{routes: t.Register, workers: t.Workers()}
}
