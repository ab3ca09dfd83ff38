package core

import (
	"github.com/flowai/flowai/internal/roles/core/notices"
	"github.com/flowai/flowai/internal/roles/core/sessions"
)

func (c Core) notices() notices.Notices {
	return notices.Notices{
		Store: c.Store, Bus: c.Bus, Channels: c.Catalog, Flows: sessions.Sessions{Catalog: c.Catalog}, Herald: c.Catalog.Webhooks, Log: c.Log, Now: c.Now,
	}
}
