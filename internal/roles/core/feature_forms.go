package core

import (
	"github.com/flowai/flowai/internal/form"
	"github.com/flowai/flowai/internal/roles/core/forms"
)

func (c Core) forms() feature {
	f := forms.Forms{
		Store: c.Store, Bus: c.Bus, Channels: c.Catalog, Graph: c.Graph, PublicURL: c.PublicURL, Retention: c.Retention, Log: c.Log, Now: c.Now,
		Caller: form.Caller{Find: c.Catalog.Tool, Run: c.Tools.Run, Now: c.Now},
	}
	return feature{routes: f.Register, workers: f.Workers(), background: f.Prune}
}
