package core

import (
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/roles/core/campaigns"
	"github.com/flowai/flowai/internal/roles/core/notices"
	"github.com/flowai/flowai/internal/roles/core/sessions"
)

func (c Core) notices() feature {
	return feature{routes: c.noticeKeeper().Register, background: c.noticeKeeper().Run}
}

func (c Core) noticeKeeper() notices.Notices {
	return notices.Notices{
		Store: c.Store, Bus: c.Bus, Channels: c.Catalog, Flows: sessions.Sessions{Catalog: c.Catalog}, Herald: c.Catalog.Webhooks, Log: c.Log, Now: c.Now,
	}
}

func (c Core) campaigns() feature {
	all := campaigns.New(campaigns.Options{Store: c.Store, Bus: c.Bus, Catalog: c.Catalog, Graph: c.Graph, Log: c.Log, Now: c.Now})
	return feature{routes: all.Register, workers: []choreo.Worker{all.Worker(c.noticeKeeper())}, background: all.Run}
}
